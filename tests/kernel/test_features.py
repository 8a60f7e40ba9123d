"""Attachments, tokens, cards set aside and other faces, where scenarios cannot show them."""

import random
from collections import Counter

import pytest

import talespin
from support import ROOT
from support.playing import position
from talespin import text
from talespin.explain import why
from talespin.kernel import api
from talespin.presentation.seat_view import SeatView
from talespin.terminal.board import Board
from talespin.web import scene

PROBES = ROOT / "tests" / "scenarios" / "features" / "probes.tale"
TINY = """
ruleset tiny:
  players 2..2
kind Unit: stays in play
zone field of each seat: public, in play
zone bin: public
phase main:
  ask who:
    pick card in who.field: say "{card}."
card "Knight" is Unit: copies = 0
card "Sword" is Unit: copies = 0
"""
ARMED = """
amend value discard_pile: bin
card "Mimic" is Unit: copies = 0
amend action set_up:
  let first_knight = create named("Knight") into p1.field
  create named("Knight") into p1.field
  let mimic = create named("Mimic") into p1.field
  transform mimic into first_knight
  let sword = create named("Sword") into bin
  attach sword to first_knight
"""


@pytest.fixture
def tiny(write):
    return lambda more: talespin.load(write("tiny.tale", TINY + more))


def features(game):
    return sorted(source.path.rpartition("/")[2] for source in game.program.features)


def test_a_game_has_only_the_features_that_it_uses(tiny):
    assert features(talespin.load()) == []
    assert features(talespin.load("duel")) == ["triggers.tale"]
    assert features(tiny(ARMED)) == ["attachments.tale", "faces.tale"]


def test_a_scripts_own_names_bring_in_no_feature(tiny):
    game = tiny("""
field token: Number
variable host of each card: Card
zone aside of each seat: public
action attach(card: Card): set card.host = first(who.aside where it.token > 0)
value attachments(card: Card): 2
after phase main:
  ask who:
    detach if attachments(first(bin)) > 0: attach first(bin)
forbid detach
""")
    assert (features(game), list(game.warnings)) == ([], [])


def test_a_scripts_own_value_wins_over_one_that_the_kernel_has_gained(write):
    own = write(
        "own.tale", "value discard_pile(who: Seat), shown: 3\nmodify discard_pile: value + 1"
    )
    game = talespin.load(cards=[own])
    state = game.start(0)
    assert state.view("p1")["seats"]["p1"]["values"]["discard_pile"] == 4
    assert (state.value("discard_pile", "p1"), list(game.warnings)) == (4, [])


def test_a_feature_gives_way_to_a_scripts_own_zone_and_variable(tiny):
    own = "variable host of each card: Number\nzone attached of each seat: hidden\n"
    view = tiny(f"{own}{ARMED}  set sword.host = 7\n").start(0).view("p1")["seats"]["p1"]["zones"]
    assert view["attached"] == []
    assert view["built_in_attached"][0]["counters"] == {"built_in_host": "Knight", "host": 7}
    assert ["Sword"] in [card.get("attachments") for card in view["field"]]


def test_namesakes_that_differ_are_separate_choices_and_look_different(tiny):
    game = tiny(ARMED)
    state = game.start(0)
    assert len(state.decision.choices) == 3
    sections = Board(game).sections(SeatView(state, "p2"), everything=True)
    lines = [row.body.plain for each in sections for row in each.rows]
    assert "Knight (with Sword), Knight, Knight (printed as Mimic)" in lines
    [field] = scene.scene(game, SeatView(state, "p2"))["board"]["seats"][1]["parts"]
    drawn = [([x["name"] for x in y.get("attached", ())], y.get("notes")) for y in field["cards"]]
    assert drawn == [(["Sword"], None), ([], None), ([], ["printed as Mimic"])]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ('card "T" is Unit: token = true', "amend value discard_pile"),
        ("after turn: detach first(bin)", "amend value discard_pile"),
        ('card "B" is Unit: back_of = "Knave"', "no card `Knave`"),
        ('card "A" is Unit: back_of = "B"\ncard "B" is Unit: back_of = "A"', "back of the other"),
        (
            'card "A" is Unit: back_of = "Sword"\ncard "B" is Unit: back_of = "Sword"',
            "a back already",
        ),
    ],
)
def test_a_feature_that_cannot_work_is_an_error(tiny, script, message):
    with pytest.raises(talespin.ScriptError, match=message):
        tiny(script + "\n")


