"""A fixed value is any expression that reads no game state and nothing that a rule can modify."""

import pytest

from talespin import ScriptError

FIXED = {
    "10 / 2": 5,
    "-7 / 2": -4,
    "17 % 5": 2,
    "player_count * 2": 6,
    "if player_count > 2 then 4 else 9": 4,
    "if player_count > 3 then 1 / (player_count - 3) else 8": 8,
    "max(2, abs(-6), 3)": 6,
    "sum(1..4, it * it)": 30,
    "count(1..20 where it % 3 == 0)": 6,
    "[4, 5, 6][2]": 5,
    "best([3, 9, 4], -it)": 3,
    "count(every_seat)": 3,
    "p3.number": 3,
    'named("C").size + 1': 4,
    'if named("A") is Unit and not has(use, named("A")) then 2 else 3': 2,
    'if "a" + "b" == "ab" then 7 else 0': 7,
    "later * 2": 22,
}
PLACES = {
    "option": ("option given = {}", "given"),
    "variable": ("variable given: Number = {}", "given"),
    "bound": ("variable given: Number within -9..({})", "given"),
    "field default": ("field given: Number = {}", "first(deck).given"),
    "card field": ('amend card "B": size = {}', 'named("B").size'),
}


def test_fixed_values_equal_the_same_expressions_in_play(small_game):
    names = {f"n{number}": written for number, written in enumerate(FIXED)}
    options = "".join(f"option {name} = {written}\n" for name, written in names.items())
    says = "".join(f'let v{n} = {text}\nsay "{{{n}}} {{v{n}}}"\n' for n, text in names.items())
    state = small_game(options + "option later = 11", says, players=3).start(1, log=True)
    assert state.log()[-len(FIXED) :] == [f"{value} {value}" for value in FIXED.values()]


@pytest.mark.parametrize("place", PLACES)
def test_every_place_takes_any_fixed_value(small_game, place):
    declaration, read = PLACES[place]
    declared = declaration.format("if player_count == 2 then sum(1..later) / 2 else 0")
    lines = f"{'set given = 99' if place == 'bound' else 'nothing'}\nset x = {read}"
    assert (
        small_game(f"{declared}\noption later = 11", lines).start(1).view("p1")["variables"]["x"]
        == 33
    )


def test_a_changed_option_changes_what_depends_on_it(small_game):
    declared = 'option half = whole / 2\noption whole = 10\namend card "A": size = half + 1'
    game = small_game(declared, 'set x = named("A").size', options={"whole": 40})
    assert game.start(1).view("p1")["variables"]["x"] == 21


@pytest.mark.parametrize(
    ("declared", "code", "words"),
    [
        ("option a = x + 1", "not-fixed", "`x` can change in play"),
        ("option a = count(deck)", "not-fixed", "can change in play"),
        ("option a = count(seats)", "not-fixed", "`seats` can be modified by a rule"),
        ("option a = v\nvalue v: 3", "not-fixed", "`v` can be modified by a rule"),
        ('option a = named("A").fuel', "not-fixed", "can change in play"),
        ("option a = a + 1", "not-fixed", "depends on itself"),
        ("option a = b\noption b = a", "not-fixed", "depends on itself"),
        ('amend card "A": size = named("A").size', "not-fixed", "depends on itself"),
        ("option a = 1 / (player_count - 2)", "fault", "zero"),
        ("option a = 999999999 * 999999999", "limit", "past the limit"),
    ],
)
def test_what_is_not_fixed_is_one_error_at_its_line(small_game, declared, code, words):
    with pytest.raises(ScriptError) as raised:
        small_game(declared)
    (error,) = [each for each in raised.value.diagnostics if each.severity == "error"]
    assert words in error.message
    assert (error.code, error.line) == (code, 2)
