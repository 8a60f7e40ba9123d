import json
import shutil
from dataclasses import replace
from pathlib import Path

import pypdf
import pytest

import talespin
from talespin.language.check.bodies import expressions, statements
from talespin.language.check.presentation import faces as checking
from talespin.language.check.presentation.shapes import BUILT_IN
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker
from talespin.loading import files, loader
from talespin.loading.setup import Setup
from talespin.printing import pages
from talespin.printing.faces import back, faces, legend, summary
from talespin.terminal.cards import Cards

CARDS = """
field fuel: Number
kind Gadget is Artifact: fields [fuel]
card "Hero" is Passenger: side = blue, maneuver = 9, range = 1, pilot = -1, keywords = [kid]
card "Villain" is Passenger: side = red, maneuver = 1, lucky = true, damage = 3, draws = 2
card "Pump" is Gadget: maneuver = 2, fuel = 0, min_players = 3
"""


@pytest.fixture(scope="module")
def designs(tmp_path_factory):
    path = tmp_path_factory.mktemp("faces") / "cards.tale"
    path.write_text(CARDS)
    return json.loads(json.dumps(faces(talespin.load(cards=[path]))))


def test_the_sides_differ_in_word_badge_and_pattern(designs):
    blue, red = designs["Hero"], designs["Villain"]
    assert (blue["side"]["label"], red["side"]["label"]) == ("blue", "red")
    assert blue["side"]["path"] != red["side"]["path"]
    assert blue["pattern"] != red["pattern"]


def test_a_passenger_shows_what_it_adds(designs):
    assert designs["Hero"]["stats"] == [["range", "+1"], ["pilot", "-1"]]
    assert designs["Hero"]["kind"] == "Passenger · kid"
    assert designs["Hero"]["edge"]["label"] == "Loop-de-Loop"


def test_many_icons_become_a_number(designs):
    icons = [(icon["meaning"], icon["label"]) for icon in designs["Villain"]["edge"]["icons"]]
    assert icons == [("Lucky Shot", ""), ("Damage", "3"), ("Draw", ""), ("Draw", "")]


def test_a_new_kind_looks_like_its_parent_and_shows_its_own_fields(designs):
    pump = designs["Pump"]
    assert pump["emblem"] == designs["Cargo Winch"]["emblem"]
    assert (pump["kind"], pump["stats"]) == ("Gadget · 3+ players", [["fuel", "0"]])


def test_a_face_in_words(designs):
    assert summary(designs["Villain"]) == "red, 1 Lucky Shot, 3 Damage, 2 Draw"
    assert [each["label"] for each in designs["Villain"]["legend"]] == [
        "Lucky Shot",
        "Damage",
        "Draw",
    ]
    assert designs["Hero"]["legend"] == []


def test_playing_cards():
    cards = faces(talespin.load("hearts"))
    corners = {name: face["corner"] for name, face in cards.items()}
    assert corners["Queen of Spades"]["path"] == BUILT_IN["spade"]
    for rank, text, pips in [("7", "7", 7), ("10", "10", 10), ("Queen", "Q", 0), ("Ace", "A", 1)]:
        corner = corners[f"{rank} of Hearts"]
        assert (corner["text"], len(set(corner["pips"]))) == (text, pips)
    assert cards["Queen of Spades"]["lines"] == [("", "13 points")]
    assert cards["2 of Hearts"]["colour"] != cards["2 of Clubs"]["colour"]


@pytest.mark.parametrize("name", files.shipped("rulesets"))
def test_every_shipped_setting_is_sound(name):
    game, report = talespin.load(name), Report()
    layers = enumerate(game.symbols.layers)
    declared = [each for n, layer in layers for each in checking.declared_in(layer.scripts, n)]
    checker = Checker(game.compiled.typed, report, expressions.check, statements.check_block)
    checking.check(checker, declared)
    assert [*report.diagnostics, *game.looks.warnings] == []
    assert all(game.looks.cards.values())


@pytest.fixture
def loaded(tmp_path):
    def load(script, role="cards", **more):
        path = tmp_path / "mine.tale"
        path.write_text(script)
        return talespin.load(**{role: path}, **more)

    return load


def test_a_plugin_amends_faces(loaded):
    game = loaded(
        """
shape drop: "m50 4c40 52 34 92 0 92s-40-40 0-92z"
face "Baloo": emblem drop, stat range + pilot as "flair", stat card.shipping
amend face Player:
  colour "#102030", emblem star
  hide damage
  icon star for 3 as "Fame" meaning "Win with {cargo_goal|crate|crates}."
amend back: emblem drop
""",
        "plugins",
        options={"cargo_goal": 6},
    )
    baloo, other = faces(game)["Baloo"], faces(game)["Don Karnage"]
    assert baloo["emblem"] == back(game)["emblem"] != other["emblem"] == BUILT_IN["star"]
    assert (baloo["colour"], back(game)["colour"]) == ("#102030", "#16304d")
    assert summary(baloo) == "blue, flair 5, shipping 2, 9 Loop-de-Loop, 3 Fame"
    assert "Win with 6 crates." in [each["meaning"] for each in legend(game)]
    assert pages.print_cards(game, Setup(), {"Baloo": 1}, backs=True).warnings == []


@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_terminal_names_the_icons_of_a_card_with_no_edge(loaded, count):
    script = 'kind Charm\ncard "Locket" is Charm: copies = 0\n'
    game = loaded(f'{script}face Charm: icon star for {count} as "Fame"\n', "plugins")
    assert summary(faces(game)["Locket"]) == f"{count} Fame"
    assert Cards(game).facts({"name": "Locket"}) == ["Charm", f"{count} Fame"]


