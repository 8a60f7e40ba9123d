"""A user's own name wins over one that the shipped scripts have gained since release 0.1.0."""

import functools
import random

import pytest

import talespin
from talespin import text
from talespin.language.check import builtins
from talespin.language.check.bodies import verbs
from talespin.language.syntax import nodes
from talespin.loading import features, released
from talespin.presentation import scene
from talespin.presentation.seat_view import SeatView

plain_game = functools.cache(talespin.load)


def gained(ruleset):
    """Every name that is new in this game, in a feature or among the built-ins."""
    layers = [x for x in plain_game(ruleset).symbols.layers if x.role != "cards"]
    scripts = [*features.scripts(), *(script for x in layers for script in x.scripts)]
    found = (x for script in scripts for x in script.declarations)
    names = {x.name.text for x in found if isinstance(x, nodes.Definition) and x.category != "card"}
    names.update(builtins.FUNCTIONS, builtins.NAMES, verbs.VERBS, *builtins.MEMBERS.values())
    old = [released.WORDS[each.name] for each in layers]
    return sorted(names.difference(released.BUILT_IN, *old))


# How to define a name `N`, and lines that leave 7 in `got` if they mean that definition.
SORTS = {
    "action": ("action N -> Number: return 7", "let got = N"),
    "action with an argument": ("action N(n: Number) -> Number: return n", "let got = N(7)"),
    "value": ("value N, shown: 6\nmodify N: value + 1", "let got = N"),
    "function": ("value N(n: Number): n + 1", "let got = N(6)"),
    "variable": ("variable N: Number = 7", "let got = N"),
    "seat variable": ("variable N of each seat: Number = 7", "let got = p1.N"),
    "counter": ("counter N", "let got = 7 + first(printed_cards).N"),
    "zone": ("zone N: public", "let got = 7 + count(N)"),
    "seat zone": ("zone N of each seat: public", "let got = 7 + count(p1.N)"),
    "field": ("field N: Number = 7", "let got = first(printed_cards).N"),
    "option": ("option N = 7", "let got = N"),
    "enum member": ("enum Of_N: N", 'let word = N\n  let got = if "{word}" == "" then 0 else 7'),
    "window": ("window N", "let word = N\n  let got = if word == current_window then 0 else 7"),
    "rule": ("rule N:\n  modify top: value", "let got = 7"),
    "check": ("check N: nothing", "let got = 7"),
}


def load_with_own(write, ruleset, names, definition, use):
    """The uses come in an earlier layer than the definitions."""
    uses = "".join(
        f"after set_up:\n  {use.replace('N', name)}\n  set total += got\n" for name in names
    )
    own = "".join(
        definition.replace("Number", "\0").replace("N", name).replace("\0", "Number") + "\n"
        for name in names
    )
    files = [write("uses.tale", f"variable total: Number\n{uses}"), write("own.tale", own)]
    return talespin.load(ruleset, cards=files)


def play(game, steps=20):
    state, chance, offered = game.start(1), random.Random(1), []
    while state.decision and len(offered) < steps:
        offered.append([*map(str, state.decision.choices)])
        state.choose(chance.choice(state.decision.choices))
    return state, offered


@pytest.mark.parametrize(
    ("ruleset", "sort"),
    [
        *(("kuhn", sort) for sort in SORTS),
        *(("solitaire", sort) for sort in ("action", "value", "enum member")),
        *(("duel", sort) for sort in ("action", "value", "option", "window")),
        ("hearts", "seat variable"),
    ],
)
def test_every_gained_name_gives_way(write, ruleset, sort):
    names, plain = gained(ruleset), plain_game(ruleset)
    game = load_with_own(write, ruleset, names, *SORTS[sort])
    state, offered = play(game)
    assert offered == play(plain)[1]
    assert state.view("p1")["variables"]["total"] == 7 * len(names)
    assert [each for each in game.warnings if each.code != "unused"] == []
    assert len(game.program.features) == len(plain.program.features)
    if sort == "value":
        assert {state.value(name) for name in names} == {7}
        assert {state.view("p1")["values"][name] for name in names} == {7}


def test_card_text_is_the_same_whichever_names_are_taken(write):
    names = [x for x in gained("standard") if x not in ("abilities", *builtins.FUNCTIONS)]
    own = write("own.tale", "".join(f"value {x}: 1\naction {x}: nothing\n" for x in names))
    plain, game = talespin.load(cards=["storm"]), talespin.load(cards=["storm", own])
    for name in plain.symbols.cards:
        assert text.card_text(game, name) == text.card_text(plain, name)
    assert play(game)[1] == play(plain)[1]


def test_a_field_may_share_its_name_with_the_value_that_it_modifies(write):
    script = "field cargo_needed: Number = 2\nmodify cargo_needed: who.character.cargo_needed"
    game = talespin.load(cards=[write("own.tale", script)])
    assert play(game, 2)[0].value("cargo_needed", "p1") == 2


def test_an_option_of_the_same_type_sets_a_new_default(write):
    game = talespin.load("duel", cards=[write("own.tale", "option stack_triggers = false")])
    assert not game.options["stack_triggers"]
    assert "built_in_stack_triggers" not in game.options


def test_the_board_is_drawn_from_the_rulesets_own_values(write):
    own = write("own.tale", "value cargo_needed(who: Seat): 1\nvalue extra_neighbours(c: Card): 3")
    game = talespin.load(cards=[own])
    seat_view = SeatView(play(game, 2)[0], "p1")
    parts = {each["name"]: each for each in scene.every_part(scene.board(game, seat_view))}
    assert parts["hold"]["meter"]["limit"] == 5
    assert not any("links" in card for card in parts["ring"]["cards"])


def test_a_plugins_function_and_hooks_keep_their_names(write):
    plugin = write(
        "mine.py",
        """
from talespin.hooks import Set, hookimpl

def attachments(n: int) -> int:
    return n + 1

@hookimpl
def add_functions():
    return [attachments]

@hookimpl
def modify_ring_size(value):
    return value + 1

@hookimpl
def after_set_up(table):
    return Set("total", table.ring_size + table.printed_cards[0].printed)
""",
    )
    script = "variable total: Number\nfield printed: Number = 4\nvalue ring_size: attachments(1)"
    game = talespin.load(cards=[write("own.tale", script)], plugins=[plugin])
    state = play(game, 2)[0]
    assert (state.view("p1")["variables"]["total"], list(game.program.features)) == (7, [])
    assert state.value("built_in_ring_size") == 12
