"""Whether every seat can tell which of several blocks ran, from what each one says or moves."""

from __future__ import annotations

import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.game import TypedGame

Signs = frozenset[Hashable]  # such as the wording of a line, or a zone that a card moves to

_ANY_MOVE, _QUESTION, _SECRET_QUESTION = "move", "question", "secret question"
_EXPRESSIONS = (typed.Call, typed.ListOf, typed.Conditional, typed.Default, typed.Message)
_MOST_CERTAIN = 8  # sets of signs that are kept for one block
_DEEPEST = 40  # calls within calls


class Announcements:
    def __init__(self, game: TypedGame) -> None:
        self.game = game
        self._certain: dict[sym.Action, list[Signs]] = {}
        self._possible: dict[sym.Action, Signs] = {}
        self._contents_of = functools.cache(lambda x: _contents(game.actions[x].versions))
        self._times_said = Counter(map(_sign, game.every(typed.VerbCall)))
        self._possible_from = functools.cache(self._possible_from_statement)
        self._depth = 0

    def look_alike(
        self, blocks: Sequence[typed.Block], origins: Sequence[sym.Zone | None]
    ) -> set[int]:
        """The blocks that could be taken for another, by their places.

        Two differ if one is sure to give a sign, before any decision, that the other never gives,
        or if they act on cards from different zones, which are their `origins`.
        """
        certain, possible = [*map(self.certain, blocks)], [*map(self.possible, blocks)]
        if any(map(_stores, blocks)):  # then a mistake would last, so only the surest signs count
            certain = [*map(self._own_words, blocks)]

        def stands_out(one: int, other: int) -> bool:
            if origins[one] and origins[other] and origins[one] is not origins[other]:
                return True
            return any(not _overlap(signs, possible[other]) for signs in certain[one])

        pairs = itertools.combinations(range(len(blocks)), 2)
        return {n for a, b in pairs if not (stands_out(a, b) or stands_out(b, a)) for n in (a, b)}

    def origin(self, arm: typed.Arm) -> sym.Zone | None:
        """The zone that an arm's card is chosen from, if the arm begins by moving or turning it."""
        match arm.body:
            case [typed.ActionCall(arguments=[typed.Name(symbol=card), *_]) as call, *_]:
                moves = any(
                    not isinstance(x, tuple) for signs in self.certain([call]) for x in signs
                )
                if arm.source and card is arm.chosen and moves:
                    return zone_named(typed.unfiltered(arm.source)[0])
        return None

    def _own_words(self, block: typed.Block) -> list[Signs]:
        """The lines that it always says before any decision, and that nothing else says."""
        opening = itertools.takewhile(lambda each: not self.interrupts([each]), block)
        said = (_sign(each) for each in opening if isinstance(each, typed.VerbCall))
        return [frozenset([sign]) for sign in said if sign and self._times_said[sign] == 1]

    def possible(self, block: typed.Block) -> Signs:
        return frozenset[Hashable]().union(*map(self._possible_from, block))

    def _possible_from_statement(self, statement: trees.Node) -> Signs:
        own, called = _contents([statement])
        return own.union(*map(self._possible_in, called))

    def _possible_in(self, start: sym.Action) -> Signs:
        if start not in self._possible:
            found, seen, waiting = frozenset[Hashable](), {start}, [start]
            while waiting:
                own, called = self._contents_of(waiting.pop())
                found |= own
                waiting += called - seen
                seen |= called
            self._possible[start] = found
        return self._possible[start]

    def certain(self, block: typed.Block) -> list[Signs]:
        """One sign of each of these sets is given before the block waits for a decision.

        It takes a loop to run, and an action not to be skipped, as is usual.
        """
        found: list[Signs] = []
        for place, statement in enumerate(block):
            asks = self.asks([statement])
            node: trees.Node | None = statement
            node = node.result if isinstance(node, typed.Set) else node
            node = node.value if isinstance(node, typed.Let) else node
            if sign := _sign(node):
                is_seen = sign not in (_SECRET_QUESTION, self.game.symbols.actions["shuffle"])
                found += [frozenset([sign])] * is_seen
            elif isinstance(node, typed.Repeat | typed.For):
                found += self.certain(node.body)
            elif isinstance(node, typed.ActionCall):
                found += self._certain_of(node.symbol)
            elif isinstance(node, typed.If):
                # If one branch waits for a decision, the other goes on to what follows.
                rest = block[place + 1 : place + 1 + _MOST_CERTAIN] if asks else ()
                pairs = itertools.product(
                    self.certain(node.body) or self.certain([] if self.asks(node.body) else rest),
                    self.certain(node.otherwise)
                    or self.certain([] if self.asks(node.otherwise) else rest),
                )
                found += [one | other for one, other in pairs]
            if len(found) >= _MOST_CERTAIN or asks:
                break
        return found[:_MOST_CERTAIN]

    def _certain_of(self, action: sym.Action) -> list[Signs]:
        if action not in self._certain and self._depth < _DEEPEST:
            self._certain[action], self._depth = [], self._depth + 1
            self._certain[action] = self.certain(self.game.actions[action].versions[-1].statements)
            self._depth -= 1
        return self._certain.get(action, [])

    def asks(self, block: typed.Block) -> bool:
        return not self.possible(block).isdisjoint([_QUESTION, _SECRET_QUESTION])

    def interrupts(self, block: typed.Block) -> bool:
        """Whether it may ask something, or jump out of the block that it is in."""
        return self.asks(block) or any(
            getattr(node, "verb", "") in typed.JUMPS for node in _statements(block)
        )


