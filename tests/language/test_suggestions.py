"""A line in plain English gets a line that works in its place, and a slip gets a fix."""

import functools
import textwrap

import pytest

import talespin
from talespin.errors import ScriptError, Source
from talespin.loading import loader
from talespin.loading.game import Part

PLACES = {
    "play": ("standard", 'card "X" is Action:\n  maneuver = 1\n  play: '),
    "cost": ("standard", 'card "X" is Action:\n  maneuver = 1\n  play: ship\n  cost: '),
    "reward": ("standard", 'card "X" is Pilot:\n  maneuver = 1, side = red\n  reward: '),
    "roll": ("standard", 'card "X" is Passenger:\n  maneuver = 1, side = red\n  roll 6:\n    '),
    "rule": ("standard", 'card "X" is Artifact:\n  maneuver = 1\n  after pack: may: '),
    "duel": ("duel", 'card "X" is Spell:\n  price = 1\n  play: '),
    "market": ("market", 'card "X" is Action:\n  price = 1\n  play: '),
}
PICK = "ask you: pick rival in opponents:"

# The place, the attempt, and the lines that may replace it.
FIXED = [
    ("play", "steal 1", "ask you: steal card in opponents.hold: steal card"),
    ("play", "steal a cargo", "ask you: steal card in opponents.hold: steal card"),
    ("reward", "steal a cargo", "ask you: steal card in defender.hold: steal card"),
    ("reward", "defender discards 2", "discard 2 by defender"),
    ("play", "defender discards 2", f"{PICK} discard 2 by rival"),
    ("play", "discard 2 by opponent", f"{PICK} discard 2 by rival"),
    ("play", "Draw two cards.", "draw 2"),
    ("cost", "discard", "discard 1"),
    ("rule", "who draws 1", "draw 1 for who"),
    ("rule", "each opponent discards a card", "for rival in opponents: discard 1 by rival"),
    ("play", "all players draw 2", "for seat in players: draw 2 for seat"),
    ("roll", "everyone draws 1", "for seat in players: draw 1 for seat"),
    ("play", "opponent must discard two cards", f"{PICK} discard 2 by rival"),
    ("roll", "wreck an opponent's cargo", f"{PICK} ask you: wreck card in rival.hold: wreck card"),
    ("roll", "opponent flies 2", f"{PICK} fly 2 by rival"),
    ("roll", "take an extra turn", "extra_turn"),
    ("play", "opponent skips their next turn", f"{PICK} skip_turn for rival"),
    (
        "reward",
        "take a random card from defender's hand",
        "let card = random defender.hand move card to you.hand",
    ),
    ("play", "look at opponent's hand", f"{PICK} look at rival.hand"),
    ("play", "look at the top 3 cards of the deck", "look at first(deck, 3)"),
    ("play", "search the deck for a passenger", "search deck where it is Passenger"),
    ("play", "put the top card of the deck into your hand", "move first(deck) to you.hand"),
    (
        "play",
        "return a card from the discard pile to your hand",
        "ask you: move card in discards: move card to you.hand",
    ),
    ("cost", "reveal a card from your hand", "ask you: reveal card in you.hand: reveal card"),
    ("play", "shuffle the deck", "shuffle deck"),
    ("play", "give a card to another player", f"{PICK} give 1 to rival"),
    ("play", "gain 2 pilot", "until end of turn: modify pilot if who == you: value + 2"),
    ("roll", "+1 range", "until end of turn: modify range if who == you: value + 1"),
    ("play", "may steal a cargo", "may: ask you: steal card in opponents.hold: steal card"),
    ("roll", "wreck your cargo", "ask you: wreck card in you.hold: wreck card"),
    ("roll", "opponent gives you a card", f"{PICK} give 1 to you by rival"),
    ("play", "return this to your hand", "move this to you.hand"),
    (
        "play",
        "put a card from your hand on top of the deck",
        "ask you: move card in you.hand: move card to deck at top",
    ),
    ("reward", "put this into defender's hand", "move this to defender.hand"),
    ("play", "put the top card of the deck in your hand", "move first(deck) to you.hand"),
    ("play", "ship 2", "repeat 2: ship"),
    ("play", "open a cargo", "open 1"),
    ("duel", "gain 3 life", "set you.life += 3"),
    ("duel", "opponent loses 2 life", f"{PICK} set rival.life -= 2"),
    ("market", "trash 2 cards", "ask you: trash 2 cards in you.hand: trash cards"),
    ("market", "draws two", "draw 2"),
]
# The example says less than the attempt, or something else, so it is shown but is no fix.
NEAR = [
    ("roll", "fly to location 5", "fly 5"),
    ("play", "discard a passenger", "discard 1"),
    ("cost", "discard your hand", "discard 1"),
    ("play", "steal a passenger", "ask you: steal card in opponents.hold: steal card"),
    ("play", "draw 1 from opponent", f"{PICK} draw 1 for rival"),
    ("play", "draw 2 and discard 1", "draw 2"),
    ("play", "draw 1 for each passenger", "draw count(you.hand where it is Passenger)"),
    ("play", "start a dogfight", f"{PICK} dogfight rival"),
    ("reward", "steal from defender's hand", "ask you: steal card in defender.hold: steal card"),
    ("play", "don't draw", "until end of turn: instead of draw if who == you: nothing"),
    ("play", "win the game", "win you"),
]
SLIPS = [
    ("drwa 2  # two", "draw 2  # two"),
    ("draw 2 cards  # two", "draw 2  # two"),
    ("draw count(you.hnad)", "draw count(you.hand)"),
    ("draw cuont(you.hand)", "draw count(you.hand)"),
    ("draw two", "draw 2"),
    ('if true && false: say "a  b"', 'if true and false: say "a  b"'),
    ("if you.position = 1 then draw 1", "if you.position == 1: draw 1"),
    ("draw 1 // one", "draw 1 # one"),
    ("until end of turn: modify rnage: value + 1", "until end of turn: modify range: value + 1"),
]

