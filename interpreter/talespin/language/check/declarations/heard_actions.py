"""Applies a kind's trait `hears [ACTIONS]`.

A card's rule about one of those actions works wherever the card is, if its condition requires
`card == this`. Such a rule is read as if it stood under `while anywhere:`.
"""

from __future__ import annotations

import dataclasses
from typing import Any

from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes


def placed(line: nodes.CardLine, kind: sym.Kind) -> Any:
    """The line, with its `in_zones` filled in if it is such a rule."""
    if (
        isinstance(line, nodes.Rule)
        and line.timing in ("before", "instead of", "after")
        and not line.in_zones
        and str(line.target) in kind.heard_actions
        and _is_about_this(line.condition)
    ):
        anywhere = nodes.InZones(line.position, (), None, is_implied=True)
        return dataclasses.replace(line, in_zones=anywhere)
    return line


def _is_about_this(condition: nodes.Expression | None) -> bool:
    """Whether it can hold only if `card == this`."""
    if not isinstance(condition, nodes.Binary):
        return False
    sides = condition.left, condition.right
    if condition.operator == "and":
        return any(map(_is_about_this, sides))
    names = {each.text for each in sides if isinstance(each, nodes.Name)}
    return condition.operator == "==" and names == {"card", "this"}