def _statements(roots: Sequence[trees.Node]) -> Iterator[trees.Node]:
    return trees.walk(roots, lambda node: not isinstance(node, _EXPRESSIONS))


def _stores(block: typed.Block) -> bool:
    """Whether it keeps something where no seat may see it."""
    for node in _statements(block):
        target = getattr(node.target, "symbol", None) if isinstance(node, typed.Set) else None
        if isinstance(node, typed.Limited) or getattr(target, "is_secret", False):
            return True
    return False


def _contents(roots: Sequence[trees.Node]) -> tuple[Signs, set[sym.Action]]:
    """The signs that these statements give themselves, and the other actions that they call."""
    signs, called = set(), set()
    for node in _statements(roots):
        if sign := _sign(node):
            signs.add(sign)
        elif isinstance(node, typed.ActionCall):
            called.add(node.symbol)
    return frozenset(signs), called


def is_kernel(action: sym.Action, *names: str) -> bool:
    return action.layer == 0 and action.name in names


def zone_named(expression: typed.Expression) -> sym.Zone | None:
    """The zone that an expression always gives, whichever seat's it is."""
    symbol = getattr(typed.written(expression), "symbol", None)
    return symbol if isinstance(symbol, sym.Zone) else None


def _sign(node: trees.Node | None) -> Hashable:
    match node:
        case typed.VerbCall(_, "say", [typed.Message(_, parts)]):
            return tuple(part if isinstance(part, str) else None for part in parts)
        case typed.ActionCall(_, action, arguments) if is_kernel(action, "move"):
            return zone_named(arguments[1]) or _ANY_MOVE
        case typed.ActionCall(_, action) if is_kernel(action, "flip", "shuffle", "end_game"):
            return action
        case typed.Ask() | typed.May():
            return _SECRET_QUESTION if getattr(node, "is_secret", False) else _QUESTION
    return None


def _overlap(ours: Signs, theirs: Signs) -> bool:
    def moves_anywhere(one: Signs, other: Signs) -> bool:
        return _ANY_MOVE in one and any(isinstance(sign, sym.Zone) for sign in other)

    return bool(ours & theirs) or moves_anywhere(ours, theirs) or moves_anywhere(theirs, ours)
