"""The commands and programs on the pages about rating, printing and Python work as shown."""

import re
import shlex

import pytest

from support import ROOT

# Later flags win, so these cut each study short.
BRIEFLY = {
    "rate": ["--trials", "2", "--seats", "random", "--jobs", "1"],
    "simulate": ["--games", "2", "--seats", "random,random", "--jobs", "1"],
}


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"(?ms)^```(\w+)\n(.*?)^```", text)


@pytest.mark.long
@pytest.mark.parametrize("page", ["rating.md", "printing.md"])
def test_the_commands_work(page, run, write):
    typed = 0
    for language, block in blocks(page):
        if named := re.match(r"# (\S+\.\w+)\n", block):
            write(named[1], block)
        elif language == "console":
            for session in block.split("$ talespin ")[1:]:
                command, *shown = session.splitlines()
                arguments = shlex.split(command)
                ran = run(*arguments, *BRIEFLY.get(arguments[0], []))
                assert (ran.status, ran.err) == (0, ""), command
                assert all(line in ran.out for line in shown), ran.out
                typed += 1
    assert typed


def test_the_programs_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for language, block in blocks("python.md"):
        if language == "python":
            exec(block, {})
    assert "{'p1': " in capsys.readouterr().out
    assert '"choice": "bet"' in (tmp_path / "game.json").read_text()
