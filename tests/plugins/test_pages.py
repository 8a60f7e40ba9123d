"""Follows the plugins page from top to bottom, in an empty folder."""

import re
import shutil

import pytest

import talespin
from support import ROOT
from support.manual import follow, type_in
from talespin.hooks import specs
from talespin.hooks.verbs import VERBS

EXAMPLES = ROOT / "tests/plugins/examples"


def test_the_plugins_page(run, write, tmp_path):
    text = follow("plugins.md", run, write)
    examples = text + "".join(path.read_text() for path in EXAMPLES.glob("*.py"))
    for hook in (*specs.IN_PLAY, *specs.AT_LOAD, *specs.OBSERVING):
        assert f"`{hook}" in text, f"{hook} is not listed"
        assert f"def {hook}" in examples, f"{hook} has no example"
    assert [verb for verb in VERBS if f"`table.{verb}" not in text] == []
    assert re.search("```toml\n(.*?)```", text, re.DOTALL)[1] in (
        (tmp_path / "fair-play/pyproject.toml").read_text()
    )
    assert len((tmp_path / "results.csv").read_text().splitlines()) == 2
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    shutil.copy(ROOT / "tests/conformance/cards.tale", tmp_path)
    shutil.copy(ROOT / "tests/plugins/page_examples.yaml", tmp_path)
    assert run("test", "page_examples.yaml", "--trust").out == "10 passed, 0 failed\n"
    with pytest.raises(talespin.SetupError, match="sprint: it is for two or three players"):
        talespin.load(players=4, plugins=["sprint.py"])


def test_the_examples_that_no_scenario_plays(run, tmp_path):
    shutil.copytree(EXAMPLES, tmp_path, dirs_exist_ok=True)
    command = "play skirmish --plugin skirmish.py --plugin announcer.py"
    type_in(run, command, "Game 1 begins.", "Winners:")
    assert run("play", "--plugin", "eager.py", "--seats", "eager,eager:attack").status == 0
    assert run("check", "--plugin", "spoils.py").out.endswith("No faults.\n")
