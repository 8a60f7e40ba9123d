"""Where the cards that an arm offers come from, and whether it picks among them by their faces.

An arm that filters on what is printed is a search: it shows the seat the cards that it offers, and
shuffles a hidden zone that it went through. A filter that also reads `faceup` is taken to know what
it is doing. Both questions follow values, conditionals and `let`s, so spelling does not matter.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from talespin.kernel.types import CARD
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.game import TypedGame, direct
from talespin.language.check.symbols import Local
from talespin.language.ir.nodes import Effect
from talespin.language.syntax import nodes

_LOOKS = Effect.FACE | Effect.FACING
_REORDERING = [builtins.FUNCTIONS[name] for name in ("reversed", "distinct", "sorted")]
_MOST_FOLLOWED = 200  # parts of one arm's source; values may call each other without end


class Guard(NamedTuple):
    condition: typed.Expression
    holds: bool


class Binding(NamedTuple):
    local: Local
    value: typed.Expression


class Source(NamedTuple):
    """One list that the cards may be drawn from, if the guards on the way to it hold."""

    cards: typed.Expression
    path: tuple[Guard | Binding, ...] = ()
    looks_at: Effect = Effect.NONE  # what the filters on the way read of each card
    is_alone: bool = True  # no other cards can be among them

    @property
    def is_searched(self) -> bool:
        return self.looks_at & _LOOKS == Effect.FACE

    @property
    def zone(self) -> typed.Expression | None:
        """The zone, if the list is the whole of one."""
        is_whole = isinstance(self.cards, typed.Call) and self.cards.symbol is builtins.CARDS_OF
        return typed.written(self.cards) if is_whole else None

    @property
    def visibility(self) -> str | None:
        """Of its zone, or None if only play can tell which zone that is."""
        symbol = getattr(self.zone, "symbol", None)
        return symbol.spec.visibility if isinstance(symbol, sym.Zone) else None

    def resolved(self, node: typed.Expression) -> typed.Expression:
        """What a parameter or a default stands for on this path."""
        for step in reversed(self.path):
            node = node.value if isinstance(node, typed.Default) else node
            if isinstance(step, Binding) and getattr(node, "symbol", None) is step.local:
                node = step.value
        return node.value if isinstance(node, typed.Default) else node


def sources(game: TypedGame, arm: typed.Arm) -> list[Source]:
    assert arm.source
    assert arm.item
    search = _Search(game)
    looks_at = search.looks_at(arm.condition, {arm.item}) if arm.condition else Effect.NONE
    if arm.amount and arm.amount.test and arm.amount.candidate:
        looks_at = search.looks_at(arm.amount.test, {arm.amount.candidate})
    found = list(search.sources(Source(arm.source, (), looks_at), {}))
    return _by_spelling(game, arm, found) if game.edition.searches_by_spelling else found


# For each parameter of a value being followed: its argument, and the parameters in force there.
_Arguments = Mapping[Local, tuple[typed.Expression, "_Arguments"]]


class _Search:
    def __init__(self, game: TypedGame) -> None:
        self.game, self.left = game, _MOST_FOLLOWED
        self.inside: list[typed.Formula] = []
        self.seen: dict[tuple[typed.Node, frozenset[Local]], Effect] = {}

    def sources(self, source: Source, arguments: _Arguments) -> Iterator[Source]:
        def follow(cards: typed.Expression, **changes: object) -> Iterator[Source]:
            return self.sources(source._replace(cards=cards, **changes), arguments)  # type: ignore[arg-type]

        self.left -= 1
        match node := source.cards if self.left > 0 else None:
            case typed.Default(value=cards) | typed.Name(definition=cards) if cards:
                yield from follow(cards)
            case typed.Name(symbol=local) if local in arguments:
                yield from self.sources(
                    source._replace(cards=arguments[local][0]), arguments[local][1]
                )
            case typed.Conditional():
                for holds, branch in ((True, node.then), (False, node.otherwise)):
                    yield from follow(branch, path=(*source.path, Guard(node.condition, holds)))
            case typed.Call(_, _, builtins.WHERE, [cards, typed.PerItem() as test]):
                yield from follow(
                    cards, looks_at=source.looks_at | self.looks_at(test.body, {test.item})
                )
            case typed.Call(_, _, builtins.JOIN, sides):
                for side in sides:
                    yield from follow(side, is_alone=False)
            case typed.Call(_, _, symbol, [cards, *_]) if symbol in (
                builtins.WITHOUT,
                *_REORDERING,
            ):
                yield from follow(cards)
            case typed.Call(symbol=sym.Value() | typed.Formula()):
                yield from self.through_value(source, node, arguments)
            case _:
                yield source

    def through_value(
        self, source: Source, call: typed.Call, outer: _Arguments
    ) -> Iterator[Source]:
        formula, is_alone = call.symbol, source.is_alone
        if isinstance(formula, sym.Value):
            is_alone = is_alone and not self.game.modifiers(formula)
            formula = self.game.values[formula][-1]
        assert isinstance(formula, typed.Formula)
        if formula.result is None or formula in self.inside:
            yield source
            return
        given = dict(zip(formula.parameters, call.arguments, strict=True))
        lets = {x.symbol: x.value for x in formula.lets if isinstance(x.value, typed.Expression)}
        path = (*source.path, *(Binding(*each) for each in (*given.items(), *lets.items())))
        arguments = {local: (value, outer) for local, value in given.items()}
        self.inside.append(formula)
        yield from self.sources(Source(formula.result, path, source.looks_at, is_alone), arguments)
        self.inside.pop()

    def looks_at(self, root: typed.Node, cards: set[Local]) -> Effect:
        """Whether this reads the face, or the facing, of a card that one of these locals holds."""
        found, cards = Effect.NONE, set(cards)
        for node in trees.walk([root]):
            if isinstance(node, typed.Let) and _may_hold(node.value, cards):
                cards.add(node.symbol)
            elif isinstance(node, typed.Call):
                held = [_may_hold(each, cards) for each in node.arguments]
                if any(held):
                    cards.update(
                        x.item for x in node.arguments if isinstance(x, typed.PerItem) and held[0]
                    )
                    found |= self.call_looks_at(node, held)
        return found

    def call_looks_at(self, call: typed.Call, held: Sequence[bool]) -> Effect:
        """Of a value's modifiers, only those that are always in force count."""
        callee, bodies = call.symbol, list[tuple[typed.Node, Sequence[Local]]]()
        if isinstance(callee, sym.Value):
            bodies += [(x, x.event[1:]) for x in self.game.modifiers(callee) if x.is_standing]
            callee = self.game.values[callee][-1]
        if isinstance(callee, typed.Formula):
            bodies.append((callee, callee.parameters))
        found = direct(call) & _LOOKS
        for body, parameters in bodies:
            cards = frozenset(each for each, holds in zip(parameters, held, strict=True) if holds)
            if (body, cards) not in self.seen and len(self.seen) < _MOST_FOLLOWED:
                self.seen[body, cards] = Effect.NONE
                self.seen[body, cards] = self.looks_at(body, set(cards))
            found |= self.seen.get((body, cards), Effect.NONE)
        return found