def test_tokens_and_backs_have_no_copies_and_say_what_they_are():
    game = talespin.load(cards=[PROBES])
    copies = {card["name"]: card["copies"] for card in text.describe_cards(game)}
    assert [copies[name] for name in ("Deckhand", "Captain", "Cadet")] == [0, 0, 1]
    assert "leaves the game instead of being discarded" in text.card_text(game, "Deckhand")
    assert "create a Deckhand token in your chain" in text.card_text(game, "Mirage")
    assert "Its other side is Captain" in text.card_text(game, "Cadet")
    assert "discarded when its host leaves play" in text.card_text(game, "Padlock")


def test_tokens_and_backs_go_through_a_spreadsheet(run, write):
    sheet = write("all.csv", run("cards", "--cards", PROBES, "--csv").out)
    cards = talespin.load(base=sheet).symbols.cards
    assert (cards["Deckhand"].fields["token"], cards["Captain"].fields["back_of"]) == (
        True,
        "Cadet",
    )


def test_a_column_that_is_named_like_a_features_field_is_still_ignored(write):
    game = talespin.load(
        cards=[write("more.csv", "name,kind,maneuver,token\nChaff,Action,1,yes\n")]
    )
    assert game.symbols.cards["Chaff"].fields["copies"] == 1
    assert "write `token = ...` in the `script` cell" in game.warnings[0].message


def test_rules_tells_of_a_feature_that_is_not_in_use(run):
    assert "action attach(card: Card, to host: Card" in run("rules", "--about", "attach").out


def test_abilities_gained_and_lost_are_shown_and_explained():
    game = talespin.load(cards=[PROBES])
    written = "{phase: play, p1: {hand: [Barter, Evict], chain: [Understudy]}, "
    written += "p2: {chain: [Writer's Block]}}"
    state = position(game, written)
    (card,) = state.view("p2")["seats"]["p1"]["zones"]["chain"]
    assert card["abilities_of"] == ["Understudy", "Writer's Block"]
    assert "Barter has lost its effect" in str(why(game, state, "Barter"))
    assert text.card_text(game, "Amnesia").endswith("Passengers have no abilities.")


def printed_names(state):
    cards = (x for x in api.all_cards(state) if api.Card(state, x).zone)
    return Counter(
        api.Card(state, api.variable(state, api.PRINTED, x) or x).face.name for x in cards
    )


def test_resampling_keeps_the_view_and_the_printed_cards(write):
    many = ("Master of Disguise", "Armor Plating", "Swiss Account", "Stowaway Crate")
    more = write("more.tale", "".join(f'amend card "{name}": copies = 12\n' for name in many))
    storm = [ROOT / "cards" / "storm" / f"{name}.tale" for name in ("attachments", "disguises")]
    game, seen = talespin.load(cards=[*storm, more]), set()
    assert not game.program.secrets.lasting  # or every resample would replay the game
    state, rng = game.start(1), random.Random(1)
    for step in range(150):
        state = game.start(step) if state.over else state
        seat = state.decision.seat
        world, view = state.resample(seat, step), state.view(seat)
        assert (world.view(seat), printed_names(world)) == (view, printed_names(state))
        seen.update(x for x in ("'printed'", "'attachments'", "'aside_with'") if x in str(view))
        state.choose(rng.choice(state.decision.choices))
    assert len(seen) == 3


ARMING = """
from talespin.hooks import Do, hookimpl

@hookimpl
def after_set_up(table):
    return Do({}, table.p1.field[1], table.p1.field[0])
"""
TWO_UNITS = """
amend value discard_pile: bin
amend action set_up:
  create named("Knight") into p1.field
  create named("Sword") into p1.field
"""


def test_a_plugin_brings_in_the_feature_whose_action_it_does(write):
    ruleset = write("tiny.tale", TINY + TWO_UNITS)
    game = talespin.load(ruleset, plugins=[write("arming.py", ARMING.format('"attach"'))])
    (knight,) = game.start(0).view("p1")["seats"]["p1"]["zones"]["field"]
    assert knight["attachments"] == ["Sword"]

    game = talespin.load(ruleset, plugins=[write("oblique.py", ARMING.format('"at" + "tach"'))])
    with pytest.raises(talespin.TalespinError, match="to bring it in, write out"):
        game.start(0)
