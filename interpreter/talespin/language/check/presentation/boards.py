"""Checks a game's boards, tips and meters, and merges the boards into one, layer by layer."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

from talespin import limits
from talespin.kernel.types import CARD, CARDS, NONE, NUMBER, SEAT, UNKNOWN, ZONE, list_of
from talespin.language import trees
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import messages
from talespin.language.check.presentation import board_settings
from talespin.language.check.report import Report
from talespin.language.check.scope import Alias, Checker, Scope
from talespin.language.check.symbols import Layered, Local
from talespin.language.check.typed_board import Meter, Part, Setting, Tip
from talespin.language.syntax import nodes

T = TypeVar("T")


def check_all(checker: Checker) -> None:
    board, symbols = checker.game.board, checker.game.symbols
    written: dict[tuple[int, str], nodes.BoardPart] = {}
    for each in symbols.boards:
        for line in each.node.lines:
            _BoardChecker(checker, each, written).add(line)
    for tip in symbols.tips:
        board.tips += _BoardChecker(checker, tip).checked(tip.node, _tip)
    on_cards = [(x.name, meter) for x in symbols.cards.values() for meter in x.meters.values()]
    for card, meter in (*((None, each) for each in symbols.meters), *on_cards):
        board.meters += _BoardChecker(checker, meter).checked(meter.node, _meter, card)


class _BoardChecker:
    """Checks the pieces of one declaration, and adds those without faults to the game's board."""

    def __init__(
        self,
        checker: Checker,
        declaration: Layered[Any],
        written: dict[tuple[int, str], nodes.BoardPart] | None = None,
    ) -> None:
        self.checker, self.layer, self.board = checker, declaration.layer, checker.game.board
        lent = checker.game.symbols.layers[self.layer].borrowed
        self.is_borrowed = any(declaration.node is nodes.without_amend(x) for x in lent)
        self.written = {} if written is None else written

    @contextlib.contextmanager
    def scope(self, node: nodes.Node) -> Iterator[Scope]:
        checker = self.checker
        if self.is_borrowed:
            checker = replace(checker, report=Report(), labels=[])
        with checker.recovering(node.position):
            yield checker.scope(self.layer, "the board", Local("you", SEAT))

    def checked(self, node: nodes.Node, check: Callable[..., T], *arguments: Any) -> list[T]:
        """What `check` makes of the node, unless it is borrowed and does not fit this game."""
        with self.scope(node) as scope:
            found = check(scope, node, *arguments)
            _warn_of_secrets(scope, node)
            return [] if self.is_borrowed and scope.report.errors else [found]
        return []

    def add(self, line: nodes.BoardPart, panel: Part | None = None) -> None:
        name, parts = line.name.text, self.board.every_part()
        if len(parts) > limits.DECLARATIONS:
            message = f"this is past the limit of {limits.DECLARATIONS} parts of a board"
            self.checker.report.stop(line.position, message)
        earlier = next((each for each in parts if each.name == name), None)
        with self.scope(line) as scope:
            if line.word == "choice":
                _check_label(scope, line.name)
                settings = self._settings(line, "a choice", card=CARD, seat=SEAT)
                self.board.choices.setdefault(name, []).extend(settings)
                self._fill(line, None)
            elif line.word == "hide":
                self._hide(scope, line.name, earlier)
            elif line.word == "amend" and earlier:
                self._fill(line, earlier)
            elif line.word == "amend":
                known = (each.name for each in self.board.every_part())
                scope.report.unknown(line.name, "part", known)
            elif (first := self.written.setdefault((self.layer, name), line)) is not line:
                message = f"the board already has a part `{name}`, at {first.position}"
                scope.error("duplicate", line, f"{message}; to add to it, write `amend {name}:`")
            elif panel and (line.word == "panel" or earlier is panel):
                scope.error("misplaced", line, "a panel holds only `show` lines, with other names")
            else:
                for part in self.checked(line, _part):
                    self._put(part, earlier, panel)
                    self._fill(line, part)

    def _put(self, part: Part, earlier: Part | None, panel: Part | None) -> None:
        """A part takes the place of its earlier namesake, unless it is written somewhere else."""
        siblings = panel.contents if panel else self.board.parts
        if earlier:
            old = self._siblings(earlier)
            if old is siblings or (panel is None and part.value):
                old[old.index(earlier)] = part
                return
            old.remove(earlier)
        siblings.append(part)

    def _siblings(self, part: Part) -> list[Part]:
        lists = (self.board.parts, *(each.contents for each in self.board.parts))
        return next(each for each in lists if part in each)

    def _hide(self, scope: Scope, name: nodes.Name, part: Part | None) -> None:
        symbols = scope.symbols
        tables = (symbols.zones, symbols.variables, symbols.values)
        if shown := self.written.get((self.layer, name.text)):
            message = f"this hides the part shown at {shown.position}; leave out one of the two"
            scope.error("duplicate", name, message)
        elif part:
            self._siblings(part).remove(part)
            self.board.hidden.update(each.name for each in part.contents)
        elif not any(name.text in table for table in tables):
            known = [x.name for x in (*self.board.every_part(), *symbols.zones, *symbols.variables)]
            scope.report.unknown(name, "part, zone or variable", known)
        self.board.hidden.add(name.text)

    def _fill(self, line: nodes.BoardPart, part: Part | None) -> None:
        """Give a part the settings and contents that are written under a line."""
        if part and (owner := _owner_of_settings(part)):
            names = {"who": SEAT} if part.is_per_seat else {}
            part.settings += self._settings(line, owner, **names)
            for setting in (each for each in line.settings if each.name.text == "dice"):
                if part.value and part.value.type not in (NUMBER, list_of(NUMBER)):
                    self.checked(setting, _refuse, "`dice` shows a number, or a list of numbers")
        for inner in line.contents:
            if part and not part.value:
                self.add(inner, part)
            else:
                self.checked(inner, _refuse, "only a `panel` can hold other parts")

    def _settings(
        self, line: nodes.BoardPart, owner: board_settings.Owner, **names: Any
    ) -> list[Setting]:
        def check(scope: Scope, node: nodes.Setting) -> Setting:
            for name, kind in names.items():
                scope.bind(name, kind)
            return board_settings.check(scope, node, owner)

        return [setting for each in line.settings for setting in self.checked(each, check)]


