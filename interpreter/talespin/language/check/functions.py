"""The built-in functions. A script's own value of the same name wins, so more can be added.

To add one, write its lowering here under `@_function`; its docstring is its documentation.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from talespin.errors import did_you_mean
from talespin.kernel import abilities, builtins
from talespin.kernel.types import CARD, FLAG, NUMBER, SEAT, SEATS, UNKNOWN, WINDOW, list_of
from talespin.language import arms, ir
from talespin.language.check import expressions, references, values
from talespin.language.check import symbols as sym
from talespin.language.check.scope import FAULTY, Scope, Typed
from talespin.language.syntax import nodes
from talespin.language.unit import REQUIRES

Lowering = Callable[[Scope, nodes.Apply], Typed]


@dataclass(frozen=True)
class Function:
    usage: str
    counts: range
    lower: Lowering

    @property
    def doc(self) -> str:
        return self.lower.__doc__ or ""


FUNCTIONS: dict[str, Function] = {}


def _function(usage: str, fewest: int, most: int) -> Callable[[Lowering], Lowering]:
    def register(lowering: Lowering) -> Lowering:
        FUNCTIONS[usage.partition("(")[0]] = Function(usage, range(fewest, most + 1), lowering)
        return lowering

    return register


def apply(scope: Scope, node: nodes.Apply) -> Typed:
    name, symbols = node.function.text, scope.symbols
    value, function = symbols.values.get(name, scope.layer), FUNCTIONS.get(name)
    if value and (value.layer <= scope.layer or not function):
        if len(node.arguments) > len(value.parameters):
            return scope.error(node.position, f"too many arguments: write `{value.usage}`")
        given = [
            expressions.expect(scope, argument, parameter.type, f"`{parameter.name}`")
            for argument, parameter in zip(node.arguments, value.parameters, strict=False)
        ]
        return values.call(scope, node.function, value, given)
    if function is None:
        references.offer_all(node.function, "function", FUNCTIONS)
        references.offer_all(node.function, "value", symbols.values.names())
        hint = did_you_mean(name, [*FUNCTIONS, *symbols.values.names()])
        if name in symbols.actions:
            hint = f"; `{name}` is an action, which goes on a line of its own"
        return scope.error(node.position, f"there is no function or value `{name}`{hint}")
    symbols.meanings[node.function] = references.Candidate(name, "function")
    if len(node.arguments) not in function.counts:
        return scope.error(node.position, f"wrong number of arguments: write `{function.usage}`")
    return function.lower(scope, node)


def _walk(scope: Scope, node: nodes.Apply) -> expressions.Walk:
    return expressions.walk(scope, node.arguments[0], f"what `{node.function.text}` is given")


def _numbers(scope: Scope, node: nodes.Apply) -> ir.Expr:
    """A list of numbers, or a list and a number for each of its items."""
    what = f"what `{node.function.text}` is given"
    if len(node.arguments) == 1:
        return expressions.expect(scope, node.arguments[0], list_of(NUMBER), what)
    items = _walk(scope, node)
    return items.each(expressions.expect(items.scope, node.arguments[1], NUMBER, what))


def _scored(scope: Scope, node: nodes.Apply, template: str) -> tuple[ir.Expr, expressions.Walk]:
    items = _walk(scope, node)
    score = expressions.expect(items.scope, node.arguments[1], NUMBER, "a score")
    return items.each(ir.op("(_0, _1)", ir.op(template, score), items.item)), items


def _matching(scope: Scope, node: nodes.Apply, wanted: bool) -> ir.Expr:
    items = _walk(scope, node)
    test = expressions.condition(items.scope, node.arguments[1])
    return items.each(items.item, test if wanted else ir.negation(test))


@_function("count(xs)", 1, 1)
def _count(scope: Scope, node: nodes.Apply) -> Typed:
    """How many items a list has, or how many cards a zone."""
    return Typed(ir.op("len(_0)", expressions.peek(_walk(scope, node).source)), NUMBER)


@_function("sum(xs, number)", 1, 2)
def _sum(scope: Scope, node: nodes.Apply) -> Typed:
    """The total of a list of numbers, or of a number worked out for each item `it`."""
    total = ir.op("sum(_0)", _numbers(scope, node))
    is_printed = isinstance(node.arguments[-1], nodes.Member)  # a field or a variable, mostly
    return Typed(total if is_printed else ir.call(builtins.sized, total), NUMBER)


def _extreme(scope: Scope, node: nodes.Apply, template: str) -> Typed:
    what = f"what `{node.function.text}` compares"
    if len(node.arguments) == 1:
        return Typed(ir.op(template, _numbers(scope, node)), NUMBER)
    first, *others = node.arguments
    typed = expressions.lower(scope, first, NUMBER)
    if expressions.as_list(typed).type.element:
        advice = f"write `{node.function.text}(each(LIST, ...))`, or `best` for the item itself"
        return scope.error(first.position, f"for a number from each item, {advice}")
    numbers = [expressions.fit(scope, first, typed, NUMBER, what)]
    numbers += [expressions.expect(scope, argument, NUMBER, what) for argument in others]
    return Typed(ir.op(template, ir.bundle(*numbers)), NUMBER)


@_function("min(a, b)", 1, 99)
def _min(scope: Scope, node: nodes.Apply) -> Typed:
    """The least of some numbers, or of one list of them. 0 for an empty list."""
    return _extreme(scope, node, "min(_0 or (0,))")


@_function("max(a, b)", 1, 99)
def _max(scope: Scope, node: nodes.Apply) -> Typed:
    """The greatest of some numbers, or of one list of them. 0 for an empty list."""
    return _extreme(scope, node, "max(_0 or (0,))")


@_function("abs(number)", 1, 1)
def _abs(scope: Scope, node: nodes.Apply) -> Typed:
    """A number without its sign."""
    number = expressions.expect(scope, node.arguments[0], NUMBER, "what `abs` is given")
    return Typed(ir.op("abs(_0)", number), NUMBER)


@_function("any(xs, condition)", 1, 2)
def _any(scope: Scope, node: nodes.Apply) -> Typed:
    """Whether some item `it` meets the condition or, with none, whether there is any item."""
    found = _matching(scope, node, True) if node.arguments[1:] else _walk(scope, node).source
    return Typed(ir.op("not not _0", expressions.peek(found)), FLAG)


@_function("all(xs, condition)", 2, 2)
def _all(scope: Scope, node: nodes.Apply) -> Typed:
    """Whether every item `it` meets the condition. True for an empty list."""
    return Typed(ir.negation(_matching(scope, node, False)), FLAG)


def _end(scope: Scope, node: nodes.Apply, one: str, several: str) -> Typed:
    items = _walk(scope, node)
    source = expressions.peek(items.source)
    if len(node.arguments) == 1:
        return Typed(ir.op(one, source, ir.Const(items.element.default)), items.element)
    amount = expressions.expect(scope, node.arguments[1], NUMBER, "how many to take")
    return Typed(ir.op(several, source, amount), list_of(items.element))


@_function("first(xs, how_many)", 1, 2)
def _first(scope: Scope, node: nodes.Apply) -> Typed:
    """The first item, which is the top card of a zone, or `none`. With a number, that many."""
    return _end(scope, node, "(_0 or (_1,))[0]", "_0[:max(_1, 0)]")


@_function("last(xs, how_many)", 1, 2)
def _last(scope: Scope, node: nodes.Apply) -> Typed:
    """The last item, which is the newest card of a zone, or `none`. With a number, that many."""
    return _end(scope, node, "(_0 or (_1,))[-1]", "_0[::-1][:max(_1, 0)][::-1]")


def _rearranged(scope: Scope, node: nodes.Apply, template: str) -> Typed:
    items = _walk(scope, node)
    return Typed(ir.op(template, expressions.peek(items.source)), list_of(items.element))


@_function("all_but_first(xs)", 1, 1)
def _all_but_first(scope: Scope, node: nodes.Apply) -> Typed:
    """A list without its first item."""
    return _rearranged(scope, node, "_0[1:]")


@_function("reversed(xs)", 1, 1)
def _reversed(scope: Scope, node: nodes.Apply) -> Typed:
    """A list from last to first."""
    return _rearranged(scope, node, "_0[::-1]")


@_function("distinct(xs)", 1, 1)
def _distinct(scope: Scope, node: nodes.Apply) -> Typed:
    """A list without its repeats."""
    items = _walk(scope, node)
    return Typed(ir.call(builtins.distinct, items.source), list_of(items.element))


@_function("each(xs, expression)", 2, 2)
def _each(scope: Scope, node: nodes.Apply) -> Typed:
    """The list of what an expression gives for each item `it`."""
    items = _walk(scope, node)
    code, kind = expressions.lower(items.scope, node.arguments[1])
    if kind.element:
        return Typed(ir.call(builtins.flatten, items.each(ir.call(builtins.held, code))), kind)
    return Typed(items.each(code), list_of(kind))


def _top(scope: Scope, node: nodes.Apply, template: str) -> Typed:
    scored, items = _scored(scope, node, template)
    return Typed(ir.call(builtins.best, scored, ir.Const(items.element.default)), items.element)


@_function("best(xs, score)", 2, 2)
def _best(scope: Scope, node: nodes.Apply) -> Typed:
    """The item `it` with the highest score, the first on a tie, or `none`."""
    return _top(scope, node, "_0")


@_function("worst(xs, score)", 2, 2)
def _worst(scope: Scope, node: nodes.Apply) -> Typed:
    """The item `it` with the lowest score, the first on a tie, or `none`."""
    return _top(scope, node, "-_0")


@_function("sorted(xs, score)", 2, 2)
def _sorted(scope: Scope, node: nodes.Apply) -> Typed:
    """The items from the lowest score to the highest."""
    scored, items = _scored(scope, node, "_0")
    return Typed(ir.call(builtins.ascending, scored), list_of(items.element))


@_function("clockwise(seat)", 1, 1)
def _clockwise(scope: Scope, node: nodes.Apply) -> Typed:
    """Every seat in turn order, starting with this one."""
    seats = sorted(filter(None, scope.symbols.seats.values()))
    rotations = ir.Const([seats, *(seats[n:] + seats[:n] for n in range(len(seats)))])
    seat = expressions.expect(scope, node.arguments[0], SEAT, "what `clockwise` is given")
    return Typed(ir.op("_0[_1]", rotations, seat), SEATS)


@_function('named("Card name")', 1, 1)
def _named(scope: Scope, node: nodes.Apply) -> Typed:
    """A card as printed, to read or to `create`. It is in no zone, and is not any of its copies."""
    name = node.arguments[0]
    if not isinstance(name, nodes.Text):
        return scope.error(name.position, '`named` takes a card\'s name in "quotes"')
    if name.value not in scope.unit.faces:
        scope.unit.report.unknown(nodes.Name(name.position, name.value), "card", scope.unit.faces)
    return Typed(ir.Const(scope.unit.faces.get(name.value, 0)), CARD)


def ability_named(
    scope: Scope, node: nodes.Expression | None, near: nodes.Node
) -> sym.Ability | None:
    known = scope.symbols.abilities
    if not isinstance(node, nodes.Name):
        scope.error((node or near).position, f"name an ability here: {', '.join(known.names())}")
        return None
    if node.text not in known:
        scope.unit.report.unknown(node, "ability", known.names())
        return None
    scope.symbols.meanings[node] = known[node.text]
    return known.get(node.text)


def selector(
    scope: Scope, ability: sym.Ability, node: nodes.Expression | None, near: nodes.Node
) -> ir.Expr:
    """The number or window that picks among an ability's clauses."""
    if node is None:
        if ability.numbers:
            scope.error(near.position, f"`{ability.name}` needs the number that it is for")
        return ir.NONE
    if not (ability.numbers or ability.timed):
        return scope.error(node.position, f"`{ability.name}` takes no number or window").code
    kind = NUMBER if ability.numbers else WINDOW
    return expressions.expect(scope, node, kind, f"what selects `{ability.name}`")


