"""The warnings about secrets that are given away, and that their advice works in play."""

import json
import re
from pathlib import Path

import pytest

import talespin
from talespin.language.check import checker

SCRIPTS = Path(__file__).parent / "leaks"


@pytest.mark.parametrize("path", sorted(SCRIPTS.glob("*.tale")), ids=lambda path: path.stem)
def test_exactly_the_marked_lines_are_warned_of(path):
    text = path.read_text(encoding="utf-8")
    game = talespin.load(path) if "\nruleset " in text else talespin.load(cards=[path])
    assert [(Path(each.path).name, each.line, each.code) for each in game.warnings] == [
        (path.name, number, code)
        for number, line in enumerate(text.split("\n"), 1)
        for code in re.findall(r"  # ([a-z-]+)$", line)
    ]


def test_a_warning_names_the_secret_and_the_line_that_reads_it(write):
    script = write(
        "spy.tale",
        'value next_card: first(deck)\ncard "Spy" is Action:\n  maneuver = 1\n'
        "  requires next_card is Cargo\n  play: draw 1\n",
    )
    (warning,) = talespin.load(cards=[script]).warnings
    assert (warning.line, warning.severity) == (4, "warning")
    assert "depends on an unseen card in `deck` (line 1)" in warning.message


# A game in which p2 holds one unseen card and one packed one, and has bid by their size.
GAME = """ruleset table:
  players 2
field size: Number
ability play
kind Plain: fields [size], abilities [play], stays in play
zone deck: ordered, hidden
zone hand of each seat: seen by owner
zone hold of each seat: ordered, public
zone area: public
variable bid of each seat: Number, seen by owner
variable told: Number
card "Small" is Plain: size = 1, copies = 2
card "Large" is Plain: size = 2, copies = 2
value is_large: any(p2.hand, it.size == 2)
action open(card: Card): flip card
amend action set_up:
  move first(box where it.name == "Trick") to area
  for card in box: quietly move card to deck
  shuffle deck
  quietly move first(deck) to p2.hand
  quietly move first(deck) to p2.hold facing down
  set p2.bid = sum(p2.hand.size)
phase main:
  ask p1:
    play card in area where can(play, it) and meets_requirements(it): run play of card
    open card in p2.hold: open card
    done: win p1
card "Trick" is Plain:
"""
SEIZE = "      seize card in p2.hand where it.size == 2: move card to you.hand\n"
PLAY = "  play: nothing\n"
MUG = "action mug:\n  {} is_large\n  set told = 1\n"
# A script that leaks, words from its warning, the script with that advice taken, and p1's choices
# up to the point where the first one leaks.
ADVICE = {
    "optionally": (
        f"  play:\n    ask you:\n{SEIZE}",
        "add `, optionally`",
        f"  play:\n    ask you, optionally:\n{SEIZE}",
        [],
    ),
    "else": (
        f"  play:\n    look at p2.hand\n    ask you:\n{SEIZE}",
        "or an `else:`",
        f"  play:\n    ask you:\n{SEIZE}    else: nothing\n",
        [],
    ),
    "requires": (
        f"  requires is_large\n{PLAY}",
        "test it with `if` inside the ability",
        "  play:\n    if is_large: set told = 1\n",
        [],
    ),
    "skip when": (
        "  play: mug\n" + MUG.format("needs"),
        "`skip when` in place of `needs`",
        "  play: mug\n" + MUG.format("skip when not"),
        [],
    ),
    "call inside an if": (
        "  play: mug\n" + MUG.format("needs"),
        "make the call inside an `if`",
        "  play:\n    if is_large: mug\n" + MUG.format("needs"),
        [],
    ),
    "arm": (
        "  play:\n    ask you, optionally:\n      beat n in 1..p2.bid: set told = n\n",
        "test it with `if` inside the choice's block",
        "  play:\n    ask you:\n      beat n in 1..2:\n        if n <= p2.bid: set told = n\n",
        ["play Trick"],
    ),
    "offer": (
        f"{PLAY}offer in phase main:\n{SEIZE}",
        "offer a plain choice",
        f"{PLAY}offer in phase main:\n  frisk:\n    ask who:\n{SEIZE}",
        [],
    ),
    "forbid, face up": (
        f"{PLAY}forbid open if card.size == 2\n",
        "test `card.faceup` first",
        f"{PLAY}forbid open if card.faceup and card.size == 2\n",
        [],
    ),
    "forbid, instead": (
        f"{PLAY}forbid open if card.size == 2\n",
        "stop its action with `instead of`",
        f"{PLAY}instead of open if card.size == 2: nothing\n",
        [],
    ),
    "condition": (
        "  play:\n    if is_large:\n      may: set told = 1\n",
        "ask anyway and test it afterwards",
        "  play:\n    may:\n      if is_large: set told = 1\n",
        ["play Trick"],
    ),
    "shown": (
        f"{PLAY}value purse, shown: 10 - p2.bid\n",
        "copy the secret into a public variable when it is revealed",
        "  play: set told = p2.bid\nvalue purse, shown: 10 - told\n",
        [],
    ),
}


# Rules that leak nothing until a card hands them a secret. Each card is alone in its file.
RULES = """  play: nothing
variable chosen: Card
variable weighed: Number, hidden
value limit: 1
value heap, shown: sum(area.size)
value target: first(area)
action note(card: Card): nothing
after note if card.size == 2:
  may: nothing
action boast:
  ask who, optionally:
    boast if any(active.hand, it.size == 2): nothing
phase late:
  boast by active
  ask who, optionally:
    up_to n in 1..limit + weighed: nothing
    aim if chosen.size == 2 or target.size == 2: nothing
"""


