"""The cookbook's cards, read from the page, do what the page says."""

import re
import shutil
from pathlib import Path

import yaml

from support import ROOT

SCENARIOS = Path(__file__).with_name("cookbook.yaml")
PAGE = (ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8")
PATTERNS = dict(
    re.findall(r"^### ([^\n]+)\n.*?^```tale\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE)
)


def test_each_pattern_has_a_scenario_of_its_name():
    names = [each["name"] for each in yaml.safe_load(SCENARIOS.read_text("utf-8"))["scenarios"]]
    assert names == list(PATTERNS)
    assert len(PATTERNS) == PAGE.count("```tale") >= 20


def test_the_patterns_do_what_the_page_says(run, write, tmp_path):
    write("cookbook.tale", "\n".join(PATTERNS.values()))
    shutil.copy(ROOT / "tests" / "scenarios" / "cards" / "fillers.tale", tmp_path)
    shutil.copy(SCENARIOS, tmp_path)
    ran = run("test", SCENARIOS.name)
    assert ran.status == 0, ran.out + ran.err
    assert f"{len(PATTERNS)} passed, 0 failed" in ran.out


def test_the_index_leads_to_every_pattern():
    listed = re.findall(r"\[(.*?)\]\(#", PAGE.partition("\n## Index\n")[2])
    assert set(listed) == {heading.replace('"', "") for heading in PATTERNS}
