"""The built-in verbs: statements that look like calls but need the compiler's help.

This is where the language gains statements, since a script's own action of the same name wins.
To add one, write its lowering here under `@_verb`; its docstring is its documentation.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from talespin.kernel import abilities, chance, effects, ending, faults, zones
from talespin.kernel.types import CARD, NUMBER, SEAT, Type
from talespin.language import ir, templates
from talespin.language.check import calls, expressions, functions, statements
from talespin.language.check.references import Candidate
from talespin.language.check.scope import Scope, Typed
from talespin.language.syntax import nodes

Given = dict[str | None, nodes.Expression]
Lowering = Callable[[Scope, nodes.Call, Given], "calls.Called"]


@dataclass(frozen=True)
class Verb:
    usage: str
    required: tuple[str | None, ...]  # prepositions; None is the first argument
    optional: tuple[str | None, ...]
    lower: Lowering

    @property
    def doc(self) -> str:
        return self.lower.__doc__ or ""


VERBS: dict[str, Verb] = {}

_PRIMITIVES: dict[str, tuple[ir.Target, Type | None]] = {
    "create": (zones.create, CARD),
    "end_game": (ending.end_game, None),
    "flip": (zones.flip, None),
    "move": (zones.move, None),
    "roll": (chance.roll, NUMBER),
    "show": (zones.show, None),
    "shuffle": (chance.shuffle, None),
}


def _verb(
    usage: str, required: tuple[str | None, ...] = (), optional: tuple[str | None, ...] = ()
) -> Callable[[Lowering], Lowering]:
    def register(lowering: Lowering) -> Lowering:
        VERBS[usage.split()[0]] = Verb(usage, required, optional, lowering)
        return lowering

    return register


def lower(scope: Scope, node: nodes.Call) -> calls.Called:
    verb, report = VERBS[node.verb.text], scope.unit.report
    scope.symbols.meanings[node.verb] = Candidate(node.verb.text, "verb")
    errors = report.errors
    given = calls.arguments_by_preposition(scope, node, verb.required + verb.optional, verb.usage)
    if report.errors == errors and any(word not in given for word in verb.required):
        scope.error(node.position, f"something is missing: write `{verb.usage}`")
    return verb.lower(scope, node, given) if report.errors == errors else calls.Called([])


def _refused(scope: Scope, node: nodes.Node, message: str) -> calls.Called:
    scope.error(node.position, message)
    return calls.Called([])


@_verb("nothing")
def _nothing(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Do nothing."""
    return calls.Called([ir.Do(node.position, ir.NONE)])


def _jump(scope: Scope, node: nodes.Call, onward: bool) -> calls.Called:
    if not scope.loops:
        return _refused(
            scope, node, f"`{node.verb.text}` is outside any loop; `return` leaves early"
        )
    return calls.Called([ir.Jump(node.position, onward)])


