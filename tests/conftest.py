import compileall
import random
import secrets
import textwrap
from dataclasses import dataclass

import pytest

from support import ROOT, collector, verifying
from talespin import cli
from talespin.language import pipeline
from talespin.language.ir import verifier


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run the tests that take minutes")


def pytest_configure(config):
    is_long = config.getoption("--long")
    pipeline.after_each_stage = verifier.verify if is_long else verifying.verify_if_new
    # Under PYTHONDONTWRITEBYTECODE, each process that a test starts would compile the source.
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(ROOT / "interpreter", quiet=2)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        for item in items:
            if item.get_closest_marker("long"):
                item.add_marker(pytest.mark.skip(reason="runs with --long"))


def pytest_collection_finish():
    collector.begin()


def pytest_runtest_logfinish():
    collector.collect_if_due()


@pytest.fixture(autouse=True)
def repeatable_fresh_seeds(monkeypatch):
    """A command that is given no seed picks one, and no test may hang on which."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(0).randrange)


@pytest.fixture
def long(pytestconfig):
    """Whether --long was given, for a test that then does more."""
    return pytestconfig.getoption("--long")


@pytest.fixture
def write(tmp_path):
    """Write a file in a fresh folder, without the indentation of the test around it."""

    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    return write_file


@dataclass
class Ran:
    status: int
    out: str
    err: str


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run the command line in this process, in the folder that `write` fills."""
    monkeypatch.chdir(tmp_path)

    def run_command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            cli.main([str(argument) for argument in arguments])
        return Ran(stopped.value.code or 0, *capsys.readouterr())

    return run_command
