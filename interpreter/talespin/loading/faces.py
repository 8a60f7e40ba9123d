"""Works out which settings of a game's `face` declarations each card has, and their values."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from talespin.errors import Diagnostic, ScriptError
from talespin.kernel import api, narration
from talespin.kernel.state import State
from talespin.kernel.types import FLAG, NUMBER, Type
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.bodies import expressions, statements
from talespin.language.check.presentation import faces
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker
from talespin.language.compiler import Compiled
from talespin.language.syntax import nodes, parser
from talespin.loading import borrowed_boards, files

_FILE = "faces.tale"  # of a shipped ruleset
_NEEDS = {"pips": "corner", "suit": "corner"}
_MOST_PIPS = 13


class Applied(NamedTuple):
    """A setting on one card. Each part is a number, a flag, text or a list of these."""

    name: str
    parts: dict[str, Any]
    shows: Sequence[str]


class Looks(NamedTuple):
    cards: dict[str, list[Applied]]  # the most general first
    back: list[Applied]
    shapes: dict[str, str]  # each path by its name
    warnings: list[Diagnostic]  # for each setting that could not be worked out for some card


def are_amended(symbols: sym.Symbols) -> bool:
    """Whether a user's script has a face."""
    own = [script for layer in symbols.layers if not layer.is_shipped for script in layer.scripts]
    return any(faces.declared_in(own, 0))


def work_out(compiled: Compiled) -> Looks:
    symbols = compiled.typed.symbols
    checker = Checker(compiled.typed, Report(), expressions.check, statements.check_block)
    checked = faces.check_leniently(checker, [*_declarations(symbols.layers)])
    evaluator = _Evaluator(compiled, checked)
    cards = {name: evaluator.settings_of(card) for name, card in symbols.cards.items()}
    back = [Applied(each.name, each.parts, ()) for each in checked.back]
    return Looks(cards, back, checked.shapes, [*evaluator.warnings.values()])


def _declarations(layers: Sequence[sym.Layer]) -> Iterator[sym.Layered[Any]]:
    """A root ruleset with no face borrows those of the shipped ruleset that it is a copy of."""
    own = (each.node for each in faces.declared_in(layers[1].scripts, 1))
    has_faces = any(isinstance(each, nodes.Face) for each in own)
    folder = borrowed_boards.original_of(layers[1]) or files.shipped("rulesets").get(layers[1].name)
    if not has_faces and folder and (folder / _FILE).is_file():
        yield from faces.declared_in([parser.parse(files.read_source(folder / _FILE))], 1)
    for index, layer in enumerate(layers):
        yield from faces.declared_in(layer.scripts, index)


class _Evaluator:
    """Works out expressions as a `check` does, with every card still in the box."""

    def __init__(self, compiled: Compiled, checked: faces.Faces) -> None:
        self.compiled, self.checked = compiled, checked
        self.state = State(compiled.program, seed=0, log=False)
        self.warnings: dict[faces.Setting, Diagnostic] = {}
        general_first = sorted(compiled.typed.symbols.kinds, key=lambda kind: len(kind.lineage))
        self.kinds = [each.name for each in general_first if each.name != faces.EVERY_CARD]

    def settings_of(self, card: sym.Card) -> list[Applied]:
        kinds = [faces.EVERY_CARD, *(each for each in self.kinds if each in card.kind.lineage)]
        settings = [each for kind in kinds for each in self.checked.of_kinds.get(kind, ())]
        applied = {}
        for setting in [*settings, *self.checked.of_cards.get(card.name, ())]:
            try:
                if setting.condition is None or self.value(setting.condition, card):
                    parts = {word: self.part(each, card) for word, each in setting.parts.items()}
                    applied[setting] = Applied(setting.name, parts, setting.shows)
            except ScriptError as error:
                self.warn(setting, card, error.diagnostics[0].message)
        names = {each.name for each in applied}
        for setting, each in applied.items():
            if (needed := _NEEDS.get(each.name)) and needed not in names:
                self.warn(setting, card, f"`{each.name}` is only for a card with `{needed}`")
            elif each.name == "pips" and not 0 <= each.parts[""] <= _MOST_PIPS:
                self.warn(setting, card, f"a card has from 0 to {_MOST_PIPS} pips")
        return [*applied.values()]

    def warn(self, setting: faces.Setting, card: sym.Card, why: str) -> None:
        message = f"`{card.name}` is drawn without this: {why}"
        self.warnings.setdefault(setting, setting.syntax.position.warning(message, "fault"))

    def value(self, expression: typed.Expression, card: sym.Card) -> Any:
        function, names = self.compiled.code.function_of(expression)
        given = (card.face if x is self.checked.card else card.fields[x.name] for x in names)
        return api.call(self.state, function, *given)

    def part(self, part: str | typed.Expression | typed.Message, card: sym.Card) -> Any:
        if isinstance(part, str):
            return part
        if isinstance(part, typed.Message):
            return "".join(x if isinstance(x, str) else self.gap(x, card) for x in part.parts)
        return self.plain(self.value(part, card), part.type)

    def gap(self, gap: typed.Gap, card: sym.Card) -> str:
        value = self.value(gap.value, card)
        if gap.units:
            return f"{value} {gap.units[value != 1]}"
        return str(api.call(self.state, narration.describe, value, gap.value.type, 0))

    def plain(self, value: Any, kind: Type) -> Any:
        if kind.element:
            return [self.plain(each, kind.element) for each in value]
        if kind in (NUMBER, FLAG):
            return value
        return api.call(self.state, narration.describe, value, kind, 0) if value else ""
