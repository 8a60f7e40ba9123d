"""Follows a page of the manual from top to bottom, as a reader would in an empty folder."""

import re
import shlex

from support import ROOT

UNATTENDED = ["--seed", "1", "--option", "turn_limit=8"]


def follow(page, run, write):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if language == "console":
            for session in block.split("$ talespin ")[1:]:
                type_in(run, *session.splitlines())
        elif language not in ("toml", "sh", "lua"):
            write(re.match(r"# (\S+\.\w+)\n", block)[1], block)
    return text


def type_in(run, command, *shown):
    arguments = shlex.split(command)
    if arguments[0] == "play":
        arguments += UNATTENDED + ([] if "--seats" in arguments else ["--seats", "random"])
    ran = run(*arguments)
    assert ran.status == any("error:" in line for line in shown), command + ran.out + ran.err
    for line in shown:
        assert line in ran.out + ran.err
