"""Checks a call: a verb, perhaps a first argument, then arguments named by prepositions."""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel.types import CARDS, FLAG, SEATS, UNKNOWN, Type
from talespin.language.check import builtins, references, typed
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import names, values
from talespin.language.check.bodies.verbs import VERBS, Given
from talespin.language.check.builtins import FUNCTIONS
from talespin.language.check.game import applied
from talespin.language.check.scope import Scope, invalid
from talespin.language.ir import nodes as ir
from talespin.language.ir import primitives
from talespin.language.syntax import keywords, nodes

Called = typed.ActionCall | typed.VerbCall

_STATEMENTS = ("let", "set", "if", "else", "for", "repeat", "while", "may", "ask", "until")


def _action(scope: Scope, name: str) -> sym.Action | None:
    """A script's own action hides a built-in verb, so that more verbs can be added."""
    action = scope.symbols.actions.get(name, scope.layer)
    is_seen = action and (name not in VERBS or scope.symbols.wins(action, scope.layer))
    return action if is_seen else None


def assigned(scope: Scope, node: nodes.Expression | nodes.Call) -> tuple[Called, Type] | None:
    """If what follows `=` is a call: the checked call, and the type of its result."""
    if not (call := _as_call(scope, node)):
        return None
    name, errors = call.verb.text, scope.report.errors
    if (name in FUNCTIONS or name in scope.symbols.values) and not _action(scope, name):
        advice = f"write `{name}(...)`, with no space before the bracket"
        scope.error("syntax", node, f"`{name}` is not an action; {advice}")
        return typed.VerbCall(call, "nothing"), UNKNOWN
    called = check(scope, call)
    result = called.symbol.result if isinstance(called, typed.ActionCall) else called.type
    if result is None and scope.report.errors == errors and name != "nothing":
        scope.error("type", node, f"`{name}` gives no result")
    return called, result or UNKNOWN


def _as_call(scope: Scope, node: nodes.Expression | nodes.Call) -> nodes.Call | None:
    """The grammar reads `ship` and `draw(2)` as expressions, though each may call an action."""
    match node:
        case nodes.Call():
            return node
        case nodes.Name() as verb:
            first = None
        case nodes.Apply(_, verb, [first]):
            pass
        case _:
            return None
    name, symbols = verb.text, scope.symbols
    action = _action(scope, name)
    if not (action or name in VERBS):
        return None
    is_function = name in FUNCTIONS and name not in symbols.layers[scope.layer].hidden_built_ins
    if scope.lookup(name) or symbols.declared(name, scope.layer) or is_function:
        return None
    lacks_argument = (
        action and not first and any(not (x.default or x.is_doer) for x in action.given)
    )
    if (lacks_argument or not (action and action.result)) and symbols.enum_with(name):
        return None
    return nodes.Call(node.position, verb, first)


def check(scope: Scope, node: nodes.Call) -> Called:
    """A call that is too faulty to understand comes out as `nothing`."""
    name, report, errors = node.verb.text, scope.report, scope.report.errors
    if action := _action(scope, name):
        return _call_action(scope, node, action)
    if not (verb := VERBS.get(name)):
        references.offer_all(node.verb, "action", scope.symbols.actions.names())
        references.offer_all(node.verb, "verb", VERBS)
        if advice := _out_of_place(scope, node):
            scope.error("misplaced", node, advice)
        else:
            hint = _instead_of_action(scope.symbols, name)
            known = [] if hint else [*scope.symbols.actions.names(), *VERBS, *_STATEMENTS]
            report.misspelt(node.verb, f"there is no action `{name}`", known, hint)
        return typed.VerbCall(node, "nothing")
    scope.symbols.meanings[node.verb] = sym.Candidate(name, "verb")
    given = _by_preposition(scope, node, verb.required + verb.optional, verb.usage)
    if report.errors == errors and any(word not in given for word in verb.required):
        scope.error("arguments", node, f"something is missing: write `{verb.usage}`")
    arguments = verb.check(scope, node, given) if report.errors == errors else None
    if arguments is None:
        return typed.VerbCall(node, "nothing")
    return typed.VerbCall(node, verb.name, arguments, _result(scope, verb.name, arguments))


