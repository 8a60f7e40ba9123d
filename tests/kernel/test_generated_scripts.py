"""Optimised and plain code agree on generated scripts: in play, in steps charged, and in faults."""

import random
from collections import Counter

import pytest

import talespin
from support import script_generator
from support.playing import load_with_optimiser
from talespin import limits
from talespin.kernel import faults

CASES = 12  # in one script
AMPLE_STEPS = 5_000
MOST_DECISIONS = 12
FAULTS = ["by zero", "number is past", "list is past", "text is past", "as asked", "steps without"]


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "LIST_LENGTH", script_generator.LIST_LENGTH)
    monkeypatch.setattr(limits, "TEXT_LENGTH", script_generator.TEXT_LENGTH)
    monkeypatch.setattr(limits, "SECONDS", 10**6)


def steps_charged(state):
    return (state.meter.granted if state.meter else faults.STEPS_BETWEEN_CHECKS) - state.steps_left


def play(game, case, seed, budget):
    """What happens after each choice: the steps charged, and the position or the fault."""
    state, chooser, told = game.start(seed, log=seed % 2 == 0), random.Random(seed), []
    choice = f"case{case}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "STEPS", budget)
        patch.setattr(faults, "STEPS_BETWEEN_CHECKS", min(budget, faults.STEPS_BETWEEN_CHECKS))
        for _ in range(MOST_DECISIONS):
            try:
                state.choose(choice)
            except talespin.ScriptError as error:
                (fault,) = error.diagnostics
                told.append({"steps": steps_charged(state), "fault": fault, "code": fault.code})
                break
            told.append({"steps": steps_charged(state), "known": state.known[:]})
            told[-1]["views"] = [state.view(seat) for seat in game.seats]
            if state.over:
                break
            told[-1]["choices"] = state.decision.choices
            choice, state = chooser.choice(state.decision.choices), state.clone()
    told[-1]["zones"] = state.zones
    told[-1]["variables"] = state.variables
    told[-1]["logs"] = state.logs and [state.log(seat) for seat in (None, *game.seats)]
    return told


def compare(folder, seed):
    """Play each case with steps to spare, and with too few. Count how the games ended."""
    chance, endings = random.Random(seed), Counter()
    ruleset, amendments = folder / "generated.tale", folder / "amendments.tale"
    texts = script_generator.ScriptWriter(chance).scripts(CASES)
    for path, text in zip((ruleset, amendments), texts, strict=True):
        path.write_text(text + "\n")
    plain, optimised = (
        load_with_optimiser(on, ruleset, cards=[amendments]) for on in (False, True)
    )
    for case in range(CASES):
        for deal in (2 * case, 2 * case + 1):
            needed = max(each["steps"] for each in play(plain, case, deal, AMPLE_STEPS))
            for budget in (AMPLE_STEPS, *chance.sample(range(needed), min(needed, 3))):
                expected = play(plain, case, deal, budget)
                assert play(optimised, case, deal, budget) == expected, (seed, case, deal, budget)
                fault = expected[-1].get("fault")
                endings.update([x for x in FAULTS if x in fault.message] if fault else ["no fault"])
    return endings


def test_optimised_and_plain_code_agree(tmp_path):
    endings = sum((compare(tmp_path, seed) for seed in range(8)), Counter())
    assert set(endings) == {*FAULTS, "no fault"}


@pytest.mark.long
@pytest.mark.parametrize("first", range(100, 500, 40))
def test_they_agree_on_many_more(tmp_path, first):
    for seed in range(first, first + 40):
        assert compare(tmp_path, seed)
