"""Each line of the standard game's `examples.toml` compiles, and each "when" really comes about."""

import random
import re

import talespin
from talespin.presentation import examples

VALUE = r"ring_size|\w+\(.*\)"
GROUPS = {
    group.name: [script for each in group.examples for script in each.scripts]
    for group in examples.lines("standard")
}


def test_what_to_do_change_and_read_compiles(write):
    written = [line for name, lines in GROUPS.items() if name != "When" for line in lines]
    rules = [each for each in written if each.startswith(("modify ", "forbid "))]
    read = [each for each in written if each in GROUPS["Read"] or re.fullmatch(VALUE, each)]
    steps = [f"let read = {x}" if x in read else x for x in written if x not in rules]
    lines = [
        'card "Sampler" is Player:',
        "  maneuver = 1",
        *(f"  {rule}" for rule in rules),
        "  reward:",
        "    let rival = defender",
        "    let card = first(rival.hold)",
        *(f"    if turn_number > 1:\n      {step}" for step in steps),
    ]
    assert not talespin.load(cards=[write("sampler.tale", "\n".join(lines))]).warnings


def test_every_moment_comes_about(write):
    heads = GROUPS["When"]
    rules = [f'  {head} say "Heard {number}."' for number, head in enumerate(heads)]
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