def _refuse(scope: Scope, node: nodes.Node, message: str) -> None:
    scope.error("misplaced", node, message)


def _owner_of_settings(part: Part) -> board_settings.Owner | None:
    if part.value is None:
        return "a panel"
    if part.value.type == UNKNOWN:  # its fault has been reported
        return None
    return "cards" if part.value.type in (ZONE, CARD, CARDS) else "a figure"


def _part(scope: Scope, node: nodes.BoardPart) -> Part:
    name, value = node.name, node.value
    part = Part(name.text, is_per_seat=node.each is not None)
    if node.each and node.each.text != "seat":
        scope.error("misplaced", node.each, "a part is shown once, or `of each seat`")
    if node.word == "show" and value is None:
        value, part.is_by_name = name, True
        if scope.symbols.declared(name.text, scope.layer, SEAT):
            part.is_per_seat = True
            value = nodes.Member(name.position, nodes.Name(name.position, "who"), name)
    if not part.is_per_seat and (who := _first_who(node)):
        scope.error("unknown-name", who, f"to use `who`, write `show {name.text} of each seat`")
        part.is_per_seat = True
    if part.is_per_seat:
        scope.bind("who", SEAT)
    part.label = messages.check(scope, node.label) if node.label else None
    part.condition = scope.condition(node.condition) if node.condition else None
    if value:
        part.value = scope.check(value, ZONE if node.value is None else None)
        part.text = messages.check(scope, value) if isinstance(value, nodes.Text) else None
        if NONE in (part.value.type, part.value.type.element):
            scope.error("type", value, "there is nothing to show: this is always `none`")
    return part


def _first_who(node: nodes.BoardPart) -> nodes.Name | None:
    if node.word != "show":
        return None
    names = (x for x in trees.walk([node]) if isinstance(x, nodes.Name) and x.text == "who")
    return next(names, None)


def _tip(scope: Scope, node: nodes.Tip) -> Tip:
    labels = node.labels or [node.name]
    for label in labels:
        _check_label(scope, label, "" if node.labels else "; name the tip's choices after `when`")
    condition = scope.condition(node.condition) if node.condition else None
    for let in node.lets:
        if isinstance(let.value, nodes.Call):
            scope.error(
                "misplaced", let.value, "a tip only reads the game, and cannot do an action"
            )
        else:
            value = scope.check(let.value)
            scope.names[let.name.text] = Alias(let.name.text, value.type, value=value)
    texts = [messages.check(scope, each) for each in node.texts]
    return Tip([each.text for each in labels], condition, texts)


def _meter(scope: Scope, node: nodes.Meter, card: str | None) -> Meter:
    if card:
        scope.bind("this", CARD)
    label = messages.check(scope, node.label) if node.label else None
    condition = scope.condition(node.condition) if node.condition else None
    amount = scope.expect(node.amount, NUMBER, "what a meter shows")
    limit = scope.expect(node.limit, NUMBER, "a meter's limit") if node.limit else None
    return Meter(node.name.text, card, label, condition, amount, limit)


def _check_label(scope: Scope, label: nodes.Name, advice: str = "") -> None:
    """Only a warning, and none for a shipped script, since a variant may take a choice away."""
    is_shipped = scope.symbols.layers[scope.layer].is_shipped
    if label.text not in scope.symbols.labels and not is_shipped:
        hint = scope.report.warning_hint(label.text, scope.symbols.labels) or advice
        message = f"no question offers a choice `{label.text}`, so this is never shown{hint}"
        scope.report.warning("no-effect", label.position, message)


def _warn_of_secrets(scope: Scope, node: nodes.Node) -> None:
    for name in (each for each in trees.walk([node]) if isinstance(each, nodes.Name)):
        meaning = scope.symbols.meanings.get(name)
        spec = meaning.spec if isinstance(meaning, sym.Variable) and meaning.is_secret else None
        if spec and spec.visibility == "hidden":
            message = f"`{name.text}` is `hidden`, so no seat's board can read it"
            scope.report.warning("no-effect", name.position, message)
