import random
import re

import pytest

import talespin
from support import playing
from talespin import explain
from talespin.errors import Source
from talespin.language.syntax import parser
from talespin.language.syntax.unparser import quote


def said(game, state, card):
    return "\n".join(reason.text for _, reason in explain.why(game, state, card).outline())


# p1's zones, the choices made first, the card asked about, and what the answer must say.
CASES = [
    ("hand: [Tailwind]", [], "Tailwind", ["You can play Tailwind now."]),
    ("hand: [Brace]", [], "Brace", ["wrong moment.", "Its effect works when a dogfight starts."]),
    (
        "hand: [Tailwind, Tailwind]",
        ["play Tailwind"],
        "Tailwind",
        ["you have already played one this turn"],
    ),
    ("hand: [Underdog]", [], "Underdog", ["You have no cargo."]),
    ("hand: [Trade]", [], "Trade", ["Its cost", "You cannot discard 1 card."]),
    ("hand: [Inspection]", [], "Inspection", ["cannot open 2 packed cargo", "too little"]),
    ("hand: [Purge, M1]", [], "Purge", ["You cannot discard 3 cards."]),
    ("hand: [Salvage]", [], "Salvage", ["no Cargo cards in the discard pile"]),
    ("hand: [Either]", [], "Either", ["You have no Passengers."]),
    ("hand: [M1]", [], "M1", ["M1 has no effect"]),
    ("hand: [Crate]", [], "Crate", ["Crate is not a kind of card that is played"]),
    ("hand: [Gyro]", [], "Gyro", ["There is no open cargo to replace."]),
    (
        "hand: [Tailwind], hold: [Censor]",
        [],
        "Tailwind",
        ["Censor forbids it.", "Tailwind is tiki."],
    ),
    ("hand: [Hex, Loader]", ["play Hex"], "Loader", ["Hex forbids it.", "Loader is a Passenger."]),
    (
        "hand: [Tailwind], hold: [Damper]",
        [],
        "Tailwind",
        ["Because of Damper, Tailwind does not work"],
    ),
    (
        "hand: [Scout], hold: [Peacemaker]",
        [],
        "Scout",
        ["Rook is ruled out", "Because of Peacemaker"],
    ),
    (
        "hand: [Glider, Scout]",
        ["play Glider", "attack p2", "concede"],
        "Scout",
        ["You cannot start another dogfight this turn."],
    ),
    (
        "hand: [Rush Order, M1], hold: [Anchor], position: 3",
        [],
        "Rush Order",
        ["You cannot ship.", "Because of Anchor, your SHIPPING is 1."],
    ),
    (
        "hand: [Glider, Head Start, Brace]",
        ["play Glider", "attack p2"],
        "Brace",
        ["You are not the defender.", "The defender is Rook."],
    ),
    (
        "hand: [Glider, Head Start, Tailwind]",
        ["play Glider", "attack p2"],
        "Tailwind",
        ["only what works when a dogfight starts", "works in ordinary play"],
    ),
    ("hand: [Trade, Brace]", ["play Trade"], "Brace", ["can discard Brace", "a dogfight starts"]),
    ("hand: [Veto]", [], "Veto", ["Its effect works in response to a card."]),
    ("hand: [], chain: [Loader]", [], "Loader", ["is in your chain"]),
    ("hand: []", [], "Veto", ["not among the cards that you can see"]),
]


@pytest.mark.parametrize(("p1", "choices", "card", "expected"), CASES)
def test_the_answer_names_what_is_at_fault(game, position, p1, choices, card, expected):
    state = position(game(), f"deck: [M2, M2, M2]\np1: {{{p1}}}\np2: {{hand: []}}", *choices)
    answer = said(game(), state, card)
    assert [each for each in expected if each not in answer] == [], answer


def test_a_block_that_is_too_weak_shows_both_strengths(game, position):
    table = "deck: [M2]\np1: {hand: [Glider]}\np2: {hand: [M3]}"
    state = position(game(), table, "play Glider", "attack p2", "defend")
    answer = said(game(), state, "M3")
    assert "You cannot block with M3" in answer
    assert "M3's strength is 3" in answer
    assert "strength for the attacker is 9" in answer


def test_a_rulesets_forbid_is_given_in_its_own_comment(game, position):
    state = position(game("solitaire"), "p1: {hand: [Tailwind]}")
    assert "only blue characters" in said(game("solitaire"), state, "Tailwind")


