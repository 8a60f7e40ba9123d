import textwrap
from pathlib import Path

import pytest

from talespin import scenarios

TOY = Path(__file__).with_name("toy.tale")


@pytest.fixture(scope="session")
def runner():
    return scenarios.Runner()


@pytest.fixture
def results(runner, write):
    """Run a file of scenarios for the toy game. Its text starts on line 2."""

    def run_text(text):
        body = textwrap.dedent(text).lstrip("\n")
        return list(runner.run_file(write("s.yaml", f"ruleset: {TOY.as_posix()}\n{body}")))

    return run_text


@pytest.fixture
def play(results):
    """Run one scenario, with its `given` on line 3 and its steps from line 5."""

    def run_steps(given, *steps):
        lines = ["scenarios:", f"  - given: {given}", "    steps:"]
        (result,) = results("\n".join([*lines, *(f"      - {step}" for step in steps)]))
        return result

    return run_steps
