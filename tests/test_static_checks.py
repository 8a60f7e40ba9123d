"""Slow checks that read the source and the shipped scripts. `make lint` runs them."""

import json
import subprocess
import sys

import pytest

from support import ROOT
from talespin.loading import files

pytestmark = pytest.mark.long

INSIDE = ("kernel/", "language/pygen/")


@pytest.fixture(scope="module")
def intrusions():
    """In another process: mypy's heap and collector settings would stall the tests that follow."""
    command = [sys.executable, "-m", "support.intrusions"]
    return json.loads(subprocess.check_output(command, cwd=ROOT / "tests"))


def test_only_the_kernel_and_generated_code_touch_the_inside_of_a_state(intrusions):
    exempt = (*INSIDE, "intruder.py")
    assert {path: uses for path, uses in intrusions.items() if not path.startswith(exempt)} == {}


def test_that_check_goes_by_type_and_not_by_name(intrusions):
    assert [name for _, name in intrusions["intruder.py"]] == ["zones", "answers", "over", "frames"]


def test_nothing_shipped_has_a_fault_or_a_warning(run):
    ran = run("check", *map(files.shipped_folder, ["cards", "rulesets", "plugins"]))
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "No faults.")
    assert "Skipped" not in ran.out
