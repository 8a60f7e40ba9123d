"""Checks statements."""

from __future__ import annotations

import contextlib
import itertools
from dataclasses import replace
from typing import assert_never

from talespin.errors import ScriptError
from talespin.kernel.types import CARD, NONE, NUMBER, UNKNOWN, list_of
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import calls, decisions, lists, rules
from talespin.language.check.conversions import as_list
from talespin.language.check.report import Report
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes

_VAGUE = (NONE, list_of(UNKNOWN))
_MOST_TRIALS = 3  # how often `_infer_ahead` may check the rest of one block


def check_block(scope: Scope, block: nodes.Block) -> list[typed.Statement]:
    """Reach this through `Scope.block` or `Scope.body`."""
    checked, trials, checker = [], 0, scope.checker
    for earlier, later in itertools.pairwise(block):
        if isinstance(earlier, nodes.Call) and calls.leaves(scope, earlier):
            message = f"this is never reached, because of the `{earlier.verb.text}` above it"
            scope.report.warning("no-effect", later.position, message)
    for index, node in enumerate(block, 1):
        checker.descend(node.position)
        in_scope = [*scope.visible().values()] if checker.game.has_targets else []
        checked.append(statement := _statement(scope, node))
        if checker.report.errors and not scope.context.is_trial:
            _keep_if_faulty(scope, node)
        if in_scope and _makes_a_call(statement):
            checker.game.names_at_calls[statement] = in_scope
        if not _changes_nothing(statement):
            scope.context.definitions.clear()
        if isinstance(node, nodes.Let) and _has_no_type_yet(scope, node.name):
            trials += 1
            if trials <= _MOST_TRIALS:
                _infer_ahead(scope, block[index:])
        checker.depth -= 1
    return checked


def _keep_if_faulty(scope: Scope, node: nodes.Statement) -> None:
    """Keep the scope of a statement that has an error, for `suggestions` to try examples in."""
    place = node.position.source.path, node.position.line
    if place in scope.report.faulty_lines:
        as_now = replace(scope, parent=None, names=scope.visible())
        scope.checker.faulty.setdefault(place, {})[node.position] = as_now


def _makes_a_call(node: typed.Node | None) -> bool:
    if isinstance(node, typed.Let | typed.Set):
        return _makes_a_call(node.value if isinstance(node, typed.Let) else node.result)
    return isinstance(node, typed.ActionCall) or getattr(node, "verb", "") in ("run", "proceed")


def _changes_nothing(node: typed.Statement) -> bool:
    """Whether it leaves the game and the locals alone, not counting the statements inside it."""
    if isinstance(node, typed.VerbCall):
        return node.verb in ("nothing", "say", "fail", *typed.JUMPS)
    is_formula = isinstance(node, typed.Let) and isinstance(node.value, typed.Expression)
    return is_formula or isinstance(node, typed.If)


def _statement(scope: Scope, node: nodes.Statement) -> typed.Statement:
    match node:
        case nodes.Call():
            return calls.check(scope, node)
        case nodes.Let():
            return _let(scope, node)
        case nodes.Set():
            return _set(scope, node)
        case nodes.If(_, test, body, otherwise):
            return typed.If(node, scope.condition(test), scope.block(body), scope.block(otherwise))
        case nodes.For(_, variable, source, body):
            items = lists.iterate(scope, source, "what `for` goes through", variable.text)
            inner = _loop(scope, node)
            item = inner.bind(variable, items.item.type)
            return typed.For(node, item, items.source, inner.block(body))
        case nodes.Repeat(_, times, body):
            if isinstance(times, nodes.Number) and not times.value:
                scope.report.warning("no-effect", times.position, "`repeat 0` never does anything")
            rounds = scope.expect(times, NUMBER, "what follows `repeat`")
            return typed.Repeat(node, rounds, _loop(scope, node).block(body))
        case nodes.While(_, test, body):
            inner = _loop(scope, node)
            return typed.While(node, scope.condition(test), inner.block(body))
        case nodes.Ask():
            return decisions.ask(scope, node)
        case nodes.May():
            return decisions.may(scope, node)
        case nodes.Limited(_, span, body):
            period, this, you = rules.span(scope, span), scope.this(node), scope.you(node)
            return typed.Limited(node, period, scope.block(body), this, you)
        case nodes.Lasting():
            return rules.lasting(scope, node)
        case nodes.Delayed():
            return rules.delayed(scope, node)
    assert_never(node)


