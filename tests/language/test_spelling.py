"""No rule of the language depends on how an expression is spelt."""

import pytest

from talespin import ScriptError

VALUES = """
value big(card: Card): card.size > 1
value bulk(card: Card): card.size
value huge(card: Card):
  let same = card
  bulk(same) > 1
value weight(card: Card): 0
modify weight: value + card.size
value big_in(zone: Zone): zone where it.size > 1
value pile: deck
"""
SEARCHES = [
    "deck where it.size > 1",
    "deck if c.size > 1",
    "deck where abs(it.size) > 1",
    "deck where it.size in [2, 3]",
    "deck where (if it.size > 1 then true else false)",
    "deck where big(it)",
    "deck where it.big",
    "deck if huge(c)",
    "deck where weight(it) > 1",
    "deck where any([it], it.size > 1)",
    "deck where sum([it].size) > 1",
    'deck where it.name != "A"',
    "(d in deck where d.size > 1)",
    "(if true then deck else deck) where it.size > 1",
    "(if zero > 0 then bin else deck) where it.size > 1",
    "if zero == 0 then (deck where it.size > 1) else []",
    "(bin + deck) where it.size > 1",
    "sorted(deck where it.size > 1, it.place)",
    "pile where it.size > 1",
    "big_in(deck)",
    "kept",
]


def offered(state):
    return sorted(str(choice) for choice in state.decision.choices)


def search(source):
    """The first shuffle makes the seats forget the deck, and is not counted."""
    return f"""
        shuffle deck
        set shuffles = 0
        let kept = deck where it.size > 1
        ask p1:
          take c in {source}: move c to p1.hand
    """


@pytest.mark.parametrize("source", SEARCHES)
def test_a_search_shows_its_cards_and_shuffles_once(small_game, source):
    state = small_game(VALUES, search(source)).start(1)
    assert offered(state) == ["take B", "take C"]
    state.choose("take C")
    assert state.view("p1")["variables"]["shuffles"] == 1


@pytest.mark.parametrize(
    "source",
    [
        "deck where it.place > 1",
        'deck where it.place > named("A").size',
        "deck where deep(it)",
        "deck where it.faceup or it.size > 1",
        "deck where shown(it) or big(it)",
    ],
)
def test_other_filters_show_nothing_and_shuffle_nothing(small_game, source):
    more = "value deep(card: Card): card.place > 1\nvalue shown(card: Card): card.faceup"
    state = small_game(VALUES + more, search(source)).start(1)
    assert [choice[:-1] for choice in offered(state)] == ["take deck."] * 2
    state.choose(offered(state)[0])
    assert state.view("p1")["variables"]["shuffles"] == 0


def test_a_zone_that_was_not_searched_is_not_shuffled(small_game):
    declared = VALUES + "before attempt: move last(deck) to bin"
    state = small_game(declared, search("(if zero == 0 then bin else deck) where big(it)")).start(1)
    state.choose("take C")
    assert state.view("p1")["variables"]["shuffles"] == 0


@pytest.mark.parametrize(("choice", "shuffles"), [("fetch B", 1), ("wait", 0)])
def test_an_offered_search_shuffles_when_it_is_chosen(small_game, choice, shuffles):
    offer = "offer in attempt:\n  fetch c in deck where big(it): move c to p1.hand"
    state = small_game(VALUES + offer, "ask p1:\n  wait: nothing").start(1)
    state.choose(choice)
    assert state.view("p1")["variables"]["shuffles"] == shuffles


@pytest.mark.parametrize(
    "reading",
    [
        "set x = card.fuel",
        "let same = card\n  set x = same.fuel",
        "set x = (if true then card else card).fuel",
        "set x = first([card]).fuel",
        "set x = sum([card].fuel)",
        "set x = sum([card], it.fuel)",
        "for each_one in [card]: set x = each_one.fuel",
        "set x = fuel_of(card)",
        "set x = fuel_of(itself(card))",
        "let same = card\n  set x = 3 * same.controller.number - 3",
    ],
)
def test_a_card_that_left_play_is_read_as_it_last_was(small_game, reading):
    declared = (
        "value fuel_of(card: Card): card.fuel\nvalue itself(card: Card): card\n"
        f"action destroy(card: Card): move card to bin\nafter destroy:\n  {reading}"
    )
    lines = "let card = first(deck)\nmove card to p2.field\nset card.fuel = 3\ndestroy card"
    assert small_game(declared, lines).start(1).view("p1")["variables"]["x"] == 3


def test_only_the_rule_that_hears_of_it_reads_a_card_as_it_was(small_game):
    declared = "action destroy(card: Card): move card to bin\nafter destroy: set zero = card.fuel"
    lines = """
        let card = first(deck)
        move card to p2.field
        set card.fuel = 3
        destroy card
        set x = card.fuel
    """
    view = small_game(declared, lines).start(1).view("p1")["variables"]
    assert (view["zero"], view["x"]) == (3, 0)


@pytest.mark.parametrize(
    "lines",
    [
        "if 5 in 1..200000: set x = 7",
        "let wide = 1..200000\nif 5 in wide: set x = 7",
        "let wide = 1..200000\nlet same = wide\nif 0 not in same: set x = 7",
        "if 5 in span: set x = 7",
        "if 5 in (if zero == 0 then 1..200000 else [1]): set x = 7",
        "if holds(1..200000): set x = 7",
    ],
)
def test_a_long_range_answers_in_by_any_route(small_game, lines):
    declared = "value span: 1..200000\nvalue holds(xs: [Number]): 5 in xs"
    assert small_game(declared, lines).start(1).view("p1")["variables"]["x"] == 7


@pytest.mark.parametrize("use", ["set x = count({})", "set kept = {}", "take {}"])
@pytest.mark.parametrize("spelling", ["1..200000", "wide"])
def test_a_long_range_is_too_long_for_anything_else(small_game, use, spelling):
    declared = "variable kept: [Number]\naction take(xs: [Number]): nothing"
    game = small_game(declared, f"let wide = 1..200000\n{use.format(spelling)}")
    with pytest.raises(ScriptError, match="list is past the limit"):
        game.start(1)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("sum(each(n in 1..5 where n > 2, n * n))", 50),
        ("sum(n in 1..5 where n > 2, n * n)", 50),
        ("sum(n in (1..5 where it > 2), n * n)", 50),
        ("best(n in 1..5 where n < 4, n)", 3),
        ("count(m in 1..3 where any(n in 1..3 where n > m, n == m + 1))", 2),
    ],
)
def test_a_named_item_keeps_its_name_after_a_filter(small_game, written, expected):
    assert small_game("", f"set x = {written}").start(1).view("p1")["variables"]["x"] == expected
