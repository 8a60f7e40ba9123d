"""Text with gaps, for `say`, prompts and `fail`.

`{who}` and `{card.name}` are filled in for each reader, `{n|card|cards}` adds the right noun,
and `{{` is a brace.
"""

from __future__ import annotations

import re

from talespin.kernel import narration
from talespin.kernel.types import NUMBER
from talespin.language import ir
from talespin.language.check import expressions
from talespin.language.check.scope import Scope
from talespin.language.syntax import nodes

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|\{")
_GAP = re.compile(r"\s*([^\W\d]\w*(?:\.[^\W\d]\w*)*)\s*(?:\|([^|]*)\|([^|]*))?")


def lower(scope: Scope, text: nodes.Text) -> tuple[ir.Expr, ir.Expr]:
    """The template, and the values for its gaps."""
    template: list[str | narration.Slot] = []
    filling, done = [], 0
    for piece in _PIECE.finditer(text.value):
        template.append(text.value[done : piece.start()])
        done = piece.end()
        position = text.position._replace(column=text.position.column + piece.start() + 2)
        if piece[0] in ("{{", "}}"):
            template.append(piece[0][0])
        elif gap := _GAP.fullmatch(piece[1] or ""):
            first, *rest = gap[1].split(".")
            node: nodes.Expression = nodes.Name(position, first)
            for name in rest:
                node = nodes.Member(position, node, nodes.Name(position, name))
            typed = expressions.lower(scope, node)
            units = None if gap[2] is None else (gap[2], gap[3])
            if units:
                expressions.fit(scope, node, typed, NUMBER, "what comes before `|`")
            template.append(narration.Slot(typed.type, units))
            filling.append(typed.code)
        else:
            forms = "{name}, {name.field} or {number|one|many}"
            scope.error(position, f"a gap in text is {forms}; write {{{{ for a brace")
    template.append(text.value[done:])
    return ir.Const(tuple(part for part in template if part)), ir.bundle(*filling)


def worded(scope: Scope, text: nodes.Text, reader: ir.Expr) -> ir.Expr:
    return ir.call(narration.word, *lower(scope, text), reader)


def said(scope: Scope, text: nodes.Text, audience: ir.Expr | None = None) -> ir.Stmt:
    line = ir.call(narration.say, *lower(scope, text), audience or ir.Const(None))
    return ir.If(text.position, ir.NARRATING, [ir.Do(text.position, line)])