def _loop(scope: Scope, node: nodes.Statement) -> Scope:
    scope.context.definitions.clear()  # an earlier round may have changed anything
    return scope.loop(node)


def _let(scope: Scope, node: nodes.Let) -> typed.Let:
    value: typed.Expression | calls.Called
    if called := calls.assigned(scope, node.value):
        value, kind = called
    else:
        assert not isinstance(node.value, nodes.Call)
        value = scope.check(node.value)
        kind = value.type
    if node.name.text in ("you", "this"):
        message = f"`{node.name.text}` keeps its meaning; pick another name"
        scope.error("duplicate", node.name, message)
    local = scope.bind(node.name, kind)
    local.is_assignable = True
    if isinstance(value, typed.Expression):
        scope.context.definitions[local] = value
    return typed.Let(node, local, value)


def _has_no_type_yet(scope: Scope, name: nodes.Name) -> bool:
    """`let best = none` and `let found = []` take their type from what is later put in them."""
    local, inferred = scope.names[name.text], scope.checker.inferred
    if local.type not in _VAGUE:
        return False
    if scope.context.is_trial:
        inferred[name] = local
        return False
    if name in inferred:
        local.type = inferred[name].type
    return local.type in _VAGUE


def _infer_ahead(scope: Scope, rest: nodes.Block) -> None:
    """Check the rest only for its types, since a loop may read a name before the `set` of it."""
    context = replace(scope.context, report=Report(), is_trial=True, definitions={})
    with contextlib.suppress(ScriptError):  # too many faults, which the real run will meet
        check_block(replace(scope.child(), context=context), rest)


def _set(scope: Scope, node: nodes.Set) -> typed.Set:
    inner, result, value = scope.child(), None, node.value
    if called := calls.assigned(scope, value):
        scope.context.definitions.clear()
        result = typed.Let(node, inner.bind("the result", called[1]), called[0])
        value = nodes.Name(value.position, result.symbol.name)
    assert not isinstance(value, nodes.Call)
    if node.operator != "=":
        value = nodes.Binary(value.position, node.operator[0], node.target, value)
    target = scope.check(node.target)
    if target.type == UNKNOWN:
        if not isinstance(node.target, nodes.Member) and not scope.report.errors:
            message = "this cannot be set: it comes of a list that is always empty"
            scope.error("type", node.target, message)
        return typed.Set(node, result, target, inner.check(value, UNKNOWN))
    new = inner.check(value, target.type)
    if local := _assignable(scope, target):
        if local.type == NONE and new.type.admits_none:
            local.type = new.type
        elif local.type == list_of(UNKNOWN) and as_list(new).type.element:
            local.type = as_list(new).type
        target.type = local.type
    else:
        _check_store(scope, node.target, target)
    return typed.Set(node, result, target, inner.fit(new, target.type, "the new value"))


def _assignable(scope: Scope, target: typed.Expression) -> sym.Local | None:
    """A name made by `let`, in this same body."""
    if isinstance(target, typed.Name) and target.symbol.is_assignable:
        return None if [*scope.captures_of(target.symbol.name)] else target.symbol
    return None


def _check_store(scope: Scope, node: nodes.Expression, target: typed.Expression) -> None:
    """Apart from a local, only a variable or a card's `controller` can be set."""
    name = node.name if isinstance(node, nodes.Member) else node
    is_local = isinstance(node, nodes.Name) and scope.lookup(node.text)
    symbol: object = None
    if isinstance(name, nodes.Name) and not is_local:
        symbol = getattr(typed.written(target), "symbol", None)
    if isinstance(symbol, sym.Variable) or symbol is builtins.MEMBERS[CARD]["controller"]:
        return
    text = name.text if isinstance(name, nodes.Name) else "..."
    advice = {
        sym.Value: f"it is a value, so change it with `modify {text}`",
        sym.Field: "it is printed on the card; `modify` a value, or use a `counter`",
        sym.Zone: "cards change place by `move`",
        sym.Option: "an option is fixed for the whole game",
    }.get(type(symbol), "only a variable, or a name made by `let` in this ability, can")
    scope.error("misplaced", node, f"`{text}` cannot be set: {advice}")
