import pickle
from pathlib import Path

import click
import pytest

from support.race import RULESET
from talespin import ScriptError, SetupError
from talespin.bots import make_bot
from talespin.cli.options import table_from
from talespin.loading import loader, tables
from talespin.loading.customisations import list_changes


@pytest.fixture
def table(write, monkeypatch, tmp_path):
    """A table file in a folder of its own, beside the race, under some flags."""
    monkeypatch.chdir(tmp_path)
    write("club/race.tale", RULESET)

    def read(text, **flags):
        write("club/table.yaml", f"ruleset: race\n{text}")
        return table_from(table=Path("club/table.yaml"), **flags)

    return read


def seats(table):
    return list(table.seated(table.load(), ["human", "random"]).values())


@pytest.mark.parametrize(
    ("text", "flags", "expected"),
    [
        ("", {}, "human"),
        ("", {"players": 3}, "human random random"),
        ("", {"seats": "a, b,c"}, "a b c"),
        ("", {"seats": "a", "players": 3}, "a a a"),
        ("seats: [a, b, c]", {}, "a b c"),
        ("seats: a,b", {}, "a b"),
        ("seats: a\nplayers: 2", {}, "a a"),
        ("seats: [a, b, c]", {"seats": "d"}, "d d d"),
        ("seats: [a, b, c]\nplayers: 3", {"seats": "d,e"}, "d e"),
        ("seats: [a, b]\nplayers: 2", {"players": 4}, "a b b b"),
        ("seats: [a, b, c]\ncharacters: {p3: Hare}", {"players": 2}, "a b"),
    ],
)
def test_seats_and_players_follow_each_other(table, text, flags, expected):
    assert seats(table(text, **flags)) == expected.split()


def test_one_seat_fills_a_game_for_two():
    assert seats(table_from(ruleset="kuhn", seats="random")) == ["random", "random"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ({"players": 0}, "for 1 to 4 players, not 0"),
        ({"players": -1}, "not -1"),
        ({"players": 10**12}, "not 1000000000000"),
        ({"players": 3, "seats": "a,b"}, "3 players, but 2 seats are named"),
        ({"seats": "a,b,c,d,e"}, "not 5, and the seats are a, b, c, d, e"),
        ({"options": ["goal=0"]}, "from 1 to 1000"),
    ],
)
def test_a_wrong_flag_is_not_blamed_on_the_file(table, flags, message):
    with pytest.raises(SetupError, match=message):
        table("players: 2\nseats: [a, b]\noptions: {goal: 9}", **flags).load()


def test_no_players_is_an_error_without_a_file():
    with pytest.raises(SetupError, match="not 0"):
        table_from(ruleset="kuhn", players=0).load()


@pytest.mark.parametrize(
    "flags", [{"seats": "a,,b"}, {"seats": ""}, {"options": ["goal"]}, {"options": ["=1"]}]
)
def test_a_malformed_flag_is_a_wrong_call(flags):
    with pytest.raises(click.BadParameter):
        table_from(**flags)


def test_paths_are_relative_to_the_file_and_flags_go_over_it(table, write):
    write("club/sets/a.tale", 'card "A" is Boost: speed = 1')
    write("club/fast.tale", "# Run twice as far.\nmodify stride: value * 2")
    write("b.tale", 'card "B" is Boost: speed = 1')
    write("more.tale", "modify stride: value + 1")
    found = table(
        "cards: [sets\\a.tale]\nplugins: fast\ncopies: {A: 3, Oats: 2}\n"
        "options: {goal: 9, muddy: yes}\nseed: 5",
        cards=["b.tale"],
        plugins=["more.tale"],
        options=["goal=11"],
        seed=0,
    )
    game = pickle.loads(pickle.dumps(found)).load()
    assert found.seed == 0
    assert game.options == {"goal": 11, "muddy": True}
    assert game.start().value("stride", 5) == 11
    assert [game.symbols.cards[name].fields["copies"] for name in ("A", "B", "Oats")] == [3, 1, 2]
    assert list_changes(game, found) == [
        "House rule fast: Run twice as far.",
        "House rule more",
        "Option goal = 11 (usually 30)",
        "Option muddy = true (usually false)",
        "Added cards: club/sets/a.tale, b.tale",
        "Copies: A = 3, Oats = 2",
    ]


