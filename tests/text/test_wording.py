import re
from pathlib import Path

import pytest

import talespin
from talespin import text
from talespin.kernel.types import FLAG, NUMBER
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check.bodies.verbs import VERBS
from talespin.language.check.symbols import Layered
from talespin.language.syntax import nodes
from talespin.text import context, english, patterns, phrase_checks, phrases, rules, statements
from talespin.text.terms import Term

TESTS = Path(__file__).parent.parent
SAMPLES = Path(__file__).with_name("wording.tale")
EXPECTED = {
    part.split('"')[1]: "\n".join(re.findall(r"(?m)^#> (.*)", part))
    for part in re.split(r'(?m)^(?=card ")', SAMPLES.read_text(encoding="utf-8"))[1:]
}
UNFINISHED = re.compile(r"[\x00-\x09{}]|  | [,.]|\.\.")


@pytest.fixture(scope="module")
def game():
    return talespin.load(base=TESTS / "conformance" / "cards.tale", cards=[SAMPLES])


@pytest.fixture(scope="module", params=["standard", "solitaire", "duel", "hearts"])
def shipped(request):
    return talespin.load(request.param)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_card_reads_as_its_comments_say(game, name):
    assert text.card_text(game, name) == EXPECTED[name]


OPPOSITES = {
    builtins.EQUAL: builtins.NOT_EQUAL,
    builtins.AND: builtins.OR,
    builtins.IN: builtins.NOT_IN,
    builtins.JOIN: builtins.WITHOUT,
}
OPPOSITES |= {other: one for one, other in OPPOSITES.items()}
OPPOSITES |= {
    builtins.ON_NUMBERS[one]: builtins.ON_NUMBERS[other]
    for one, other in {"<": ">=", ">": "<=", "<=": "<", ">=": ">", "+": "-", "-": "+"}.items()
}


def negated(test):
    return typed.Call(test.syntax, FLAG, builtins.NOT, [test])


def mutations(node):
    if isinstance(node, typed.Constant) and node.type == NUMBER:
        yield "data", node.data + 1
    if isinstance(node, typed.Call) and node.symbol in OPPOSITES:
        yield "symbol", OPPOSITES[node.symbol]
    if isinstance(node, typed.Call) and node.symbol is builtins.NOT:
        yield "arguments", [negated(node.arguments[0])]
    if isinstance(node, typed.PerItem) and node.type == FLAG:
        yield "body", negated(node.body)
    if condition := getattr(node, "condition", None):
        yield "condition", negated(condition)
    for part in ("once", "otherwise"):
        if getattr(node, part, None) and not isinstance(node, typed.Conditional):
            yield part, ()


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != "Override"])
def test_no_change_to_a_script_leaves_its_text_the_same(game, name, monkeypatch):
    lines = game.compiled.typed.cards[name]
    # The sum that a `+=` stands for is in the typed tree, but not in the script.
    sets = [x for x in patterns.walk_written(*lines) if isinstance(x, typed.Set)]
    unwritten = [each.value for each in sets if each.syntax.operator != "="]
    for node in [each for each in patterns.walk_written(*lines) if each not in unwritten]:
        for attribute, changed in mutations(node):
            with monkeypatch.context() as patch:
                patch.setattr(node, attribute, changed)
                assert text.card_text(game, name) != EXPECTED[name], (node.position, attribute)


def test_the_samples_use_every_form_of_the_language(game):
    used = list(trees.walk(line for name in EXPECTED for line in game.compiled.typed.cards[name]))
    assert {*typed.Statement.__args__, *typed.Expression.__args__} <= {type(x) for x in used}
    forms = {*nodes.Statement.__args__, *nodes.Expression.__args__}
    assert forms <= {type(node.syntax) for node in used}
    called = {node.symbol for node in used if isinstance(node, typed.Call)}
    assert set(builtins.FUNCTIONS.values()) <= called
    assert set(VERBS) - {"say", "warn", "kernel"} <= {
        x.verb for x in used if isinstance(x, typed.VerbCall)
    }


def test_shipped_phrases_are_sound_and_leave_no_text_unfinished(shipped):
    assert text.check_phrases(shipped) == []
    built_in = [Layered(each, 0) for each in phrases.kernel_phrases()]
    assert phrase_checks.faults(shipped.symbols, built_in) == []
    assert not [card for card in text.describe_cards(shipped) if UNFINISHED.search(card["text"])]


def test_even_a_rulesets_own_actions_and_rules_can_be_worded(shipped):
    game, worded = shipped.compiled.typed, []
    outer = context.Context(
        game.symbols, phrases.Phrasebook(game.symbols, game.symbols.phrases), game
    )
    for action in game.actions.values():
        given = {x: Term(f"the {x.name}") for x in (action.cause, *action.parameters.values())}
        for version in (each for each in action.versions if each.layer):
            steps = statements.steps(outer.child(given), version.statements)
            worded.append(statements.sentences(steps))
    for rule in game.rules:
        worded += rules.rule(outer, rule)
    assert len(worded) > 5
    assert not [each for each in worded if UNFINISHED.search(each)]


def test_nine_in_ten_of_the_shipped_cards_with_abilities_use_generated_text():
    cards = [card for card in talespin.load().symbols.cards.values() if card.lines]
    assert sum(not card.fields["text"] for card in cards) >= 0.9 * len(cards)


def test_a_card_is_described_by_the_fields_of_its_kind(game):
    described = {card["name"]: card for card in text.describe_cards(game)}
    assert described["Port 2"] == {
        "name": "Port 2",
        "kind": "Location",
        "copies": 1,
        "text": "Bonus: Draw 1 card.",
        "flavour": None,
        "image": None,
        "number": 2,
        "receiving": 2,
    }
    assert described["Scout"]["keywords"] == []
    assert described["Scout"]["lucky"] is False


def test_an_unknown_card_is_refused(game):
    with pytest.raises(talespin.TalespinError, match="did you mean `Scout`"):
        text.card_text(game, "Scoot")


@pytest.mark.parametrize("verb", ["draw", "fly", "pass", "go", "lose", "die", "have", "be", "can"])
def test_a_verb_is_conjugated_and_back(verb):
    assert english.plain_form(english.third_person(verb)) == verb


def test_ordinals_and_articles():
    assert [english.ordinal(n) for n in (2, 11, 21, 40)] == ["second", "11th", "21st", "40th"]
    assert [english.indefinite(n) for n in ("8", "unit", "Ace")] == ["an 8", "a unit", "an Ace"]
