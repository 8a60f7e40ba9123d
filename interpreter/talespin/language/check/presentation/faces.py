"""Checks `face` and `back` declarations. They take no part in play, so none is lowered here."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Any, NamedTuple

from talespin.errors import did_you_mean
from talespin.kernel.types import CARD, FLAG, NUMBER, UNKNOWN
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check import typed
from talespin.language.check.bodies import messages
from talespin.language.check.presentation import shapes
from talespin.language.check.report import Report
from talespin.language.check.scope import Checker, Scope
from talespin.language.check.symbols import Layered, Local
from talespin.language.syntax import nodes

EVERY_CARD = "Card"
PATTERNS = ("plain", "rays", "stripes")


class Form(NamedTuple):
    usage: str  # what is in brackets may be left out
    doc: str


SETTINGS = {
    form.usage.split()[0]: form
    for form in (
        Form("colour COLOUR", 'The frame, the bands and the emblem, in a dark `"#RRGGBB"`.'),
        Form("emblem SHAPE", "The picture, unless the card has an `image`."),
        Form("pattern PATTERN", "What is behind the emblem: `rays`, `stripes` or `plain`."),
        Form("edge NUMBER [as TEXT]", "A number along the top, which shows in a fanned hand."),
        Form("mirrored", "The edge again, upside down at the foot."),
        Form(
            "icon SHAPE [for COUNT] as TEXT [meaning TEXT]",
            "Icons on the edge, or beside the kind if there is no edge. The browser explains "
            "each with its `meaning`.",
        ),
        Form("badge SHAPE as TEXT [meaning TEXT]", "A shape and a word, beside the kind."),
        Form("tag VALUE", "A word after the kind, or one for each item of a list."),
        Form(
            "stat VALUE [as TEXT]",
            "A figure under the picture. Four fit, and any more join the text.",
        ),
        Form("signed", "Stats with their sign, as in `+1`."),
        Form("note TEXT", "A reminder after the rules text, which is no part of the rules."),
        Form(
            "corner VALUE",
            "Makes a playing card, with this index and the suit in two corners and no bands.",
        ),
        Form("suit SHAPE", "A playing card's suit, if it is not the emblem."),
        Form("pips COUNT", "A playing card's suit, from 1 to 13 times, in place of the emblem."),
        Form("hide FIELD", "Takes away the field, and the earlier settings that show it."),
    )
}
_ON_THE_BACK = ("colour", "emblem", "pattern")
_PART = re.compile(r"(\[?)(?:([a-z]+) )?([A-Z]+)")
_LIGHTEST = 170  # of 255, by perceived brightness: paler colours hide the text that is set on them


class Setting(trees.Record):
    """`parts` are by the word before each, and "" for the first. A fixed one is a `str`."""

    syntax: nodes.Setting
    parts: dict[str, str | typed.Expression | typed.Message]
    condition: typed.Expression | None
    shows: list[str]  # the fields that its parts read

    @property
    def name(self) -> str:
        return self.syntax.name.text


class Faces(trees.Record):
    """The settings that have no fault, in the order written. Their locals are named as fields."""

    card: Local
    shapes: dict[str, str]
    of_kinds: dict[str, list[Setting]] = field(default_factory=dict)
    of_cards: dict[str, list[Setting]] = field(default_factory=dict)
    back: list[Setting] = field(default_factory=list)


class _Context(NamedTuple):
    scope: Scope
    shapes: Mapping[str, str]
    is_back: bool


def declared_in(scripts: Sequence[nodes.Script], layer: int) -> Iterator[Layered[Any]]:
    for each in (each for script in scripts for each in script.declarations):
        if isinstance(each, nodes.Face | nodes.Shape):
            yield Layered(each, layer)


def check_own(checker: Checker) -> None:
    """Report the faults in users' faces. A shipped setting is left out where it does not fit."""
    layers = checker.game.symbols.layers
    found = [each for n, layer in enumerate(layers) for each in declared_in(layer.scripts, n)]
    if own := [each for each in found if not layers[each.layer].is_shipped]:
        shipped = [x for x in found if isinstance(x.node, nodes.Shape) and x not in own]
        check(checker, [*shipped, *own])


def check(checker: Checker, declared: Sequence[Layered[Any]]) -> Faces:
    symbols, report = checker.game.symbols, checker.report
    paths = shapes.check((x.node for x in declared if isinstance(x.node, nodes.Shape)), report)
    faces = Faces(Local("card", CARD), paths)
    names = {"card": faces.card} | {x.name: Local(x.name, x.type) for x in symbols.fields}
    for each in (each for each in declared if isinstance(each.node, nodes.Face)):
        settings = _settings_of(faces, each.node.subject, symbols, report)
        for node in each.node.settings:
            errors, scope = report.errors, checker.scope(each.layer, "a face")
            scope.names |= names
            with checker.recovering(node.position):
                setting = _setting(_Context(scope, paths, each.node.subject is None), node)
                settings += [setting] if setting and report.errors == errors else []
    return faces


