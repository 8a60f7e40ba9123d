"""The manual's links lead somewhere, and its commands work in an empty folder."""

import io
import re
import shlex

import pytest

from support import ROOT

README = ROOT / "README.md"
DOCS = sorted((ROOT / "docs").rglob("*.md"))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.M | re.S)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def links(page):
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", [README, *DOCS], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in links(page):
        assert path.exists()
        assert not anchor or anchor in anchors(path)


def test_the_readme_leads_to_every_page():
    assert set(DOCS) - {path for path, _ in links(README)} == set()


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/playing.md",
        "docs/rules.md",
        "docs/variants.md",
        "docs/reference/cookbook.md",
    ],
)
def test_the_commands_of_a_page_work(page, run, write, monkeypatch):
    typed = 0
    for language, block in BLOCK.findall((ROOT / page).read_text(encoding="utf-8")):
        if named := re.match(r"# (\S+\.\w+)\n", block):
            write(named[1], block)
        elif language == "console":
            for command in re.findall(r"^(?:\$ )?talespin (?!serve)(.*)", block, re.M):
                monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
                ran = run(*shlex.split(command))
                assert (ran.status, ran.err) == (0, ""), command
                typed += 1
    assert typed