@_verb("break")
def _break(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Leave the loop."""
    return _jump(scope, node, onward=False)


@_verb("continue")
def _continue(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Go on to the loop's next round."""
    return _jump(scope, node, onward=True)


@_verb("return [RESULT]", optional=(None,))
def _return(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Leave the ability or action early, with its result if it has one."""
    if None not in given:
        return calls.Called(statements.leave(scope.context, node.position))
    if scope.context.result is None:
        advice = "only an action declared with `-> Type` has one"
        return _refused(scope, given[None], f"there is no result to give here: {advice}")
    result = expressions.expect(scope, given[None], scope.context.result, "the result")
    return calls.Called([ir.Assign(node.position, ir.RESULT, result), ir.Return(node.position)])


@_verb("proceed")
def _proceed(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """In `instead of` or `amend`, do what would have been done."""
    context = scope.context
    if context.proceed is None:
        return _refused(scope, node, "`proceed` belongs in an `instead of` or an `amend`")
    lowered = context.proceed(node.position)
    if context.fallback:
        lowered.append(ir.Assign(node.position, context.fallback, ir.RESULT))
    return calls.Called(lowered, Typed(ir.RESULT, context.result) if context.result else None)


@_verb('say "TEXT" [to SEAT]', (None,), ("to",))
def _say(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Add a line to the log. Each seat reads only the cards that it knows."""
    text = given[None]
    if not isinstance(text, nodes.Text):
        return _refused(scope, text, '`say` takes text in "quotes", with names in {braces}')
    audience = given.get("to")
    seat = expressions.expect(scope, audience, SEAT, "who is told") if audience else None
    return calls.Called([templates.said(scope, text, seat)])


@_verb('fail "TEXT" [at CARD]', (None,), ("at",))
def _fail(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Stop with an error. In a `check`, it is reported at the card."""
    text = given[None]
    if not isinstance(text, nodes.Text):
        return _refused(scope, text, '`fail` takes text in "quotes", with names in {braces}')
    card = (
        expressions.expect(scope, given["at"], CARD, "what is at fault")
        if "at" in given
        else ir.NONE
    )
    fault = ir.call(faults.fail, templates.worded(scope, text, ir.NONE), card)
    return calls.Called([ir.Do(node.position, fault)])


@_verb("random LIST", (None,))
def _random(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Pick one item by chance, or `none`: `let card = random rival.hand`."""
    items, element = expressions.listed(scope, given[None], "what `random` picks from")
    picked = scope.unit.local()
    pick = ir.Assign(node.position, picked, ir.call(chance.pick, items, ir.Const(element)))
    return calls.Called([pick], Typed(picked, element))


def _ability_arguments(scope: Scope, node: nodes.Call, given: Given) -> list[ir.Expr] | None:
    ability = functions.ability_named(scope, given[None], node)
    card = expressions.expect(scope, given["of"], CARD, "what has the ability")
    seat = (
        expressions.expect(scope, given["for"], SEAT, "who uses it")
        if "for" in given
        else scope.you
    )
    if ability is None:
        return None
    uses = scope.unit.uses
    (uses.committed if node.verb.text == "commit" else uses.run).add(ability.name)
    chosen = functions.selector(scope, ability, given.get("with"), node)
    return [ir.Const(scope.unit.abilities[ability.name]), card, seat, chosen]


@_verb("run ABILITY of CARD [with NUMBER or WINDOW] [for SEAT]", (None, "of"), ("with", "for"))
def _run(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Carry out a card's ability, wherever the card is."""
    arguments = _ability_arguments(scope, node, given)
    return calls.Called([ir.Invoke(node.position, abilities.run, arguments)] if arguments else [])


@_verb("commit ABILITY of CARD [with NUMBER or WINDOW] [for SEAT]", (None, "of"), ("with", "for"))
def _commit(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    """Settle now which clause a later `run` uses, so that its `if` is not asked again."""
    arguments = _ability_arguments(scope, node, given)
    return calls.Called(
        [ir.Do(node.position, ir.Call(abilities.commit, arguments))] if arguments else []
    )


@_verb("kernel PRIMITIVE", (None,))
def _kernel(scope: Scope, node: nodes.Call, given: Given) -> calls.Called:
    primitive, position = given[None], node.position
    if scope.symbols.layers[scope.layer].role != "kernel" or not isinstance(primitive, nodes.Apply):
        return _refused(scope, node, "there is no action `kernel`")
    name = primitive.function.text
    arguments = [expressions.lower(scope, argument).code for argument in primitive.arguments]
    if name == "phases":
        return calls.Called(_each_phase(scope, node))
    if name == "begin_turn":
        begin = ir.Invoke(position, effects.begin_turn, arguments)
        return calls.Called([ir.If(position, ir.op("s.effects"), [begin])])
    function, kind = _PRIMITIVES[name]
    if kind is None:
        return calls.Called([ir.Do(position, ir.Call(function, arguments))])
    return calls.Called([], Typed(ir.Call(function, arguments), kind))


def _each_phase(scope: Scope, node: nodes.Call) -> list[ir.Stmt]:
    position, symbols = node.position, scope.symbols
    current, skipped = (
        ir.op("s.variables[_0]", ir.Const(symbols.variables[name].spec.slot))
        for name in ("current_phase", "phases_skipped")
    )
    return [
        ir.If(
            position,
            ir.op("_0 <= _1", skipped, ir.Const(index)),
            [
                ir.Assign(position, current, ir.Const(phase.name)),
                ir.Invoke(position, scope.unit.callee(phase).entry, [ir.NONE, scope.you]),
            ],
        )
        for index, phase in enumerate(symbols.phases)
    ]