def check_leniently(checker: Checker, declared: Sequence[Layered[Any]]) -> Faces:
    """Leave out whatever has a fault, however much that is."""
    return check(replace(checker, report=_Unreported()), declared)


class _Unreported(Report):
    def error(self, *arguments: Any, **keywords: Any) -> None:
        self.errors += 1


def _settings_of(
    faces: Faces, subject: nodes.Name | nodes.Text | None, symbols: sym.Symbols, report: Report
) -> list[Setting]:
    if subject is None:
        return faces.back
    if isinstance(subject, nodes.Text):
        title = nodes.Name(subject.position, " ".join(subject.value.split()))
        if title.text not in symbols.cards:
            report.unknown(title, "card", symbols.cards)
        return faces.of_cards.setdefault(title.text, [])
    if subject.text in symbols.kinds:
        symbols.meanings[subject] = symbols.kinds[subject.text]
    elif subject.text != EVERY_CARD:
        report.unknown(subject, "kind", [EVERY_CARD, *symbols.kinds.names()])
    return faces.of_kinds.setdefault(subject.text, [])


def _setting(context: _Context, node: nodes.Setting) -> Setting | None:
    scope, name = context.scope, node.name.text
    known = _ON_THE_BACK if context.is_back else SETTINGS
    if name not in known:
        hint = did_you_mean(name, known) or f"; choose from {', '.join(known)}"
        what = "the back" if context.is_back else "a face"
        scope.error("unknown-name", node.name, f"{what} has no setting `{name}`{hint}")
        return None
    blanks = _PART.findall(SETTINGS[name].usage.removeprefix(name))
    usage = {word: (sort, bool(optional)) for optional, word, sort in blanks}
    given = [("", node.value)] if node.value else []
    given += [(each.preposition.text, each.value) for each in node.arguments]
    written, needed = dict(given), {word for word in usage if not usage[word][1]}
    if len(written) < len(given) or not needed <= written.keys() <= usage.keys():
        form = SETTINGS[name].usage.replace("COLOUR", '"#RRGGBB"')
        comma = ", and a comma before the next setting" * any(x in SETTINGS for x in written)
        scope.error("arguments", node.name, f"write `{form}`{comma}")
        return None
    parts = {word: _part(context, usage[word][0], value) for word, value in given}
    shows = _fields_read([each for each in parts.values() if not isinstance(each, str)], scope)
    if name == "stat" and "as" not in parts and not shows:
        scope.error("arguments", node.name, 'this stat needs a label; add `as "LABEL"`')
    if context.is_back and node.condition:
        scope.error("misplaced", node.condition, "every card has the same back, so it has no `if`")
    condition = scope.condition(node.condition) if node.condition else None
    return Setting(node, parts, condition, shows)


def _part(
    context: _Context, sort: str, node: nodes.Expression
) -> str | typed.Expression | typed.Message:
    scope = context.scope
    match sort:
        case "COLOUR":
            return _colour(scope, node)
        case "SHAPE":
            return context.shapes.get(_word(scope, node, "shape", [*context.shapes]), "")
        case "PATTERN":
            return _word(scope, node, "pattern", PATTERNS)
        case "FIELD":
            return _word(scope, node, "field", scope.symbols.fields.names())
        case "NUMBER":
            return scope.expect(node, NUMBER, "this")
        case "COUNT":
            count = scope.check(node)
            return count if count.type in (FLAG, UNKNOWN) else scope.fit(count, NUMBER, "a count")
    return messages.check(scope, node) if isinstance(node, nodes.Text) else scope.check(node)


def _word(scope: Scope, node: nodes.Expression, what: str, known: Sequence[str]) -> str:
    if not isinstance(node, nodes.Name):
        scope.error("type", node, f"write the name of a {what} here, without quotes")
        return ""
    if node.text not in known:
        scope.report.unknown(node, what, known)
    return node.text


def _colour(scope: Scope, node: nodes.Expression) -> str:
    if not (isinstance(node, nodes.Text) and re.fullmatch("#[0-9a-fA-F]{6}", node.value)):
        scope.error("type", node, 'write a colour as `"#RRGGBB"`, such as `"#1d5a96"` for blue')
        return ""
    red, green, blue = bytes.fromhex(node.value[1:])
    if 0.3 * red + 0.59 * green + 0.11 * blue > _LIGHTEST:
        message = "pale text is set on this colour, and will be hard to read; pick a darker one"
        scope.report.warning("misleading", node.position, message)
    return node.value.lower()


def _fields_read(parts: Sequence[typed.Node], scope: Scope) -> list[str]:
    names = [x.name for x in typed.locals_read(parts) if x.name in scope.symbols.fields]
    calls = (x.symbol for x in trees.walk(parts) if isinstance(x, typed.Call))
    return names + [each.name for each in calls if isinstance(each, sym.Field)]
