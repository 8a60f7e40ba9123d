"""Whether a list of cards is sure to be some of the cards now in one zone, each at most once.

Such cards are seen by the same seats, so a question about them need not look at each one.
"""

from __future__ import annotations

from collections.abc import Sequence

from talespin.kernel import builtins
from talespin.language import ir
from talespin.language.unit import Unit

_MOST_CALLS = 10  # that are followed into values, which may call each other without end


def is_from_one_zone(unit: Unit, cards: ir.Expr) -> bool:
    """Ask this only once every rule is known, since a `modify` could give any cards at all."""
    return _Search(unit).holds(cards, frozenset())


class _Search:
    def __init__(self, unit: Unit) -> None:
        self.unit, self.calls = unit, 0

    def holds(self, cards: ir.Expr | None, such: frozenset[str]) -> bool:
        """`such` are the locals of which it is known."""
        match cards:
            case ir.Op("s.zones[_0]" | "s.zones[_0][:]") | ir.Items([]):
                return True
            case ir.Local(name):
                return name in such
            case ir.Each(variable, source, element):
                return element is variable and self.holds(source, such)
            case ir.Op("_1 if _0 else _2", [_, then, otherwise]):
                return self.holds(then, such) and self.holds(otherwise, such)
            case ir.Call(builtins.metered | builtins.without, [source, *_]):
                return self.holds(source, such)
            case ir.Call(ir.Routine() as entry, arguments):
                return self.holds_of_value(entry, arguments, such)
        return False

    def holds_of_value(
        self, entry: ir.Routine, arguments: Sequence[ir.Expr], outer: frozenset[str]
    ) -> bool:
        self.calls += 1
        body = self.unit.unmodified_body(entry)
        if body is None or self.calls > _MOST_CALLS:
            return False
        pairs = zip(body.parameters, arguments, strict=True)
        such = frozenset(name.name for name, given in pairs if self.holds(given, outer))
        for statement in body.body:
            match statement:
                case ir.Assign(_, ir.Local(name), value) if self.holds(value, such):
                    such |= {name}
                case ir.Return(_, value):
                    return self.holds(value, such)
        return False