def _may_hold(node: typed.Node, cards: set[Local]) -> bool:
    """Whether an expression can give a card that one of these locals holds."""
    if not isinstance(node, typed.Expression) or CARD not in (node.type, node.type.element):
        return False
    if isinstance(node, typed.Name):
        return node.symbol in cards
    if isinstance(node, typed.Call) and isinstance(node.symbol, sym.Variable):
        return False
    return any(
        _may_hold(each, cards) for each in trees.children(node) if isinstance(each, typed.Node)
    )


def _by_spelling(game: TypedGame, arm: typed.Arm, found: Sequence[Source]) -> list[Source]:
    """The first edition saw only `it.NAME` and `it is KIND`, written among the arm's operators."""
    assert arm.source
    cards, filters = typed.unfiltered(arm.source)
    tests = [*filters, arm.condition] if arm.condition else filters
    looks_at, names = Effect.NONE, ("it", arm.syntax.variable.text)
    operators = (nodes.Unary, nodes.Binary)
    for node in trees.walk([each.syntax for each in tests], lambda x: isinstance(x, operators)):
        if (
            isinstance(node, nodes.Member | nodes.IsKind)
            and getattr(node.subject, "text", "") in names
        ):
            word = node.name.text if isinstance(node, nodes.Member) else "kind"
            is_printed = word in ("name", "kind") or word in game.symbols.fields
            looks_at |= (
                Effect.FACING if word == "faceup" else Effect.FACE if is_printed else looks_at
            )
    if looks_at != Effect.FACE:
        return [each._replace(looks_at=Effect.NONE) for each in found]
    source = arm.syntax.source
    while isinstance(source, nodes.Where):
        source = source.source
    is_named = isinstance(source, nodes.Name | nodes.Member)
    return [Source(cards if is_named else arm.source, (), looks_at, False)]
