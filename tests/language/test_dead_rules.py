"""No rule that the checker calls dead ever fires. errors/dead_rules.tale has the messages."""

import pytest

import talespin
from support.playing import random_game
from talespin.kernel.types import CARD
from talespin.language.check import checker

KINDS = ["Passenger", "Artifact", "Cargo", "Pilot", "Action"]
PLACES = ["", "while in hand: ", "while in discards: ", "while in hold facing down: "]


def probes(game):
    """A card of each kind with a rule about itself for each action, timing and place."""
    about = [
        (name, each.name)
        for name, entry in game.program.actions.items()
        for each in entry.parameters
        if each.type == CARD and name.isidentifier() and name != "tally"
    ]
    lines = []
    for kind in KINDS:
        for number, place in enumerate(PLACES):
            lines += [f'card "{kind} {number}" is {kind}:', "  maneuver = 9, copies = 4"]
            lines += ["  play: nothing"] * (kind == "Action")
            for action, card in about:
                for timing in ("before", "after"):
                    line = len(lines) + 1
                    lines.append(f'  {place}{timing} {action} if {card} == this: say "@{line}"')
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("games", [1, pytest.param(100, marks=pytest.mark.long)])
def test_a_rule_that_fires_is_never_called_dead(write, monkeypatch, games):
    monkeypatch.setattr(talespin.limits, "REPORTED_FAULTS", 5_000)
    game = talespin.load(cards=[write("probes.tale", probes(talespin.load()))])
    dead = {each.line for each in game.warnings if "in play, and" in each.message}
    dead |= {each.line for each in game.warnings if "it works only `while" in each.message}
    fired = set()
    for seed in range(games):
        state = random_game(game, seed)
        fired |= {int(line[1:]) for line in state.log() if line.startswith("@")}
    assert min(len(dead), len(fired)) > 20
    assert not dead & fired


def test_a_card_in_a_zone_that_is_in_play_but_face_down(write):
    script = """
        ruleset hand-rule:
          players 2
        kind Plain: stays in play
        zone hand of each seat: seen by owner, in play
        amend action set_up:
          for card in box: move card to p1.hand
        phase play:
          ask who:
            play card in who.hand: win who
        card "King" is Plain: copies = 1
        card "Countess" is Plain:
          HEAD forbid play if card.name == "King" and who == you
    """
    (warning,) = talespin.load(write("dead.tale", script.replace("HEAD ", ""))).warnings
    assert warning.message.endswith("in `hand` (face down); put it under `while in hand:`")
    game = talespin.load(write("alive.tale", script.replace("HEAD", "while in hand:")))
    assert (list(game.warnings), list(game.start(0).decision.choices)) == ([], ["play Countess"])


@pytest.mark.parametrize("ruleset", ["standard", "duel"])
def test_the_shipped_scripts_have_none(ruleset):
    game = talespin.load(ruleset, cards=[] if ruleset == "duel" else ["storm"])
    assert checker.all_warnings(game.compiled.typed, game.compiled.warnings) == []