@pytest.mark.parametrize(
    "line",
    [
        "modify limit: first(deck).size",
        "modify target: first(deck)",
        "forbid open if card.size == 2",
        "play:\n    let n = p2.bid\n    until end of turn:\n      modify limit: n",
        "play: set chosen = first(deck)",
        "play: set weighed = first(deck).size",
        "play: note first(deck)",
        "play: boast by p2",
        "play: move first(deck) to area facing down",
        "play:\n    flip this facing down\n    shuffle area",
        "play:\n    ask you, optionally:\n      beat n in 1..p2.bid: nothing",
    ],
)
def test_trusting_a_ruleset_loses_no_warning_that_a_card_causes_in_it(line, write):
    rules = write("rules.tale", GAME + RULES)
    card = write("card.tale", f'card "New" is Plain:\n  {line}\n')
    game = talespin.load(rules, cards=[card]).compiled.typed
    assert checker.all_warnings(game, [], (str(rules),)) == checker.all_warnings(game, []) != []


def test_those_rules_leak_nothing_alone(write):
    game = talespin.load(write("rules.tale", GAME + RULES))
    assert not checker.all_warnings(game.compiled.typed, [])


def views(game, choices):
    """What p1 sees when p2's cards are small, and when they are large."""
    for name in ("Small", "Large"):
        state = game.start(0, outcomes=talespin.Outcomes(shuffles=[[name, name]]))
        for choice in choices:
            state.choose(choice)
        yield state.view("p1")


@pytest.mark.parametrize("case", ADVICE)
def test_the_leak_is_real_and_the_advice_ends_it(case, write):
    leaky, advice, safe, choices = ADVICE[case]
    game = talespin.load(write("leaky.tale", GAME + leaky))
    (warning,) = game.warnings
    small, large = views(game, choices)
    assert advice in warning.message
    assert small != large

    game = talespin.load(write("safe.tale", GAME + safe))
    small, large = views(game, choices)
    assert not game.warnings
    assert small == large


@pytest.mark.parametrize(
    "question",
    [
        "ask you, optionally:\n      take if is_large: nothing",
        'let card = first(p2.hand)\n    may "Take {card.name}?": nothing',
        "if is_large:\n      may: nothing",
    ],
    ids=["arm", "prompt", "condition"],
)
def test_after_a_look_the_question_uses_only_what_the_seat_has_seen(question, write):
    (warning,) = talespin.load(write("a.tale", f"{GAME}  play:\n    {question}\n")).warnings
    assert "`look at`" in warning.message
    game = talespin.load(write("b.tale", f"{GAME}  play:\n    look at p2.hand\n    {question}\n"))
    assert not game.warnings
    assert len({str(view) for view in views(game, [])}) == 1
    hands = [view["seats"]["p2"]["zones"]["hand"] for view in views(game, ["play Trick"])]
    assert [card["name"] for (card,) in hands] == ["Small", "Large"]


def test_a_shown_value_of_unseen_faces_is_wrong_until_it_reads_only_face_up_cards(write):
    def weights(game, choices):
        return [view["values"]["weight"] for view in views(game, choices)]

    game = talespin.load(write("a.tale", f"{GAME}{PLAY}value weight, shown: sum(p2.hold.size)\n"))
    (warning,) = game.warnings
    assert "is shown a wrong result" in warning.message
    assert (weights(game, []), game.start(0).value("weight") > 0) == ([0, 0], True)

    face_up = "value weight, shown: sum(p2.hold where it.faceup, it.size)\n"
    game = talespin.load(write("b.tale", GAME + PLAY + face_up))
    assert not game.warnings
    assert weights(game, ["open p2.hold.1"]) == [1, 2]


def test_values_that_multiply_without_end_stop_the_search_with_a_warning(write):
    values = [
        f"value v{n}(x: Number) -> Number: v{n + 1}(x + 1) + v{n + 1}(x * 2)" for n in range(30)
    ]
    script = "\n".join([*values, "value v30(x: Number): x", "value all, shown: v0(1)\n"])
    (warning,) = talespin.load(write("a.tale", GAME + PLAY + script)).warnings
    assert warning.code == "limit"


def test_a_recursive_value_that_is_used_often_still_shows_its_leaks(write):
    script = """value heaviest(cards: [Card]) -> Number:
  let rest = all_but_first(cards)
  if any(cards) then max(first(cards).size + heaviest(all_but_first(rest)), heaviest(rest)) else 0
action weigh:
"""
    uses = (f"if heaviest(first(who.hand, {n})) > 1: nothing" for n in range(400))
    script += "".join(f"  {use}\n" for use in uses)
    script += "  ask who, optionally:\n    own if heaviest(who.hand) > 1: nothing\n"
    script += "    spy if heaviest(deck) > 1: nothing\n"
    text = f"{GAME}  play: weigh\n{script}"
    (warning,) = talespin.load(write("a.tale", text)).warnings
    assert (warning.code, warning.line) == ("offer-leak", text.count("\n"))


def test_check_reports_the_code_and_succeeds(run, write):
    ran = run("check", "--json", write("a.tale", f"{GAME}  requires is_large\n{PLAY}"))
    assert (ran.status, [each["code"] for each in json.loads(ran.out)]) == (0, ["offer-leak"])
