"""Kills the real `play --save`, whose bots spend much of their time writing the file."""

import json
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest

from talespin.saves import Session

SAVE = Path("game.json")


def kill_and_resume(write, kills):
    write("endless.tale", "modify stride: 0")
    chooser, steps = random.Random(0), 0
    arguments = ["race.tale", "--plugin", "endless.tale", "--seats", "random", "--save", SAVE]
    for _ in range(kills):
        command = [sys.executable, "-m", "talespin", "play", *arguments]
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        try:
            # Each look at the file while it is being rewritten must find it whole as well.
            wanted = steps + chooser.randint(1, 30)
            while not SAVE.exists() or len(json.loads(SAVE.read_bytes())["steps"]) < wanted:
                assert process.poll() is None
                time.sleep(0.005)
            time.sleep(chooser.random() / 100)
        finally:
            process.kill()
            process.wait()
        steps = len(Session.resume(SAVE).steps)
        assert steps >= wanted
        arguments = ["--resume", SAVE]
    assert len(list(Path().glob(".*.saving"))) <= 1


def test_a_killed_game_resumes(race, write):
    kill_and_resume(write, 4)


@pytest.mark.long
def test_a_game_killed_many_times_resumes(race, write):
    kill_and_resume(write, 60)
