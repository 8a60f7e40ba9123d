"""Each line in the tables of the card vocabulary compiles, and each "when" really comes about."""

import random
import re

import talespin
from support import ROOT

PAGE = (ROOT / "docs" / "card-vocabulary.md").read_text(encoding="utf-8")


def written_under(heading):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    cells = re.findall(r"^\| .* \| (`.*`) \|$", section, re.M)
    assert cells
    return [code for cell in cells for code in re.findall(r"`(.*?)`", cell)]


def test_what_to_do_change_and_read_compiles(write):
    steps = [*written_under("Do"), *(f"let read = {each}" for each in written_under("Read"))]
    lines = [
        'card "Sampler" is Player:',
        "  maneuver = 1",
        *(f"  {rule}" for rule in written_under("Change")),
        "  reward:",
        "    let rival = defender",
        "    let card = first(rival.hold)",
        *(f"    if turn_number > 1:\n      {step}" for step in steps),
    ]
    assert not talespin.load(cards=[write("sampler.tale", "\n".join(lines))]).warnings


def test_every_moment_comes_about(write):
    heads = written_under("When")
    rules = [f'  {head}: say "Heard {number}."' for number, head in enumerate(heads)]
    game = talespin.load(cards=[write("ears.tale", "\n".join(['amend card "Baloo":', *rules]))])
    assert not game.warnings
    unheard = {f"Heard {number}.": head for number, head in enumerate(heads)}
    for seed in range(20):
        state, chooser = game.start(seed=seed), random.Random(seed)
        state.choose("pick Baloo")
        while not state.over:
            state.choose(chooser.choice(state.decision.choices))
        for line in state.log():
            unheard.pop(line, None)
        if not unheard:
            break
    assert not unheard
