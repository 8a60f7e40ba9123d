"""The settings that a part of a board can have, and the check of one."""

from __future__ import annotations

from typing import Any, Literal, NamedTuple

from talespin.errors import did_you_mean
from talespin.kernel.types import CARD, CARDS, NUMBER, SEAT, SEATS, TEXT, UNKNOWN, Type
from talespin.language.check import conversions, typed
from talespin.language.check.bodies import messages
from talespin.language.check.presentation import shapes
from talespin.language.check.scope import Scope
from talespin.language.check.typed_board import Setting, Words
from talespin.language.syntax import nodes

Owner = Literal["cards", "a figure", "a panel", "a choice"]


class Form(NamedTuple):
    usage: str
    doc: str
    types: tuple[Type, ...] = ()  # that its value may have. TEXT stands for anything.
    preposition: str = ""
    is_per_card: bool = False


def _forms(*forms: Form) -> dict[str, Form]:
    return {form.usage.split()[0]: form for form in forms}


CARD_STYLES = _forms(
    Form("row", "Whole cards, side by side."),
    Form("pile", "A count, and the top card."),
    Form("list", "The cards' names."),
    Form("tiles", "Small boxes, with empty ones up to the limit of the `meter`."),
    Form("circle", "A clock face, with the table's piles and dice in the middle."),
    Form("stack", "The last card first, as the next to resolve."),
    Form("heading", "The card that a seat plays as."),
    Form("hand", "A seat's own cards."),
)
ANY_PART = _forms(
    Form('help "TEXT"', "What the part means, in the browser.", (TEXT,)),
    Form('tag "TEXT"', "A word beside the label.", (TEXT,)),
    Form("meter AMOUNT [of LIMIT]", "A count beside the label.", (NUMBER,), "of"),
)
_ON_EACH_CARD = _forms(
    Form('badge VALUE [as "LABEL"]', "A figure on each card.", (TEXT,), "as", True),
    Form('note "TEXT"', "A word on each card.", (TEXT,), "", True),
    Form('dimmed "REASON"', "Marks a card that is of no use now.", (TEXT,), "", True),
    Form('closed "REASON"', "Marks a card that is out of use.", (TEXT,), "", True),
    Form("by SEAT", "Who played each card.", (SEAT,), "", True),
    Form("tokens SEATS", "Who stands on each card.", (SEATS, SEAT), "", True),
    Form(
        'links CARDS_OR_SEATS [as "LABEL"]',
        "What each card points to, such as `target_cards(card)`. Every seat sees targets.",
        (CARDS, CARD, SEATS, SEAT),
        "as",
        True,
    ),
)
FORMS: dict[Owner, dict[str, Form]] = {
    "cards": {
        **CARD_STYLES,
        **ANY_PART,
        "slots": Form("slots NUMBER", "Empty places, up to this many.", (NUMBER,)),
        "shape": Form("shape SHAPE", "The shape of the `tokens`.", (TEXT,)),
        **_ON_EACH_CARD,
    },
    "a figure": {"dice": Form("dice", "A number, or a list of them, as dice."), **ANY_PART},
    "a panel": {
        "paired": Form("paired", "Lines up its rows of cards, first with first."),
        "front": Form("front", "It takes the middle of the table while it is there."),
        **ANY_PART,
    },
    "a choice": _forms(
        Form('caption "TEXT"', "What the choice is called.", (TEXT,)),
        Form('note "TEXT"', "A remark beside it.", (TEXT,)),
    ),
}


def check(scope: Scope, node: nodes.Setting, owner: Owner) -> Setting:
    form, word = FORMS[owner].get(node.name.text), node.name.text
    if form is None:
        hint = did_you_mean(word, FORMS[owner]) or f"; choose from {', '.join(FORMS[owner])}"
        scope.error("unknown-name", node, f"there is no setting `{word}` for {owner}{hint}")
        return Setting(word)
    given = [each.preposition.text for each in node.arguments]
    if bool(node.value) != bool(form.types) or given not in ([], [form.preposition]):
        scope.error("arguments", node, f"write this as `{form.usage}`, with any `if` after it")
        return Setting(word)
    scope = scope.child()
    if form.is_per_card:
        scope.bind("card", CARD)
        scope.bind("place", NUMBER)
    setting = Setting(word, condition=scope.condition(node.condition) if node.condition else None)
    if word == "shape":
        setting.value = _shape(scope, node.value)
    elif node.value:
        setting.value = _value(scope, node.value, form.types, f"what follows `{word}`")
    for argument in node.arguments:
        types = form.types if given == ["of"] else (TEXT,)
        setting.argument = _value(scope, argument.value, types, f"what follows `{given[0]}`")
    return setting


def _value(scope: Scope, node: nodes.Expression, types: tuple[Type, ...], what: str) -> Words:
    if TEXT in types and isinstance(node, nodes.Text):
        return messages.check(scope, node)
    if types == (TEXT,):
        return conversions.as_list(scope.check(node))
    value = conversions.as_list(scope.check(node))
    if value.type in (*types, UNKNOWN) or len(types) == 1:
        return value if value.type in types else scope.fit(value, types[0], what)
    wanted = " or ".join(each.spoken for each in types if not each.element)
    return scope.error("type", node, f"{what} must be {wanted}, or a list of them")


def _shape(scope: Scope, node: Any) -> Words:
    if not isinstance(node, nodes.Name):
        return scope.error("type", node, "write the name of a `shape` here")
    layers = scope.symbols.layers
    declared = [x for layer in layers for script in layer.scripts for x in script.declarations]
    declared += [each for layer in layers for each in layer.borrowed]
    known = {*shapes.BUILT_IN, *(x.name.text for x in declared if isinstance(x, nodes.Shape))}
    if node.text not in known:
        scope.report.unknown(node, "shape", known)
    return typed.Message(node, [node.text])
