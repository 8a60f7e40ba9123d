"""Checks text with gaps, for `say`, prompts and `fail`.

`{who}` and `{card.name}` are filled in for each reader, `{n|card|cards}` adds the right noun,
and `{{` is a brace.
"""

from __future__ import annotations

import re

from talespin.kernel.types import NUMBER
from talespin.language.check import typed
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\{")
_GAP = re.compile(r"\s*([^\W\d]\w*(?:\.[^\W\d]\w*)*)\s*(?:\|([^|]*)\|([^|]*))?")


def check(scope: Scope, text: nodes.Text) -> typed.Message:
    parts: list[str | typed.Gap] = []
    done = 0
    for piece in _PIECE.finditer(text.value):
        parts.append(text.value[done : piece.start()])
        done = piece.end()
        position = text.position_at(piece.start() + 1)
        if piece[0] in ("{{", "}}"):
            parts.append(piece[0][0])
        elif gap := _GAP.fullmatch(piece[1] or ""):
            first, *rest = gap[1].split(".")
            node: nodes.Expression = nodes.Name(position, first)
            for name in rest:
                node = nodes.Member(position, node, nodes.Name(position, name))
            value, units = scope.check(node), None if gap[2] is None else (gap[2], gap[3])
            if units:
                scope.fit(value, NUMBER, "what comes before `|`")
            parts.append(typed.Gap(node, value, units))
        else:
            forms = "{name}, {name.field} or {number|one|many}"
            message = f"a gap in text is {forms}; write {{{{ for a brace"
            scope.report.error("syntax", position, message)
    return typed.Message(text, [part for part in (*parts, text.value[done:]) if part])