base = functools.cache(talespin.load)


def faults(place, lines):
    ruleset, head = PLACES[place]
    return faults_of(ruleset, head + lines)


def faults_of(ruleset, script):
    return faults_in(ruleset, Source("mine.tale", script))


def faults_in(ruleset, *sources):
    part = Part("mine", "cards", sources)
    try:
        return loader.rebuild([*base(ruleset).parts, part], None, {}).compiled.warnings
    except ScriptError as error:
        return error.diagnostics


def errors(found):
    return [str(each) for each in found if each.severity == "error"]


def applied(script, fix):
    lines = script.split("\n")
    before, rest = lines[fix.line - 1][: fix.column - 1], lines[fix.line - 1][fix.column - 1 :]
    assert rest.startswith(fix.old)
    lines[fix.line - 1] = before + fix.new + rest.removeprefix(fix.old)
    return "\n".join(lines)


def example(fault):
    return textwrap.dedent("\n".join(note for note in fault.notes if note.startswith(" ")))


def faults_of_each(ruleset, scripts):
    """The faults of each of several cards, from one compilation."""
    sources = [Source(f"{n}.tale", x.replace('"X"', f'"X{n}"')) for n, x in enumerate(scripts)]
    found = faults_in(ruleset, *sources)
    assert {each.path for each in found} <= {source.path for source in sources}
    return [[each for each in found if each.path == source.path] for source in sources]


@pytest.mark.parametrize("place", PLACES)
def test_an_attempt_gets_a_fix_that_compiles_in_its_place(place):
    ruleset, head = PLACES[place]
    cases = {head + attempt: expected for at, attempt, expected in FIXED if at == place}
    fixed = []
    for script, (fault,) in zip(cases, faults_of_each(ruleset, cases), strict=True):
        (fix,) = fault.fixes
        assert example(fault).split() == fix.new.split() == cases[script].split(), script
        fixed.append(applied(script, fix))
    assert [errors(each) for each in faults_of_each(ruleset, fixed)] == [[]] * len(cases)


@pytest.mark.parametrize(("place", "attempt", "expected"), NEAR)
def test_an_example_that_means_something_else_is_no_fix(place, attempt, expected):
    (fault,) = faults(place, attempt)
    assert (example(fault).split(), fault.fixes) == (expected.split(), ())
    assert errors(faults(place, "\n" + textwrap.indent(example(fault), "    "))) == []


def test_an_unknown_verb_gets_the_verbs_that_the_game_uses():
    (fault,) = faults("play", "destroy a cargo")
    assert "`wreck`" in fault.notes[-1]
    (fault,) = faults("duel", "deal 2 damage to a creature")
    assert "`hurt`" in fault.notes[-1] and not fault.fixes


def test_a_seat_that_cannot_be_named_here_is_explained():
    (fault,) = faults("play", "defender discards 2")
    assert "write `play when`" in fault.notes[0]


def test_nothing_is_suggested_where_no_statement_can_stand():
    (fault,) = faults_of("standard", 'card "X" is Action:\n  maneuver = 1\n  move this to discards')
    assert (fault.notes, fault.fixes) == ((), ())


@pytest.mark.parametrize(("slip", "meant"), SLIPS)
def test_a_slip_is_fixed(slip, meant):
    head = PLACES["roll"][1]
    assert applied(head + slip, faults("roll", slip)[0].fixes[0]) == head + meant


def test_no_fix_drops_what_was_written():
    for line in ("draw count(you.hand), fly 2", "draw 1.5"):
        assert [each.fixes for each in faults("play", line)] == [()]


def test_a_negative_count_is_warned_of_and_still_loads():
    calls = ["draw -1", "fly -2", "twice -1", "relocate -1", "turn_dial -1", "draw 2 - 1"]
    own = "\naction twice(n: Number): draw n\naction turn_dial(n: Number): set die += n"
    found = faults("roll", "\n    ".join(calls) + own)
    assert [(each.severity, calls[each.line - 4]) for each in found] == [
        ("warning", call) for call in calls[:3]
    ]
