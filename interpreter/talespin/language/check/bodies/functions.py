"""Checks `name(arguments)`, which calls a value or a row of `builtins.FUNCTIONS`."""

from __future__ import annotations

from typing import assert_never

from talespin.kernel.types import CARD, FLAG, NUMBER, UNKNOWN, WINDOW, Type
from talespin.language.check import builtins, conversions, references, typed
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import lists, names, values
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.game import applied
from talespin.language.check.scope import Scope, invalid
from talespin.language.syntax import nodes


def apply(scope: Scope, node: nodes.Apply) -> typed.Expression:
    name, symbols = node.function.text, scope.symbols
    value, function = symbols.values.get(name, scope.layer), FUNCTIONS.get(name)
    if value and (not function or symbols.wins(value, scope.layer)):
        if len(node.arguments) > len(value.parameters):
            return scope.error("arguments", node, f"too many arguments: write `{value.usage}`")
        given = [
            scope.expect(argument, parameter.type, f"`{parameter.name}`")
            for argument, parameter in zip(node.arguments, value.parameters, strict=False)
        ]
        return values.call(scope, node, node.function, value, given)
    if function is None:
        references.offer_all(node.function, "function", FUNCTIONS)
        references.offer_all(node.function, "value", symbols.values.names())
        hint = ""
        if name in symbols.actions:
            hint = f"; `{name}` is an action, which goes on a line of its own"
        elif name == "random":
            hint = f"; {names.RANDOM_ALONE}"
        known = [] if hint else [*FUNCTIONS, *symbols.values.names()]
        scope.report.misspelt(node.function, f"there is no function or value `{name}`", known, hint)
        return invalid(node)
    symbols.meanings[node.function] = sym.Candidate(name, "function")
    form = next((each for each in function.forms if len(node.arguments) in each.counts), None)
    if form is None:
        message = f"wrong number of arguments: write `{function.usage}`"
        return scope.error("arguments", node, message)
    arguments = _arguments(scope, node, form)
    return invalid(node) if arguments is None else applied(node, function, *arguments)


def _arguments(
    scope: Scope, node: nodes.Apply, form: builtins.Form
) -> list[typed.Expression] | None:
    """None if one of them is too faulty to give the call a type."""
    found: list[typed.Expression | None] = []
    items: lists.Iteration | None = None
    for index, written in enumerate(node.arguments):
        kind, what, per_item = form.parameters[min(index, len(form.parameters) - 1)]
        what = what.format(node.function.text)
        if kind == "list":
            body = node.arguments[-1] if form.parameters[-1].per_item else None
            items = lists.iterate(scope, written, what, body=body)
            found.append(items.source)
        elif items and per_item:
            inner = _argument(items.scope, node, written, kind, what, found)
            found.append(inner and items.per_item(inner))
        elif len(form.counts) > 1 and not index:
            if not (first := _first_of_many(scope, node, written, what)):
                return None
            found.append(first)
        else:
            found.append(_argument(scope, node, written, kind, what, found))
    kinds = [each.kind for each in form.parameters]
    if "you" in kinds:
        if kinds[0] == "ability" and "selector" not in kinds and found[0]:
            selector(scope, found[0], None, node)  # reports a numbered ability with no number
        found.append(scope.you(node))
    return None if None in found else [each for each in found if each]


def _argument(
    scope: Scope,
    call: nodes.Apply,
    node: nodes.Expression,
    kind: builtins.Kind,
    what: str,
    earlier: list[typed.Expression | None],
) -> typed.Expression | None:
    match kind:
        case Type():
            return scope.condition(node) if kind is FLAG else scope.expect(node, kind, what)
        case "any" | "list" | "you":
            return scope.check(node)
        case "ability":
            return ability(scope, node)
        case "selector":
            return selector(scope, earlier[0], node, call) if earlier[0] else None
        case "label":
            if isinstance(node, nodes.Name):
                scope.checker.labels.append(node)
                return typed.Word(node, UNKNOWN, node.text)
            scope.error("arguments", node, "name the label of a choice here")
            return None
        case "card name":
            return _card_named(scope, node)
    assert_never(kind)


def _first_of_many(
    scope: Scope, call: nodes.Apply, node: nodes.Expression, what: str
) -> typed.Expression | None:
    """`max(xs, it.size)` is a natural mistake, since other functions are written that way."""
    first = scope.check(node, NUMBER)
    if conversions.as_list(first).type.element:
        advice = f"write `{call.function.text}(each(LIST, ...))`, or `best` for the item itself"
        scope.error("type", node, f"for a number from each item, {advice}")
        return None
    return scope.fit(first, NUMBER, what)


def _card_named(scope: Scope, node: nodes.Expression) -> typed.Expression | None:
    if not isinstance(node, nodes.Text):
        scope.error("arguments", node, '`named` takes a card\'s name in "quotes"')
        return None
    card = scope.symbols.cards.get(node.value)
    if card is None:
        scope.report.unknown(nodes.Name(node.position, node.value), "card", scope.symbols.cards)
    return typed.Constant(node, CARD, card.face if card else 0)


def ability(scope: Scope, node: nodes.Expression) -> typed.Word | None:
    known = scope.symbols.abilities
    if not isinstance(node, nodes.Name):
        scope.error("arguments", node, f"name an ability here: {', '.join(known.names())}")
        return None
    if node.text not in known:
        scope.report.unknown(node, "ability", known.names())
        return None
    scope.symbols.meanings[node] = known[node.text]
    return typed.Word(node, UNKNOWN, known[node.text])


def selector(
    scope: Scope, word: typed.Expression, node: nodes.Expression | None, call: nodes.Node
) -> typed.Expression:
    """The number or window that picks among the clauses of the ability that `word` names."""
    assert isinstance(word, typed.Word)
    named = word.symbol
    assert isinstance(named, sym.Ability)
    if node is None:
        if named.numbers:
            scope.error("arguments", call, f"`{named.name}` needs the number that it is for")
        return typed.Default(call, UNKNOWN, invalid(call))
    if not (named.numbers or named.timed):
        return scope.error("arguments", node, f"`{named.name}` takes no number or window")
    return scope.expect(node, NUMBER if named.numbers else WINDOW, f"what selects `{named.name}`")
