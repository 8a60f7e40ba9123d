"""The command line itself: its help, its wrong calls, and what it imports."""

import pkgutil
import subprocess
import sys

import pytest

from talespin.cli import commands

COMMANDS = [module.name for module in pkgutil.iter_modules(commands.__path__)]


def test_the_help_describes_every_command_in_full(run):
    listed = run("--help").out.partition("Commands:\n")[2].partition("\n\n")[0]
    assert [line.split()[0] for line in listed.splitlines()] == COMMANDS
    assert "..." not in listed


@pytest.mark.parametrize("command", [*COMMANDS, "new card", "new plugin"])
def test_help_names_no_python_type(run, command):
    ran = run(*command.split(), "--help")
    assert (ran.status, ran.out.split()[:3]) == (0, ["Usage:", "talespin", command.split()[0]])
    assert not [word for word in ("<bool>", "<str>", "INTEGER", "BOOLEAN") if word in ran.out]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "To begin: talespin play solitaire"),
        ("plya", "No such command"),
        ("solitaire", "talespin play solitaire"),
        ("play --ruleset hearts", "needs no flag, as in: talespin play solitaire"),
        ("cards --hearts", "talespin cards hearts"),
        ("check --hearts", "No such option"),
        ("play --players two", "'two' is not a valid integer"),
        ("play kuhn \x1b]0;[/x]", "]0;[/x]"),
    ],
)
def test_a_wrong_call_says_what_to_do(run, arguments, message):
    ran = run(*arguments.split())
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert "\x1b" not in ran.err


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--help", "lark yaml rich talespin.kernel"),
        ("cards kuhn", "rich pluggy"),
        ("play kuhn --seats random", "pluggy"),
    ],
)
def test_a_command_imports_nothing_heavy_that_it_does_not_use(arguments, unwanted):
    program = (
        "import atexit, sys; from talespin import cli;"
        "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); cli.main()"
    )
    command = [sys.executable, "-c", program, *arguments.split()]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    heavy = "PIL coverage distributed openpyxl pydantic pygls reportlab starlette uvicorn"
    assert "click" in imported
    assert {*heavy.split(), *unwanted.split()} & set(imported) == set()
