"""Lowers a call: a verb, perhaps a first argument, then arguments named by prepositions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from talespin.errors import did_you_mean
from talespin.kernel.types import CARDS, SEATS, Type
from talespin.language import ir
from talespin.language.check import expressions, functions, names, references, values, verbs
from talespin.language.check import symbols as sym
from talespin.language.check.scope import FAULTY, Feasibility, Scope, Typed
from talespin.language.syntax import nodes

_STATEMENTS = ("let", "set", "if", "else", "for", "repeat", "while", "may", "ask", "until")


class Called(NamedTuple):
    statements: list[ir.Stmt]
    result: Typed | None = None


def _action(scope: Scope, name: str) -> sym.Action | None:
    """A script's own action hides a built-in verb, so that more verbs can be added."""
    action = scope.symbols.actions.get(name, scope.layer)
    return action if action and (action.layer <= scope.layer or name not in verbs.VERBS) else None


def as_call(scope: Scope, node: nodes.Expression | nodes.Call) -> nodes.Call | None:
    """What follows `=`, if it is a call. To the grammar, `ship` and `draw(2)` are values."""
    if isinstance(node, nodes.Call):
        name = node.verb.text
        computes = name in functions.FUNCTIONS or name in scope.symbols.values
        if computes and not _action(scope, name):
            advice = f"write `{name}(...)`, with no space before the bracket"
            scope.error(node.position, f"`{name}` is not an action; {advice}")
            return nodes.Call(node.position, nodes.Name(node.position, "nothing"), None)
        return node
    if isinstance(node, nodes.Name):
        verb, first = node, None
    elif isinstance(node, nodes.Apply) and len(node.arguments) == 1:
        verb, first = node.function, node.arguments[0]
    else:
        return None
    name, symbols = verb.text, scope.symbols
    if not (_action(scope, name) or name in verbs.VERBS):
        return None
    if scope.lookup(name) or names.declared(scope, name) or name in functions.FUNCTIONS:
        return None
    action = _action(scope, name)
    if not (action and action.result) and any(
        name in members for members in symbols.enums.values()
    ):
        return None
    return nodes.Call(node.position, verb, first)


def lower_for_result(
    scope: Scope, node: nodes.Call, test: Feasibility | None
) -> tuple[list[ir.Stmt], Typed]:
    errors = scope.unit.report.errors
    statements, result = lower(scope, node, test)
    if result is None and scope.unit.report.errors == errors and node.verb.text != "nothing":
        scope.error(node.position, f"`{node.verb.text}` gives no result")
    return statements, result or FAULTY


def lower(scope: Scope, node: nodes.Call, test: Feasibility | None) -> Called:
    name = node.verb.text
    if action := _action(scope, name):
        return _call_action(scope, node, action, test)
    if name in verbs.VERBS:
        return verbs.lower(scope, node)
    references.offer_all(node.verb, "action", scope.symbols.actions.names())
    references.offer_all(node.verb, "verb", verbs.VERBS)
    scope.error(node.position, _no_such_action(scope, node))
    return Called([])


def leaves(scope: Scope, node: nodes.Call) -> bool:
    """Whether the statement after this one is out of reach."""
    name = node.verb.text
    jumps = ("break", "continue") if scope.loops else ()
    return name in ("return", "fail", *jumps) and not _action(scope, name)


def _no_such_action(scope: Scope, node: nodes.Call) -> str:
    name, symbols = node.verb.text, scope.symbols
    if name in ("needs", "skip", "during"):
        return f"`{name}` belongs on the opening lines of an action"
    if name == "requires":
        return "`requires` lines up with the card's abilities; here, write `if`"
    if name in ("you", "this") or name in scope.visible():
        if isinstance(node.first, nodes.Name) and node.first.text == "may":
            return "write `may:`, then what may be done"
        return f"a line starts with its verb; name `{name}` after it, as in `VERB by {name}`"
    hint = did_you_mean(name, [*symbols.actions.names(), *verbs.VERBS, *_STATEMENTS])
    if name in ("before", "after", "instead", "modify", "forbid", "offer"):
        hint = "; a rule inside an ability goes under `until ...:`"
    elif name in symbols.values:
        hint = f"; it is a value, so change it with `modify {name}`"
    elif name in ("pass", "none", "noop"):
        hint = "; to do nothing, write `nothing`"
    elif name in ("each", "every", "all"):
        hint = "; to do something for each, write `for ... in ...:`"
    elif name in ("choose", "pick", "select"):
        hint = "; a seat makes a choice with `ask`"
    return f"there is no action `{name}`{hint}"


def arguments_by_preposition(
    scope: Scope, node: nodes.Call, allowed: Sequence[str | None], usage: str
) -> dict[str | None, nodes.Expression]:
    """The first argument is under None."""
    given: dict[str | None, nodes.Expression] = {}
    verb = node.verb.text
    if node.first is not None:
        given[None] = node.first
        if None not in allowed:
            scope.error(node.first.position, f"`{verb}` takes nothing here: write `{usage}`")
    for argument in node.arguments:
        word = argument.preposition
        if word.text not in allowed:
            references.offer_all(word, "preposition", filter(None, allowed))
            scope.error(word.position, f"`{verb}` does not take `{word.text}`: write `{usage}`")
        elif word.text in given:
            scope.error(word.position, f"`{word.text}` is given twice")
        given[word.text] = argument.value
    return given


def _call_action(
    scope: Scope, node: nodes.Call, action: sym.Action, test: Feasibility | None
) -> Called:
    context, position, report = scope.context, node.position, scope.unit.report
    scope.symbols.meanings[node.verb] = action
    names.check_occasion(scope, node.verb, action.during)
    errors, mark = report.errors, len(context.reads)
    allowed = [parameter.preposition for parameter in action.given]
    given = arguments_by_preposition(scope, node, allowed, action.usage)
    misspelt = report.errors > errors
    arguments = [context.cause]
    for parameter in action.given:
        code: ir.Expr | None
        if written := given.get(parameter.preposition):
            code = _argument(
                scope, written, parameter.type, f"the {parameter.name} of `{action.name}`"
            )
        elif parameter.name == "narrated":
            code = ir.FALSE if node.quiet or context.narrates else ir.op("not not s.logs")
        else:
            code = values.default_argument(scope, parameter, action.layer)
        if code is None and not misspelt:
            scope.error(
                position, f"`{action.name}` needs its {parameter.name}: write `{action.usage}`"
            )
        arguments.append(code or ir.NONE)
    callee, uses = scope.unit.callee(action), scope.unit.uses
    uses.called.add(action)
    if action.key == "window":
        uses.opened.add(arguments[1].value if isinstance(arguments[1], ir.Const) else None)
    if test and callee.needs and test.foresees(context.reads[mark:]):
        test.require(position, ir.Call(callee.needs, arguments))
    statements: list[ir.Stmt] = [ir.Invoke(position, callee.entry, arguments)]
    if context.replaces is action and context.fallback:
        statements.append(ir.Assign(position, context.fallback, ir.RESULT))
    return Called(statements, Typed(ir.RESULT, action.result) if action.result else None)


def _argument(scope: Scope, node: nodes.Expression, kind: Type, what: str) -> ir.Expr:
    """One card or seat will do where a list of them is wanted."""
    typed = expressions.lower(scope, node, kind)
    if kind in (CARDS, SEATS) and typed.type == kind.element:
        item = scope.unit.local()
        return ir.Each(item, ir.bundle(typed.code), item, item)
    return expressions.fit(scope, node, typed, kind, what)
