"""Makes an archive of saves and traces with whichever talespin is installed.

From `tests/`: `python -m released.record released/VERSION.tar.xz`. An archive stands for the
release that made it, so add one for a new release and never replace an old one.
"""

import dataclasses
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from pathlib import Path

from support import traces
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session

INPUTS = Path(__file__).parent / "inputs"
TALESPIN = [sys.executable, "-m", "talespin"]
SEEDS = (1, 2)
OWN_PLUGIN = "consolation.py"

# Compiling takes most of the tests' time, so house rules share games.
DRAWING_RULES = ("ban-list", "catch-up", "mulligan")
DOGFIGHT_RULES = ("attacker-wins-ties", "grudge", "no-bounty")
QUICK_DRAWS = (("cargo_goal", "30"), ("refill_to", "10"), ("discard_to", "0"))
SETUPS = {
    "standard-2": Setup(players=2),
    "standard-4": Setup(players=4),
    "long-haul": Setup("long-haul", plugins=DRAWING_RULES, options=(("banned", "Air Pirate"),)),
    "co-op": Setup("co-op"),
    "solitaire": Setup("solitaire"),
    "solitaire-easy": Setup("solitaire-easy", plugins=("second-wind",), options=QUICK_DRAWS),
    "hearts": Setup("hearts"),
    "duel-2": Setup("duel", 2),
    "duel-3": Setup("duel", 3),
    "kuhn": Setup("kuhn"),
    "leduc": Setup("leduc"),
    "own-rules": Setup(plugins=(OWN_PLUGIN, "head-start.tale"), copies=(("Air Pirate", 6),)),
}


def save(name, table, steps, until=lambda state: False):
    """Random play, with an undo on the way. A step that ends the game is undone too."""
    session, chooser = Session.start(table), random.Random(0)
    session.save_to(f"{name}.json")
    for step in range(steps):
        seat = session.state.decision.seat
        session.choose(chooser.choice(session.state.decision.choices))
        if step == 12 or session.state.over:
            session.undo(seat)
        if until(session.state):
            break
    return session


def is_mid_dogfight(state):
    has_grudge = any("holds a grudge" in line for line in state.log())
    return has_grudge and any(choice.label == "block" for choice in state.decision.choices)


def play_in_terminal(name, *flags, typed=""):
    command = [*TALESPIN, "play", *flags, "--seed", "5", "--save", f"{name}.json"]
    subprocess.run(command, input=typed, text=True, check=True, stdout=subprocess.DEVNULL)


def make_saves():
    for name, setup in SETUPS.items():
        save(name, Table(setup, seed=7), 60)
    setup = Setup(players=3, plugins=DOGFIGHT_RULES)
    table = Table(setup, ("human", "greedy", "human"), 3, (("p2", "Baloo"),))
    assert is_mid_dogfight(save("mid-dogfight", table, 500, is_mid_dogfight).state)
    play_in_terminal("finished", "solitaire-hard", "--seats", "greedy")
    flags = "--cards", "mine.csv", "--start-with", "Deckhand", "--seats", "human,random"
    play_in_terminal("sheet-start-with", *flags, typed="1\n" * 20 + "quit\n")
    for path in sorted(Path("first_edition").glob("*-*.tale")):
        session = Session.start(Table(Setup(str(path)), seed=1))
        while session.state.view("p1")["turn_number"] < 3:
            session.choose(session.state.decision.choices[-1])
        session.save_to(path.with_suffix(".json"))


def ask(url, **data):
    body = json.dumps(data).encode() if data else None
    request = urllib.request.Request(url, body, {"Content-Type": "application/json"})
    with urllib.request.urlopen(request) as response:
        return json.loads(response.read() or "null")


def make_server_folder():
    """Two people at one table. Gives each link's log and choices as the server stops."""
    command = [*TALESPIN, "serve", "--saves", "server", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            site, home = re.search(r"(http://[^/]+)(\S+)", server.stdout.readline()).groups()
            form = {"ruleset": "standard", "seats": ["human"] * 2, "rules": ["mulligan"], "seed": 4}
            links = [seat["link"] for seat in ask(f"{site}{home}create", **form)["seats"]]
            chooser = random.Random(0)
            for link in links * 20:
                scene = ask(f"{site}{link}news?after=")["scenes"][-1]
                if scene["decision"]:
                    choice = chooser.choice(scene["decision"]["choices"])["text"]
                    ask(f"{site}{link}choose", seen=scene["id"], choice=choice)
            news = {link: ask(f"{site}{link}news?after=") for link in links}
        finally:
            server.terminate()
    seats = {}
    for link, each in news.items():
        choices = (each["scenes"][-1]["decision"] or {}).get("choices", [])
        seats[link] = {"log": each["log"], "choices": [choice["text"] for choice in choices]}
    return {"home": home, "seats": seats}


def expected_of(path):
    """The position in a save, and traces of new games under the scripts that it carries."""
    plugins = [OWN_PLUGIN] * (OWN_PLUGIN in json.loads(path.read_bytes())["plugins"])
    session = Session.resume(path, plugins)
    game, position = session.game, traces.position(session.game, session.state)
    states = {seed: game.start(seed, record=True) for seed in SEEDS}
    records = {seed: list(traces.random_play(game, states[seed], seed)) for seed in SEEDS}
    keys = traces.keys_in([position, *records.values()])
    games = [
        {
            "seed": seed,
            "outcomes": dataclasses.asdict(states[seed].outcomes),
            "digests": [traces.digest(keys, record) for record in records[seed]],
        }
        for seed in SEEDS
    ]
    return {"plugins": plugins, "keys": sorted(keys), "position": position, "games": games}


def anonymous(member):
    member.uid, member.gid, member.uname, member.gname, member.mtime = 0, 0, "", "", 0
    return None if "__pycache__" in member.name else member


def main(archive):
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(shutil.copytree(INPUTS, Path(folder) / "work"))
        make_saves()
        for path in sorted(Path().rglob("*.json")):
            path.with_suffix(".expected").write_text(json.dumps(expected_of(path)))
        Path("server.expected").write_text(json.dumps(make_server_folder()))
        with tarfile.open(archive, "x:xz") as tar:
            for path in sorted(Path().iterdir()):
                tar.add(path, filter=anonymous)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
