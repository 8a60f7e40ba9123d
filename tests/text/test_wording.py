import dataclasses
import re
from pathlib import Path

import pytest

import talespin
from talespin import text
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.verbs import VERBS
from talespin.language.syntax import nodes
from talespin.text import checks, context, english, functions, phrases, rules, statements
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


def parts(node):
    if isinstance(node, list | tuple) and not hasattr(node, "source"):
        for each in node:
            yield from parts(each)
    elif dataclasses.is_dataclass(node) and not context.is_narration(node):
        yield node
        yield from parts([value for name, value in vars(node).items() if name != "position"])


def mutations(node):
    opposites = {"==": "!=", "!=": "==", "<": ">=", ">": "<=", "<=": "<", ">=": ">", "+": "-"}
    opposites |= {"-": "+", "and": "or", "or": "and", "in": "not in", "not in": "in"}
    if isinstance(node, nodes.Number):
        yield "value", node.value + 1
    if isinstance(node, nodes.Binary) and node.operator in opposites:
        yield "operator", opposites[node.operator]
    if isinstance(node, nodes.IsKind):
        yield "negated", not node.negated
    if condition := getattr(node, "condition", None):
        yield "condition", nodes.Unary(node.position, "not", condition)
    for part in ("once", "otherwise"):
        if getattr(node, part, None) and not isinstance(node, nodes.Conditional):
            yield part, ()


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != "Override"])
def test_no_change_to_a_script_leaves_its_text_the_same(game, name, monkeypatch):
    for node in list(parts([line.node for line in game.symbols.cards[name].lines])):
        for attribute, changed in mutations(node):
            with monkeypatch.context() as patch:
                patch.setattr(node, attribute, changed)
                assert text.card_text(game, name) != EXPECTED[name], (node.position, attribute)


def test_the_samples_use_every_form_of_the_language(game):
    used = list(parts([line.node for name in EXPECTED for line in game.symbols.cards[name].lines]))
    forms = {*nodes.Statement.__args__, *nodes.Expression.__args__}
    assert forms <= {type(node) for node in used}
    assert set(FUNCTIONS) <= set(functions.WORDINGS)
    assert set(FUNCTIONS) <= {node.function.text for node in used if isinstance(node, nodes.Apply)}
    verbs = {node.verb.text for node in used if isinstance(node, nodes.Call)}
    assert set(VERBS) - {"say", "kernel"} <= verbs


def test_shipped_phrases_are_sound_and_leave_no_text_unfinished(shipped):
    assert text.check_phrases(shipped) == []
    assert checks.faults(shipped.symbols, [(each, 0) for each in phrases.kernel_phrases()]) == []
    assert not [card for card in text.describe_cards(shipped) if UNFINISHED.search(card["text"])]


def test_even_a_rulesets_own_actions_and_rules_can_be_worded(shipped):
    symbols = shipped.symbols
    book, worded = phrases.Phrasebook(symbols), []
    for action in (*symbols.actions, *symbols.phases):
        given = {each.name: Term(f"the {each.name}", each.type) for each in action.parameters}
        for version in (each for each in action.bodies if each.layer):
            scope = context.Context(symbols, book, version.layer).child(**given)
            worded.append(statements.sentences(statements.steps(scope, version.node.body)))
    for rule in symbols.rules:
        worded += rules.rule(context.Context(symbols, book, rule.layer), rule.node)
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
