"""However a script, table, sheet or scenario is spoilt, it works or is refused in words.

The short form runs in CI. `--long` fuzzes for ten minutes of CPU, from `FUZZ_SEED` if that is set.
"""

import contextlib
import itertools
import json
import os
import random
import re
import shutil
import time
import traceback
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import talespin
from support import ROOT, jumbles
from support.spoiling import spoilt
from talespin import limits, text
from talespin.lsp import completion, lookup
from talespin.lsp.workspace import Workspace

SEEDS = Path(__file__).parent / "seeds"
TOY = ROOT / "tests" / "scenarios" / "kernel" / "toy.tale"
LARKS_WORDS = re.compile(r"_NL|_INDENT|\$END|\bLPAR\b|__ANON")
LONG_SECONDS = 600


def play(run, name, chance):
    try:
        game = talespin.load("sampler.tale")
        text.check_phrases(game)
        text.describe_cards(game)
        state = game.start(0)
        for _ in range(25):
            if not state.over:
                state.choose(chance.choice(state.decision.choices))
        json.dumps([state.view(seat) for seat in game.seats])
    except talespin.ScriptError as error:
        assert any(each.severity == "error" for each in error.diagnostics)
        for each in error.diagnostics:
            assert Path(each.path).is_file() and each.line > 0 and each.column > 0
            assert not LARKS_WORDS.search(each.message), str(each)
        return "refused"
    return "worked"


def jumble(run, name, chance):
    """Many cards of one odd line each. Those that the checker accepts are played."""
    lines = {
        n: f"let x = {chance.choice(jumbles.LEAVES[:-2])}\n    {jumbles.statement(chance)}"
        for n in range(60)
    }
    for _ in range(5):
        cards = {n: f'card "J{n}" is Spell:\n  use:\n    {line}\n' for n, line in lines.items()}
        Path(name).write_text("".join(cards.values()), encoding="utf-8")
        try:
            game = talespin.load("sampler.tale", cards=[name])
            break
        except talespin.ScriptError as error:
            owners = [n for n, card in cards.items() for _ in range(card.count("\n"))]
            for each in error.diagnostics:
                if each.severity == "error":
                    lines.pop(owners[each.line - 1], None)
    else:
        return "refused"
    text.describe_cards(game)
    opening = game.start(0)
    while "done" not in opening.decision.choices:
        opening.choose(opening.decision.choices[0])
    for n in lines:
        state, choice = opening.clone(), f"cast J{n}"
        with contextlib.suppress(talespin.ScriptError):
            for _ in range(5):
                if not state.over:
                    choices = state.decision.choices
                    state.choose(choice if choice in choices else choices[-1])
            json.dumps(state.view("p1"))
    return "worked"


def edit(run, name, chance):
    workspace = Workspace()
    document = workspace.edit(name, Path(name), Path(name).read_text(encoding="utf-8"))
    for attempt in range(20):
        line = chance.randint(1, len(document.lines))
        cursor = workspace, document, line, chance.randint(1, len(document.line(line)) + 1)
        if found := lookup.find(*cursor):
            assert lookup.hover(workspace, document, found)
            lookup.definition(document.symbols, found.meaning)
        if attempt == 0:
            completion.complete(*cursor)
    return "worked" if workspace.analysis(document).is_valid else "refused"


def command(*arguments):
    def try_it(run, name, chance):
        ran = run(*arguments, name)
        assert ran.status in (0, 1)
        assert ran.status == 0 or re.search(r"\.\w+:\d+", ran.out + ran.err), ran
        return "refused" if ran.status else "worked"

    return try_it


TARGETS = {
    "script": ("sampler.tale", play),
    "base ruleset": ("toy.tale", play),
    "jumble": ("jumble.tale", jumble),
    "editor": ("sampler.tale", edit),
    "table": ("table.yaml", command("check", "--ruleset", "sampler.tale")),
    "sheet": ("sheet.csv", command("check", "--ruleset", "sampler.tale")),
    "scenarios": ("scenarios.yaml", command("test")),
}
MIX = [*["script"] * 5, *["jumble"] * 3, *TARGETS]


@pytest.fixture
def attempt(run, tmp_path, monkeypatch):
    """Spoil one file in a sound folder, try it, and put it back."""
    monkeypatch.setattr(limits, "STEPS", 5_000)
    for seed in (TOY, *SEEDS.iterdir()):
        shutil.copy(seed, tmp_path)
    (tmp_path / "jumble.tale").write_text("keyword unused", encoding="utf-8")

    def spoil_and_try(target, seed, edits=None):
        (name, try_it), chance = TARGETS[target], random.Random(seed)
        path = tmp_path / name
        sound = path.read_text(encoding="utf-8")
        edits = chance.choice([1, 1, 1, 2, 3, 10]) if edits is None else edits
        path.write_text(spoilt(sound, chance, edits, path.suffix), encoding="utf-8")
        try:
            return try_it(run, name, chance)
        except Exception:
            shutil.copy(path, tmp_path / f"{seed}-{name}")
            raise
        finally:
            path.write_text(sound, encoding="utf-8")

    return spoil_and_try


@pytest.mark.parametrize("target", TARGETS)
def test_each_seed_works_as_it_stands(attempt, target):
    assert attempt(target, 0, edits=0) == "worked"


@settings(
    max_examples=12,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(target=st.sampled_from(MIX), seed=st.integers(0, 2**32))
def test_a_spoilt_file_works_or_is_refused(attempt, target, seed):
    assert attempt(target, seed) in ("worked", "refused")


@pytest.mark.long
def test_ten_minutes_of_spoilt_files(attempt, tmp_path, capsys):
    """It goes on past a finding, and reports one seed for each place that raised."""
    outcomes, findings = Counter(), {}
    stop = time.process_time() + int(os.environ.get("FUZZ_SECONDS", LONG_SECONDS))
    seeds = itertools.count(int(os.environ.get("FUZZ_SEED", 0)))
    while time.process_time() < stop:
        seed = next(seeds)
        target = MIX[seed % len(MIX)]
        try:
            outcomes[target, attempt(target, seed)] += 1
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{target}: {place.filename}:{place.lineno}"
            findings.setdefault(where, f"{where}: {error!r:.300}, in {tmp_path}/{seed}-*")
    with capsys.disabled():
        print(f"\n{outcomes.total()} files: {dict(outcomes)}")
    assert not findings, "\n".join(findings.values())