def test_a_house_rule_is_named(game, position):
    strict = game(plugins=("attacker-wins-ties",))
    table = "deck: [M2]\np1: {hand: [Glider]}\np2: {hand: [M9]}"
    state = position(strict, table, "play Glider", "attack p2", "defend")
    assert "attacker-wins-ties, you cannot block with M9. A block must be" in said(
        strict, state, "M9"
    )


def test_a_hidden_card_is_neither_named_nor_guessed_at(game, position):
    def answers(card, tops):
        tables = [f"deck: [{top}]\np1: {{hand: [{card}]}}" for top in tops]
        return {said(game(), position(game(), table), card) for table in tables}

    (doubt,) = answers("Dowser", ["M7", "Veto"])
    assert "top card of the deck is a Cargo card, which cannot be told from what you see" in doubt
    (known,) = answers("Wary Dowser", ["M7", "Crate"])
    assert "You have no Passengers." in known


def test_asking_about_a_rivals_card_says_nothing_of_where_it_is(game, position):
    held, unheld = (position(game(), f"p2: {{hand: [{card}]}}") for card in ("Veto", "M1"))
    assert said(game(), held, "Veto") == said(game(), unheld, "Veto")


@pytest.mark.parametrize("ruleset", ["standard", "hearts", "duel", "market"])
def test_in_random_play_every_refusal_has_a_reason_that_no_secret_changes(game, ruleset):
    loaded = game() if ruleset == "standard" else talespin.load(ruleset)
    state, chooser, refusals = loaded.start(seed=2), random.Random(2), 0
    for _ in range(24):
        seat, before = state.decision.seat, state.clone()
        for card in state.view(seat)["seats"][seat]["zones"]["hand"][:3]:
            answer = explain.why(loaded, state, card["name"])
            assert answer == explain.why(loaded, state.resample(seat, 1), card["name"])
            assert not re.search(r"[`_=<>\[\]]|\w\(", said(loaded, state, card["name"]))
            refusals += answer.text.startswith("You cannot") and bool(answer.because)
        assert state.view(seat) == before.view(seat)
        state.choose(chooser.choice(state.decision.choices))
        if state.over:
            break
    assert refusals


def expression(written):
    return parser.parse(Source("x.tale", f"value x: {written}\n")).declarations[0].formula.result


@pytest.mark.parametrize(
    "written",
    [
        "(a or b) and not (c and d)",
        "a - (b - c) * -d",
        'xs[1].name in ["a", "b"]',
        "count(xs where it is not Cargo) in 1..3",
        "if a then (xs where it > 1) + ys else []",
        "(if a then xs else ys) where it > 1 where it < 5",
        "(a < b) == c",
        r'name == "The \"Sea Duck\""',
    ],
)
def test_an_expression_is_quoted_as_written(written):
    assert quote(expression(written)) == written


def test_why_a_choice_that_no_rule_forbids_is_not_offered(write, sit):
    rules = """
        ruleset small:
          players 2
        variable coins: Number
        phase bet:
          ask who:
            stop: end_game []
            wait: set coins += 1
            cash if coins > 2: set coins = 0
            spend n in [4, 5] where it <= coins: set coins -= n
    """
    shown = sit(talespin.load(write("small.tale", rules)), None, "why cash", "why spend", "quit")
    assert re.search(r'You cannot choose "cash" now.\s+.*\b2\b', shown)
    assert re.search(r'You cannot choose "spend" now.\s+4 is ruled out', shown)


def test_why_is_about_the_copy_on_the_table():
    game = talespin.load("duel", players=3)
    table = "phase: main\np1: {hand: [], field: [Walking Barn]}\np2: {field: [Bramble Hound]}"
    table += "\nturn_number: 3"
    state = playing.position(game, table)
    state.choose("attack Walking Barn")
    assert "Bramble Hound is in p2's field" in said(game, state, "Bramble Hound")


def test_why_follows_the_stages_of_a_value(write):
    rules = """
        ruleset small:
          players 2
        value size, shown, in stages: 2
        modify size: value * 2
        modify size: value + 3
        modify size: 1
        phase wait:
          ask who:
            stop: end_game []
            wait: nothing
    """
    game = talespin.load(write("small.tale", rules))
    answer = explain.about(game, game.start(seed=0), "size")
    assert answer.text == "The size is 8."
    steps = [re.findall(r"\d+", each.text) for each in answer.because]
    assert steps == [["2", "1"], ["1", "4"], ["4", "8"]]
