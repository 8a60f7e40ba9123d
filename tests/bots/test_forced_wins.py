"""The default bot takes a win that lies several choices deep, and is not fooled by luck."""

import textwrap

import pytest

import talespin
from support import ROOT
from support.playing import position
from talespin.bots import Situation, make_bot

SEEDS = range(2)


def doors(depth, prize="win you", seat="you"):
    """At each level, one door of three leads on."""
    if not depth:
        return prize
    inner = textwrap.indent(doors(depth - 1, prize, seat), "    ")
    arms = ["  left: nothing", "  right: nothing"]
    arms.insert(depth % 3, f"  middle:\n{inner}")
    return "\n".join([f"ask {seat}:", *arms])


def numbers(names, seat="you"):
    return "".join(
        f"let {name} = 0\nask {seat}:\n  dial n in 1..5: set {name} = n\n" for name in names
    )


WINNERS = {
    "doors": doors(4),
    "doors behind a cost": "discard 3\n" + doors(2),
    "may": "may:\n  discard 1\n  may:\n    discard 1\n    may: win you",
    "a combination": numbers("abcd") + "if [a, b, c, d] == [2, 4, 1, 3]: win you",
    "a repeated question": "let code = 0\nrepeat 4:\n  ask you:\n"
    "    dial n in 1..4: set code = 10 * code + n\nif code == 2314: win you",
    "a selection": "ask you:\n  burn 1..4 cards in you.hand:\n"
    "    for card in cards: move card to discards\n    if sum(cards.maneuver) == 23: win you",
    "the dearest discards": "let gone = discard 3\nif sum(gone.maneuver) == 21: win you",
    "flights": "fly 2\nlet a = you.position\nfly 2\nlet b = you.position\nfly 2\n"
    "if [a, b, you.position] == [4, 5, 3]: win you",
    "whatever a rival answers": "discard 1\nlet told = 0\nask first(opponents):\n"
    '  name n in 1..3:\n    say "{n}"\n    set told = n\n'
    + numbers("ab")
    + "if a == told and b == 2: win you",
    "after a roll": 'discard 1\nlet face = roll 5\nsay "{face}"\n'
    + numbers("ab")
    + "if a == face and b == 3: win you",
    "at the end of the turn": "discard 2\n" + doors(2, "at end of turn: win you"),
    "another way to have won": "discard 1\n" + doors(3, "set you.fame = 5"),
    "through an action": "discard 2\n" + doors(2, "grow_famous"),
    "cargo": "discard 1\n"
    + doors(3, "repeat 4: pack first(deck)\npack first(you.hand where it is Cargo)"),
}
OTHERS = {
    "a gamble": numbers("a")
    + "let face = roll 5\nif a == face: win you\nelse: win first(opponents)",
    "a rival's veto": "discard 4\nask first(opponents):\n  allow: win you\n  refuse: nothing",
}
RULES = """
variable fame of each seat: Number
amend value has_won: value or who.fame == 5
action grow_famous: set who.fame = 5

variable wound of each seat: Number
card "Spring" is Artifact:
  maneuver = 2
  offer in phase play if who == you:
    wind: set you.wound += 1
    unwind: set you.wound = 0
    fire if you.wound == 3: win you

card "Veto" is Action:
  maneuver = 2
  play when responding if pending.controller != you: draw 1
"""
PLUGIN = """
from talespin.hooks import Ask, Do, Offer, hookimpl

def door(seat, depth):
    onward = door(seat, depth - 1) if depth else [Do("win", seat)]
    return [Ask(seat, "Which?", Offer("left"), Offer("on", then=onward), Offer("right"))]

@hookimpl
def offer_in_phase_play(event):
    if any(card.name == "S3" for card in event.who.hand):
        return Offer("enter", then=[Do("discard", 2), *door(event.who, 2)])
"""
TABLE = """
phase: play
p1: {{character: Tourist, position: 2, chain: [], hold: [{hold}],
  hand: [{card}, S1, S5, S7, S9, Box]}}
p2: {{character: Idler, position: 8, chain: [], hand: [Veto], hold: []}}
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder, script = tmp_path_factory.mktemp("wins"), RULES
    for name, effect in {**WINNERS, **OTHERS}.items():
        body = textwrap.indent(effect, "    ")
        script += f'card "{name}" is Action:\n  maneuver = 13\n  play:\n{body}\n'
    (folder / "wins.tale").write_text(script, encoding="utf-8")
    (folder / "maze.py").write_text(PLUGIN, encoding="utf-8")
    cards = [ROOT / "tests" / "scenarios" / "cards" / "fillers.tale", folder / "wins.tale"]
    return talespin.load(cards=cards, plugins=[folder / "maze.py"])


def first_turn(game, state, seed, keeps_its_plan=True):
    """Play p1's turn with the default bot, against a rival that takes its first choice."""
    bot, made = make_bot("greedy", game, "p1", seed), []
    while state.decision and state.view("p1")["turn"] == "p1":
        if state.decision.seat == "p1":
            bot = bot if keeps_its_plan else make_bot("greedy", game, "p1", seed)
            made.append(bot.choose(Situation(state)))
            state.choose(made[-1])
        else:
            state.choose(state.decision.choices[0])
    return made


def lay(game, card, seed, hold=""):
    return position(game, TABLE.format(card=card, hold=hold), seed=seed)


@pytest.mark.parametrize("card", [*WINNERS, "S3"])
def test_it_takes_a_card_s_or_a_plugin_s_forced_win(card, game):
    for seed in SEEDS:
        state = lay(game, card, seed)
        made = first_turn(game, state, seed, keeps_its_plan=seed > 0)
        assert state.winners == ["p1"], made


def test_it_takes_a_win_that_needs_several_free_actions(game):
    state = lay(game, "S2", 0, hold="Spring")
    assert first_turn(game, state, 0) == ["wind", "wind", "wind", "fire"]


@pytest.mark.parametrize("card", OTHERS)
def test_it_leaves_a_win_that_is_not_forced(card, game):
    for seed in SEEDS:
        state = lay(game, card, seed)
        assert make_bot("greedy", game, "p1", seed).choose(Situation(state)) != f"play {card}"


LOCKS = {
    "one phase": "phase a:\n" + textwrap.indent(doors(4, "win who", "who"), "  "),
    "four phases": "".join(
        f"phase p{name}:\n  ask who:\n    dial n in 1..4: set code = 10 * code + n\n"
        for name in "abcd"
    )
    + "phase judging:\n  if code == 3142: win who",
    "a loop": "phase a:\n  while code < 1000:\n    ask who:\n"
    "      dial n in 1..4: set code = 10 * code + n\n      give_up: break\n"
    "phase judging:\n  if code == 3142: win who",
}


@pytest.mark.parametrize("evaluation", ["", "value evaluation(who: Seat) -> Number: -code / 100"])
@pytest.mark.parametrize("lock", LOCKS)
def test_it_opens_a_lock_in_another_ruleset(lock, evaluation, write):
    script = f"ruleset lock:\n  players 2\nvariable code: Number\n{LOCKS[lock]}\n"
    script += f"phase losing:\n  win first(opponents(who))\n{evaluation}\n"
    game = talespin.load(write("lock.tale", script))
    for seed in SEEDS:
        state = game.start(seed)
        made = first_turn(game, state, seed)
        assert state.winners == ["p1"], made