def test_a_kind_with_no_face_shows_its_fields(loaded):
    script = files.read_source(files.shipped("rulesets")["kuhn"] / "ruleset.tale").text
    script = script.replace("ruleset kuhn", "ruleset mine") + (
        "field suit: Text\nfield wild: Flag\nkind Odd: fields [rank, suit, wild]\n"
        'card "Joker" is Odd: rank = 0, suit = "spades", wild = true, copies = 0\n'
    )
    joker = faces(loaded(script, "ruleset"))["Joker"]
    assert (joker["kind"], joker["stats"]) == ("Odd · wild", [("rank", "0")])
    assert (joker["emblem"], joker["lines"]) == (BUILT_IN["spade"], [("Suit:", " spades")])


def test_scripts_with_no_faces_borrow_them_as_far_as_their_names_go():
    game = talespin.load()
    gone = ("faces.tale", "board.tale", "maneuvers.tale")
    parts = [
        replace(part, sources=tuple(x for x in part.sources if not x.path.endswith(gone)))
        for part in game.parts
    ]
    now, then = faces(game)["Baloo"], faces(loader.rebuild(parts, 2, {}))["Baloo"]
    assert then == {**now, "edge": {**now["edge"], "label": "Maneuver"}}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("face Cargoo: signed", "there is no kind `Cargoo`; did you mean `Cargo`"),
        ('face "Balu": signed', "there is no card `Balu`"),
        ('face Cargo: color "#000000"', "no setting `color`; did you mean `colour`"),
        ("face Cargo: colour red", 'write a colour as `"#RRGGBB"`'),
        ("face Cargo: colour #123456", 'write `colour "#RRGGBB"`'),
        ("face Cargo: emblem star pattern rays", "a comma before the next setting"),
        ("face Cargo: emblem crat", "did you mean `crate`"),
        ("face Cargo: icon star", "write `icon SHAPE [for COUNT] as TEXT [meaning TEXT]`"),
        ("face Cargo: signed 1", "write `signed`"),
        ("face Cargo: edge side", "must be a number"),
        ("face Cargo: stat 3", "this stat needs a label"),
        ("face Cargo: hide damag", "did you mean `damage`"),
        ("back: edge 1", "the back has no setting `edge`"),
        ("back: emblem star if lucky", "every card has the same back"),
        ('shape x: "M 1 2 L 3"', "`L` takes its numbers 2 at a time, and has 1"),
        ('shape x: "M 1 2 <b>"', "there is no command `<`"),
        ('shape x: "M 1 2 L - 3 4"', "is not a list of numbers"),
    ],
)
def test_a_fault_is_reported_on_its_line(loaded, line, message):
    with pytest.raises(talespin.ScriptError) as raised:
        loaded(f"\n{line}\n")
    [fault] = raised.value.diagnostics
    assert (fault.line, message in fault.message) == (2, True), fault


def test_a_setting_that_cannot_be_worked_out_is_a_warning(loaded):
    game = loaded('face "Baloo": stat 1 / (range - 2) as "odd"\n')
    [warning] = game.warnings
    assert (warning.line, "`Baloo` is drawn without this" in warning.message) == (1, True)
    assert len(faces(game)["Baloo"]["stats"]) == 3


def test_a_villain_with_no_rule_of_its_own_says_what_it_is_for(designs):
    [(lead, rest)] = designs["Shere Khan"]["lines"]
    assert (lead, "opponent in the solitaire game" in rest) == ("Villain:", True)


@pytest.mark.parametrize(
    ("face", "warning"),
    [
        ("face Thing: corner 1, pips 14", "from 0 to 13 pips"),
        ("face Thing: pips 3", "`pips` is only for a card with `corner`"),
        ("face Thing: edge 123456789", "no room for its edge's number"),
        ("face Thing: edge 1" + "".join(f', icon star as "{n}"' for n in range(9)), "of icons"),
        ("face Thing: signed" + "".join(f', badge star as "{n}"' for n in range(9)), "of badges"),
    ],
)
def test_what_a_face_cannot_show_is_warned_of(print_tiny, face, warning):
    assert warning in print_tiny(f'card "A" is Thing: weight = 1\n{face}').err


def test_text_and_flavour_can_be_hidden(print_tiny):
    print_tiny('card "A" is Thing: text = "x", flavour = "y"\nface "A": hide text, hide flavour')
    assert pypdf.PdfReader("cards.pdf").pages[0].extract_text().split() == ["A", "THING"]


@pytest.mark.parametrize(
    ("short", "long"),
    [
        ("M10 50a40 40 0 1180 0z", "M 10 50 A 40 40 0 1 1 90 50 Z"),
        ("M1e1+10L9E1 900e-1.5 90z", "M 10 10 L 90 90 0.5 90 Z"),
        ("M10 10H90V50zl0 80h40z", "M 10 10 H 90 V 50 Z M 10 10 L 10 90 50 90 Z"),
    ],
)
def test_a_shape_may_be_abbreviated_as_drawing_programs_do(print_tiny, short, long):
    drawn = []
    for path in (short, long):
        cards = f'shape s: "{path}"\nface Thing: emblem s\ncard "A" is Thing: weight = 1'
        assert print_tiny(cards, "--png", ".", "--dpi", "72").err == ""
        drawn.append(Path("A.png").read_bytes())
    assert drawn[0] == drawn[1]


def test_a_copy_that_keeps_its_board_borrows_faces_and_their_shapes(tmp_path):
    standard = files.shipped("rulesets")["standard"]
    shutil.copytree(standard, tmp_path / "mine", ignore=shutil.ignore_patterns("faces.tale"))
    assert "plane" in talespin.load(tmp_path / "mine").looks.shapes
