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
from talespin.saves import layout

TABLES, MOVES = 50, 12
KINDS = [
    ("solitaire", ["human"]),
    ("standard", ["human", "random"]),
    ("hearts", ["human"] + ["random"] * 3),
]


@contextlib.contextmanager
def running(folder, port):
    command = [sys.executable, "-m", "talespin", "serve", "--no-browser", "--saves", folder]
    with subprocess.Popen(
        [*command, "--port", str(port)], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield httpx2.URL(re.search(r"http://\S+", process.stdout.readline())[0])
        finally:
            process.kill()


def drop(url, request):
    """Send a request, or part of one, and hang up."""
    with socket.create_connection((url.host, url.port)) as connection:
        connection.sendall(request.encode())


def play(url, link, accepted, moved, stop):
    """`accepted` has each choice that the server answered 200, by its number among the seat's."""
    luck = random.Random(link)
    with httpx2.Client(base_url=url.copy_with(path="/"), trust_env=False, timeout=600) as client:
        seat = Seat(client, link)
        while len(accepted) < MOVES and not stop.is_set():
            try:
                seat.scene = {"id": ""}
                if seat.wait()["ending"]:
                    break
                number, choice = seat.scene["choices_made"], luck.choice(seat.choices)["text"]
                assert number > max(accepted, default=-1), "the server has gone back"
                if luck.random() < 0.25:
                    body = json.dumps({"seen": seat.scene["id"], "choice": choice})
                    head = f"HTTP/1.1\r\nHost: {url.host}\r\nContent-Type: application/json\r\n"
                    post = f"POST {link}choose {head}Content-Length: {len(body)}\r\n\r\n{body}"
                    wait = f"GET {link}news?after={seat.scene['id']} {head}\r\n"
                    drop(url, luck.choice([post, post[:-5], wait]))
                    continue
                status = seat.ask("choose", choice=choice).status_code
                assert status in (200, 409)
                if status == 200:
                    accepted[number] = choice
                    moved.release()
            except (httpx2.TransportError, OSError):
                time.sleep(0.2)


@pytest.mark.long
def test_fifty_tables_lose_no_accepted_move(tmp_path):
    moved, stop = threading.Semaphore(0), threading.Event()
    with ThreadPoolExecutor(TABLES) as pool:
        try:
            with running(tmp_path, 0) as url, httpx2.Client(trust_env=False, timeout=600) as host:
                games = []
                for seed in range(TABLES):
                    ruleset, seats = KINDS[seed % len(KINDS)]
                    wishes = {"ruleset": ruleset, "seats": seats, "seed": seed}
                    games.append((host.post(url.join("create"), json=wishes).json(), {}))
                players = [
                    pool.submit(play, url, game["seats"][0]["link"], accepted, moved, stop)
                    for game, accepted in games
                ]
                for _ in range(TABLES * MOVES // 2):
                    assert moved.acquire(timeout=120)
            before = sum(len(accepted) for _, accepted in games)
            with running(tmp_path, url.port):
                for player in players:
                    player.result(timeout=900)
        finally:
            stop.set()

    for game, accepted in games:
        save = tmp_path / f"{game['name']}.json"
        made = [s.choice for s in layout.parse(save.read_bytes(), save)[1] if s.seat == "p1"]
        assert accepted and {number: made[number] for number in accepted} == accepted
    total = sum(len(accepted) for _, accepted in games)
    assert total > before + TABLES
    print(f"{before} moves accepted before the kill, and {total} in all")
