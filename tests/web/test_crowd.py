"""Many tables at once on a real server, which is killed in the middle."""

import contextlib
import json
import random
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from support.serving import Seat
from talespin.loading import loader
from talespin.saves import Save

TABLES, MOVES = 50, 8
KINDS = [
    ("solitaire", ["human"]),
    ("standard", ["human", "random"]),
    ("standard", ["human", "human"]),
    ("standard", ["human"] + ["random"] * 3),
]
LONG_GAMES = {"cargo_goal": "30"}


@contextlib.contextmanager
def running(folder, port):
    command = [sys.executable, "-m", "talespin", "serve", "--no-browser", "--port", str(port)]
    with (
        (folder / "errors.txt").open("a") as errors,
        subprocess.Popen(
            [*command, "--saves", folder], stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process,
    ):
        try:
            yield httpx2.URL(re.search(r"http://\S+", process.stdout.readline())[0])
        finally:
            process.kill()


class Table:
    """Plays every person's seat of one game, over a connection that it often drops."""

    def __init__(self, game, seed):
        self.game, self.luck = game, random.Random(seed)
        self.accepted = {}  # each choice that was answered 200, by its seat and its number there
        self.drops = self.outages = 0
        self.under_way = threading.Event()

    def play(self, url, restarted, stop):
        """It goes on through the kill, and then until it has had `MOVES` more accepted."""
        root, goal = url.copy_with(path="/"), None
        with httpx2.Client(base_url=root, trust_env=False, timeout=600) as client:
            while not (stop.is_set() or len(self.accepted) == goal):
                if goal is None and restarted.is_set():
                    goal = len(self.accepted) + MOVES
                try:
                    for seat in self.game["seats"]:
                        if seat["link"] and self.move(
                            url, seat["name"], Seat(client, seat["link"])
                        ):
                            break
                    else:
                        time.sleep(0.2)  # a bot is thinking
                except (httpx2.TransportError, OSError):
                    self.outages += 1
                    time.sleep(0.2)
                if len(self.accepted) >= MOVES:
                    self.under_way.set()

    def move(self, url, name, seat):
        scene = seat.listen()
        number = scene["choices_made"]
        assert not (scene.get("fault") or scene["ending"] or scene["unsaved"])
        assert (name, number) not in self.accepted, "the server has gone back"
        if not seat.choices:
            return False
        choice = self.luck.choice(seat.choices)["text"]
        if self.luck.random() < 0.25:
            self.drop(url, seat, choice)
            return True
        status = seat.ask("choose", choice=choice).status_code
        assert status in (200, 409)  # a dropped request may have got there first
        if status == 200:
            self.accepted[name, number] = choice
        return True

    def drop(self, url, seat, choice):
        """Send a choice, most of one, or a wait for news, and hang up."""
        body = json.dumps({"seen": seat.scene["id"], "choice": choice})
        head = f"HTTP/1.1\r\nHost: {url.host}\r\nContent-Type: application/json\r\n"
        post = f"POST {seat.link}choose {head}Content-Length: {len(body)}\r\n\r\n{body}"
        wait = f"GET {seat.link}news?after={seat.scene['id']} {head}\r\n"
        with socket.create_connection((url.host, url.port)) as connection:
            connection.sendall(self.luck.choice([post, post[:-5], wait]).encode())
        self.drops += 1


def choices_in(save):
    """By seat and number, once the save has been played through."""
    assert len(list(save.states())) == len(save.steps)
    return {
        (seat, number): step.choice
        for seat in save.game.players
        for number, step in enumerate(each for each in save.steps if each.seat == seat)
    }


@pytest.mark.long
def test_fifty_tables_lose_no_accepted_move(tmp_path):
    restarted, stop, tables = threading.Event(), threading.Event(), []
    with ThreadPoolExecutor(TABLES) as pool:
        try:
            with running(tmp_path, 0) as url, httpx2.Client(trust_env=False, timeout=600) as host:
                for seed in range(TABLES):
                    ruleset, seats = KINDS[seed % len(KINDS)]
                    form = {
                        "ruleset": ruleset,
                        "seats": seats,
                        "seed": seed,
                        "options": LONG_GAMES,
                    }
                    tables.append(Table(host.post(url.join("create"), json=form).json(), seed))
                playing = [pool.submit(table.play, url, restarted, stop) for table in tables]
                for table, player in zip(tables, playing, strict=True):
                    while not table.under_way.wait(1):
                        assert not player.done(), player.result()
                assert not any(player.done() for player in playing), "all are playing at the kill"
            before = sum(len(table.accepted) for table in tables)
            with running(tmp_path, url.port):
                restarted.set()
                for player in playing:
                    player.result(timeout=900)
        finally:
            stop.set()

    games = {}

    def rebuild(parts, players, *rest):
        key = players, *(part.name for part in parts)
        games[key] = games.get(key) or loader.rebuild(parts, players, *rest)
        return games[key]

    for table in tables:
        saved = choices_in(Save(tmp_path / f"{table.game['name']}.json", rebuild=rebuild))
        assert table.accepted.items() <= saved.items()
        assert table.outages
    total, drops = sum(len(t.accepted) for t in tables), sum(t.drops for t in tables)
    assert total - before >= TABLES * MOVES and drops > TABLES
    assert not (tmp_path / "errors.txt").read_text()
    print(f"{before} moves accepted before the kill and {total} in all, with {drops} drops")