def _ability_of(scope: Scope, node: nodes.Apply) -> tuple[sym.Ability, ir.Expr, ir.Expr] | None:
    ability = ability_named(scope, node.arguments[0], node)
    card = expressions.expect(scope, node.arguments[1], CARD, "what has the ability")
    return (ability, ir.Const(scope.unit.abilities[ability.name]), card) if ability else None


@_function("has(ability, card, number or window)", 2, 3)
def _has(scope: Scope, node: nodes.Apply) -> Typed:
    """Whether a card has the ability at all, or for this number or window."""
    if not (found := _ability_of(scope, node)):
        return FAULTY
    ability, table, card = found
    if len(node.arguments) == 2:
        return Typed(ir.op("not not _0[s.faces[_1]]", table, card), FLAG)
    chosen = selector(scope, ability, node.arguments[2], node)
    return Typed(ir.op("_2 in _0[s.faces[_1]]", table, card, chosen), FLAG)


@_function("can(ability, card, number or window)", 2, 3)
def _can(scope: Scope, node: nodes.Apply) -> Typed:
    """Whether `you` could carry out a card's ability in full, with the card out of the way."""
    if not (found := _ability_of(scope, node)):
        return FAULTY
    ability, table, card = found
    chosen = selector(scope, ability, node.arguments[2] if node.arguments[2:] else None, node)
    clause = ir.call(abilities.usable, table, card, scope.you, chosen)
    return Typed(ir.op("_0 is not None", clause), FLAG)


@_function("meets_requirements(card)", 1, 1)
def _meets_requirements(scope: Scope, node: nodes.Apply) -> Typed:
    """Whether each of a card's `requires` lines holds for `you`."""
    card = expressions.expect(scope, node.arguments[0], CARD, "what has the requirements")
    table = ir.Const(scope.unit.abilities[REQUIRES])
    return Typed(ir.call(abilities.permits, table, card, scope.you), FLAG)


@_function("allowed(label, object)", 1, 2)
def _allowed(scope: Scope, node: nodes.Apply) -> Typed:
    """Whether no `forbid` rule denies `you` this choice."""
    label = node.arguments[0]
    if not isinstance(label, nodes.Name):
        return scope.error(label.position, "name the label of a choice here")
    arms.check_label_later(scope.unit, label)
    item = (
        expressions.lower(scope, node.arguments[1])
        if node.arguments[1:]
        else Typed(ir.NONE, UNKNOWN)
    )
    return Typed(ir.negation(arms.forbidden(scope.unit, label, scope.you, item)), FLAG)