def _result(scope: Scope, verb: typed.Verb, arguments: Sequence[typed.Node]) -> Type | None:
    match verb, arguments:
        case "proceed", _:
            return scope.context.result
        case "random", [items] if isinstance(items, typed.Expression):
            return items.type.element
        case "kernel", [typed.Word(symbol=str(name)), *_] if row := primitives.ALL.get(
            name.upper()
        ):
            return None if row.result is ir.VOID else row.result
    return None


def leaves(scope: Scope, node: nodes.Call) -> bool:
    """Whether the statement after this one is out of reach."""
    name = node.verb.text
    jumps = ("break", "continue") if scope.loops else ()
    return name in ("return", "fail", *jumps) and not _action(scope, name)


def _out_of_place(scope: Scope, node: nodes.Call) -> str | None:
    name = node.verb.text
    if name in ("needs", "skip", "during"):
        return f"`{name}` belongs on the opening lines of an action"
    if name == "requires":
        return "`requires` lines up with the card's abilities; here, write `if`"
    if name in ("you", "this") or scope.lookup(name):
        if isinstance(node.first, nodes.Name) and node.first.text == "may":
            return "write `may:`, then what may be done"
        return f"a line starts with its verb; name `{name}` after it, as in `VERB by {name}`"
    return None


def _instead_of_action(symbols: sym.Symbols, name: str) -> str:
    hint = ""
    if name in keywords.RULES:
        hint = "; a rule inside an ability goes under `until ...:`"
    elif name in symbols.values:
        hint = f"; it is a value, so change it with `modify {name}`"
    elif name in ("pass", "none", "noop"):
        hint = "; to do nothing, write `nothing`"
    elif name in ("each", "every", "all"):
        hint = "; to do something for each, write `for ... in ...:`"
    elif name in ("choose", "pick", "select"):
        hint = "; a seat makes a choice with `ask`"
    return hint


def _by_preposition(
    scope: Scope, node: nodes.Call, allowed: Sequence[str | None], usage: str
) -> Given:
    given: Given = {}
    verb = node.verb.text
    if node.first is not None:
        given[None] = node.first
        if None not in allowed:
            scope.error("arguments", node.first, f"`{verb}` takes nothing here: write `{usage}`")
    for argument in node.arguments:
        word = argument.preposition
        if word.text not in allowed:
            references.offer_all(word, "preposition", filter(None, allowed))
            scope.error("arguments", word, f"`{verb}` does not take `{word.text}`: write `{usage}`")
        elif word.text in given:
            scope.error("duplicate", word, f"`{word.text}` is given twice")
        given[word.text] = argument.value
    return given


def _call_action(scope: Scope, node: nodes.Call, action: sym.Action) -> typed.ActionCall:
    scope.symbols.meanings[node.verb] = action
    names.check_during(scope, node.verb, action.during)
    errors, parameters = scope.report.errors, action.given
    given = _by_preposition(scope, node, [each.preposition for each in parameters], action.usage)
    is_misspelt = scope.report.errors > errors
    arguments = []
    for parameter in parameters:
        argument: typed.Expression | None
        if written := given.get(parameter.preposition):
            what = f"the {parameter.name} of `{action.name}`"
            argument = _argument(scope, written, parameter.type, what)
        elif parameter.name == "narrated":
            is_quiet = node.quiet or scope.context.narrates
            flag = (
                typed.Constant(node, FLAG, False) if is_quiet else applied(node, builtins.NARRATING)
            )
            argument = typed.Default(node, FLAG, flag)
        else:
            argument = values.default(scope, node, parameter, action.layer)
        if argument is None and not is_misspelt:
            message = f"`{action.name}` needs its {parameter.name}: write `{action.usage}`"
            scope.error("arguments", node, message)
        arguments.append(argument or invalid(node))
    return typed.ActionCall(node, action, arguments)


def _argument(scope: Scope, node: nodes.Expression, kind: Type, what: str) -> typed.Expression:
    """One card or seat will do where a list of them is wanted."""
    value = scope.check(node, kind)
    if kind in (CARDS, SEATS) and value.type == kind.element:
        return typed.Call(node, kind, builtins.LIST_OF, [value])
    return scope.fit(value, kind, what)
