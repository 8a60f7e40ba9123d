import random

import pytest

import talespin
from talespin import explain
from talespin.errors import Source
from talespin.language.syntax import parser
from talespin.language.syntax.unparser import negated, quote


def said(game, state, card):
    return "\n".join(reason.text for _, reason in explain.why(game, state, card).outline())


# p1's zones, the choices made first, the card asked about, and what the answer must say.
CASES = [
    ("hand: [Tailwind]", [], "Tailwind", ["can be chosen now, as `play Tailwind`"]),
    ("hand: [Brace]", [], "Brace", ["wrong moment.", "Its `play` works when a dogfight starts."]),
    ("hand: [Tailwind, Tailwind]", ["play Tailwind"], "Tailwind", ["tiki_played` is Tailwind"]),
    ("hand: [Underdog]", [], "Underdog", ["`requires`", "`count(you.hold) > 0`", "has none"]),
    ("hand: [Trade]", [], "Trade", ["`cost`", "`discard 1` is not possible", "has none"]),
    ("hand: [Inspection]", [], "Inspection", ["`open 2` is not possible", "`amount` is 2"]),
    ("hand: [Purge, M1]", [], "Purge", ["`let gone = discard several`", "`amount` is 3"]),
    ("hand: [Salvage]", [], "Salvage", ["nothing to `take` among `discards where it is Cargo`"]),
    ("hand: [Either]", [], "Either", ["nothing to `rest`", "`count(you.chain) > 0`"]),
    ("hand: [M1]", [], "M1", ["M1 has no `play` ability"]),
    ("hand: [Crate]", [], "Crate", ["Crate, of kind Cargo"]),
    ("hand: [Gyro]", [], "Gyro", ["`replaceable(who)` has none"]),
    (
        "hand: [Tailwind], hold: [Censor]",
        [],
        "Tailwind",
        ['"Censor" forbids', "`card.tiki`"],
    ),
    ("hand: [Hex, Loader]", ["play Hex"], "Loader", ['Card "Hex"', "if `card is Passenger`"]),
    ("hand: [Tailwind], hold: [Damper]", [], "Tailwind", ['"Damper" makes `switched_on` false']),
    ("hand: [Scout], hold: [Peacemaker]", [], "Scout", ["Rook is ruled out", '"Peacemaker" makes']),
    (
        "hand: [Glider, Scout]",
        ["play Glider", "attack p2", "concede"],
        "Scout",
        ["`who.dogfights_started < dogfights_allowed(who)`"],
    ),
    (
        "hand: [Rush Order, M1], hold: [Anchor], position: 3",
        [],
        "Rush Order",
        ["`ship` is not possible", "`shipping(who)` is 1", '"Anchor" makes `shipping` 1'],
    ),
    (
        "hand: [Glider, Head Start, Brace]",
        ["play Glider", "attack p2"],
        "Brace",
        ["`you == defender`", "`defender` is Rook"],
    ),
    (
        "hand: [Glider, Head Start, Tailwind]",
        ["play Glider", "attack p2"],
        "Tailwind",
        ["only what works when a dogfight starts", "works in ordinary play"],
    ),
    ("hand: [Trade, Brace]", ["play Trade"], "Brace", ["as `discard Brace`", "a dogfight starts"]),
    ("hand: [Veto]", [], "Veto", ["Its `play` works in response to a card."]),
    ("hand: [], chain: [Loader]", [], "Loader", ["is in Baloo's chain"]),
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
    assert "You cannot `block` M3" in answer
    assert "`strength(card, who)` is 3" in answer
    assert "`strength(attacking, attacker)` is 9" in answer


def test_a_rulesets_forbid_is_given_in_its_own_comment(game, position):
    state = position(game("solitaire"), "p1: {hand: [Tailwind]}")
    assert "only blue characters" in said(game("solitaire"), state, "Tailwind")


def test_a_house_rule_is_named(game, position):
    strict = game(plugins=("attacker-wins-ties",))
    table = "deck: [M2]\np1: {hand: [Glider]}\np2: {hand: [M9]}"
    state = position(strict, table, "play Glider", "attack p2", "defend")
    assert "House rule attacker-wins-ties makes `can_block` false" in said(strict, state, "M9")


def test_a_hidden_card_is_neither_named_nor_guessed_at(game, position):
    def answers(card, tops):
        tables = [f"deck: [{top}]\np1: {{hand: [{card}]}}" for top in tops]
        return {said(game(), position(game(), table), card) for table in tables}

    (doubt,) = answers("Dowser", ["M7", "Veto"])
    assert "`first(deck) is Cargo`, which cannot be told from what you see" in doubt
    (known,) = answers("Wary Dowser", ["M7", "Crate"])
    assert "It needs `count(you.chain) > 0`" in known


def test_asking_about_a_rivals_card_says_nothing_of_where_it_is(game, position):
    held, unheld = (position(game(), f"p2: {{hand: [{card}]}}") for card in ("Veto", "M1"))
    assert said(game(), held, "Veto") == said(game(), unheld, "Veto")


@pytest.mark.parametrize("ruleset", ["standard", "hearts", "duel"])
def test_in_random_play_every_refusal_has_a_reason_that_no_secret_changes(game, ruleset):
    loaded = game() if ruleset == "standard" else talespin.load(ruleset)
    state, chooser, refusals = loaded.start(seed=2), random.Random(2), 0
    for _ in range(24):
        seat, before = state.decision.seat, state.clone()
        for card in state.view(seat)["seats"][seat]["zones"]["hand"][:3]:
            answer = explain.why(loaded, state, card["name"])
            assert answer == explain.why(loaded, state.resample(seat, 1), card["name"])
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
    ],
)
def test_an_expression_is_quoted_as_written(written):
    assert quote(expression(written)) == written


@pytest.mark.parametrize(
    ("written", "opposite"),
    [("a < b", "a >= b"), ("a not in b", "a in b"), ("a is B", "a is not B"), ("a", "not a")],
)
def test_the_opposite_of_a_condition(written, opposite):
    assert quote(negated(expression(written))) == opposite