def test_a_flag_replaces_the_ruleset_and_nothing_is_in_force_by_default(table):
    found = table("seed: 3", ruleset="kuhn")
    game = found.load()
    assert (game.name, found.seed, list_changes(game, found)) == ("kuhn", 3, [])


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("sets: [human]", 2, "did you mean `seats`"),
        ("options:\n  gaol: 3", 3, "did you mean `goal`"),
        ("options:\n  goal: many", 3, "a number from 1 to 1000"),
        ("copies:\n  Oats: 9\n  Rockit: 2", 4, "did you mean `Rocket`"),
        ("copies: {Oats: -1}", 2, "from 0 to 1,000"),
        ("copies: {Oats: 0, Wind: 0}", 2, "with these `copies`, a race needs 8 Boosts"),
        ("players: 0", 2, "not 0"),
        ("players: 3\nseats: [a, b]", 3, "3 players, but 2 seats"),
        ("seats: [a, b, c, d, e]", 2, "not 5"),
        ("seats: a,,b", 2, "a seat is missing"),
        ("seed: lucky", 2, "whole number"),
        ("base:", 2, "needs a name or a path"),
        ("base: talespn", 2, "did you mean `talespin`"),
        ("cards:\n  - rase.tale", 3, "did you mean `race.tale`"),
        ("plugins: [mine.py]", 2, "add --trust"),
        ("plugins: [mine.PY/.]", 2, "add --trust"),
        ("characters:\n  p1: Tortose", 3, "did you mean `Tortoise`"),
        ("characters: [Fox]", 2, "did you mean `Wily Fox`"),
        ("characters: [Oats]", 2, "the choices are: Hare, Tortoise"),
        ("characters:\n  p2: Hare", 3, "no player `p2`"),
        ("characters:\n  p1: [Hare, Émeu]", 3, "another of p1's answers"),
        ("players: 2\ncharacters:\n  - Hare\n  - hare", 5, "p2 cannot have `hare`: p1 has it"),
    ],
)
def test_a_fault_names_its_line(table, text, line, message):
    with pytest.raises(ScriptError) as raised:
        table(text).load()
    assert str(raised.value).startswith(f"club/table.yaml:{line}:")
    assert message in str(raised.value)


def test_an_unknown_bot_is_blamed_on_its_line(table):
    found = table("seats:\n  - human\n  - randon")
    with pytest.raises(ScriptError, match=r"table.yaml:4:.*did you mean `random`"), found.blame():
        make_bot("randon", found.load(), "p2", 0)


def test_an_empty_table_is_refused(write):
    with pytest.raises(ScriptError, match="this table is empty"):
        table_from(table=write("table.yaml", ""))


def test_characters_need_a_set_up_decision(table):
    with pytest.raises(ScriptError, match="p1 chooses nothing in the set-up of kuhn"):
        table("characters: [Hare]", ruleset="kuhn").load()


def test_a_character_with_copies_to_spare_stays_on_offer(table):
    found = table("players: 3\ncopies: {Hare: 2}\ncharacters: {p3: Hare}")
    state = found.load().start(seed=0)
    assert found.narrow(state) is None
    state.choose("pick Hare")
    found.narrow(state)
    assert "pick Hare" not in state.decision.choices
    state.choose("pick Tortoise")
    assert found.narrow(state) == "pick Hare"


def test_a_card_may_be_named_as_a_phone_types_it(table, write):
    write("club/map.tale", 'card "Louie\'s Map" is Boost: speed = 1')
    game = table("cards: map.tale\ncopies: {louie\u2019s map: 4}").load()
    assert game.symbols.cards["Louie's Map"].fields["copies"] == 4


def test_trust_lets_a_table_name_python(table):
    assert table("plugins: [mine.py]", trust=True).setup.plugins == ("club/mine.py",)


def test_a_variant_is_listed_with_what_it_extends(table, write):
    write("short.tale", 'ruleset short extends "club/race.tale"\noption goal = 5')
    write("set.tale", 'card "A" is Boost: speed = 1')
    found = table_from(ruleset="short.tale", base="set.tale")
    assert list_changes(found.load(), found) == [
        "Ruleset: short, which extends race",
        "Card set: set.tale",
    ]


def test_copies_are_compiled_with_the_game_and_not_after_it(write, monkeypatch):
    built, build = [], loader.build
    monkeypatch.setattr(loader, "build", lambda *given: built.append(given) or build(*given))
    write("race.tale", RULESET)
    table = tables.read(write("t.yaml", "ruleset: race.tale\ncopies: {oats: 3}"))
    assert (table.load().symbols.cards["Oats"].fields["copies"], len(built)) == (3, 1)

    write("race.tale", RULESET + "value odd: sped")
    with pytest.raises(ScriptError, match=r"^\S*race\.tale:\d+:12: error: .*`sped`"):
        table.load()


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ('["Stop, Thief", Hare]', ["Stop, Thief", "Hare"]),
        ("""['"Oh", she said', '"Ah"']""", ['"Oh", she said', '"Ah"']),
        ("Stop, Thief", ["Stop", "Thief"]),
        ("""'Hare, "Stop, Thief" '""", ["Hare", "Stop, Thief"]),
    ],
)
def test_an_item_of_a_list_option_may_have_a_comma(table, write, written, expected):
    write("club/liked.tale", 'option liked = ["a"]')
    game = table(f"plugins: [liked.tale]\noptions:\n  liked: {written}").load()
    assert game.options["liked"] == expected


def test_a_rebuilt_game_keeps_its_seats_when_a_declared_seat_decides(table, write):
    write("club/judge.tale", "seat judge")
    game = table("plugins: [judge.tale]\nplayers: 2\noptions: {muddy: yes}").load()
    again = loader.with_options(game, {"goal": 9})
    assert again.players == game.players == ["p1", "p2", "judge"]
    assert again.options == {"goal": 9, "muddy": True}
