"""Follows secrets through the expressions of one routine."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import assert_never

from talespin.kernel.program import Line
from talespin.kernel.types import CARD, CARDS
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.game import direct
from talespin.language.check.symbols import Local
from talespin.language.ir.nodes import Effect
from talespin.language.secrets.announcements import zone_named
from talespin.language.secrets.context import Context
from talespin.language.secrets.labels import (
    CLEAN,
    COMBINED_WITH_A_FACE,
    NAMED,
    CardIn,
    Held,
    Label,
    Origin,
    Part,
    Sink,
    Summary,
    Taint,
    joined,
)

_MEMBERS = builtins.MEMBERS[CARD]
_COMPARISONS = (builtins.EQUAL, builtins.NOT_EQUAL, builtins.IN, builtins.NOT_IN)
_MAPPINGS = (builtins.FUNCTIONS["each"], builtins.MEMBER_OF_EACH)


class ExpressionReader:
    """The labels of a routine's locals, and which are still `secret` where it has got to."""

    def __init__(self, context: Context, line: Line) -> None:
        self.context, self.line = context, line
        self.locals: dict[Local, Taint] = {}
        self.labels: dict[object, Label] = {}  # by where each is made, so a loop reuses them
        self.secret: set[Label] = set()
        self.passing: dict[object, Taint] = {}  # by public variable: what it may not have shown
        self.has_own_line = True

    def label(self, key: object, origin: Origin | None, parents: Iterable[Label] = ()) -> Label:
        if key not in self.labels:
            self.labels[key] = Label(origin, lines={self.line}, has_own_line=self.has_own_line)
        label = self.labels[key]
        label.parents.update(parents)
        self.secret.add(label)
        return label

    def origins(self, labels: Iterable[Label]) -> set[Label]:
        """The secrets behind these labels that have not been announced."""
        seen, waiting = set(), [*labels]
        while waiting:
            if (label := waiting.pop()) in self.secret and label not in seen:
                seen.add(label)
                waiting += label.parents
        self.context.spend(len(seen))
        return {label for label in seen if label.origin}

    def sink(self, labels: Iterable[Label], *sinks: Sink) -> None:
        """Record what becomes of the secrets behind these labels."""
        for label in self.origins(labels):
            label.sinks.update(sinks)
            if label.is_face:
                label.lines.add(self.line)
            label.held_at.update((self.line, x.line) for x in sinks if isinstance(x, Held))

    def bind(self, local: Local, taint: Taint) -> Taint:
        """Give a local labels of its own, so that announcing it announces nothing else."""
        value, face = (self.label((local, n), None, part) for n, part in enumerate(taint))
        self.locals[local] = Taint(frozenset([value]), frozenset([face]))
        return taint

    def announce(self, expression: typed.Expression, part: Part) -> None:
        """Every seat learns this part of the expression, which counts if it is just a local."""
        if local := self.local_of(expression):
            self.secret -= self.locals.get(local, CLEAN).part(part)

    def name(self, expression: typed.Expression, taint: Taint) -> None:
        """Tell every seat a value, unless it is an unseen card, which is told only as "a card"."""
        faces = self.origins(taint.face)
        if any(label.origin == "face" for label in faces):
            return
        if faces:  # it is a parameter, so the caller can tell
            self.sink(taint.value, NAMED)
        self.announce(expression, "value")

    @staticmethod
    def local_of(expression: typed.Expression) -> Local | None:
        match typed.written(expression):
            case typed.Name(_, _, local):
                return local
            case typed.Default(_, _, inner) | typed.Call(_, _, sym.Zone(), [inner]):
                return ExpressionReader.local_of(inner)
        return None

    def read(self, expression: typed.Expression | None) -> Taint:
        """A whole expression. A secret that meets a face in it cannot be drawn apart from it."""
        taint = self.taint(expression) if expression else CLEAN
        self.note_combination(taint.value)
        return taint

    def note_combination(self, labels: Iterable[Label]) -> None:
        found = self.origins(labels)
        if any(label.is_face for label in found):
            self.sink((label for label in found if not label.is_face), COMBINED_WITH_A_FACE)

    def taint(self, node: typed.Expression) -> Taint:
        match node:
            case typed.Constant() | typed.Word():
                return CLEAN
            case typed.Name(_, _, local):
                return self._local(local)
            case typed.Default(_, _, inner) | typed.PerItem(_, _, _, inner):
                return self.taint(inner)
            case typed.ListOf(_, _, items):
                return joined(map(self.taint, items))
            case typed.Conditional(_, _, test, then, otherwise):
                parts = self._given(test, then), self.taint(otherwise)
                return joined([Taint(self.taint(test).value), *parts])
            case typed.Call():
                return self._call(node)
        assert_never(node)

    def _local(self, local: Local) -> Taint:
        if local not in self.locals:
            return self._stored_in(local)
        for label in self.locals[local].value:
            for line, held in label.pauses:
                for origin in held:
                    origin.sinks.add(Held(line))
                    origin.held_at.add((line, line))
        return self.locals[local]

    def _stored_in(self, holder: object) -> Taint:
        def part(sink: Sink, origin: Origin) -> frozenset[Label]:
            is_reached = self.context.is_reached(sink)
            return frozenset([self.label((sink, self.line), origin)] if is_reached else [])

        return Taint(part(holder, "variable"), part(CardIn(holder), "face"))

    def _given(self, condition: typed.Expression, node: typed.Expression) -> Taint:
        """An expression that is worked out only if the condition holds."""
        before = {*self.secret}
        for card in face_up_if(condition):
            self.announce(card, "face")
        taint = self.taint(node)
        taint = Taint(frozenset(self.origins(taint.value)), frozenset(self.origins(taint.face)))
        self.secret |= before
        return taint

    def _call(self, node: typed.Call) -> Taint:
        symbol, arguments = node.symbol, node.arguments
        if symbol is builtins.AND:
            return joined([self.taint(arguments[0]), self._given(*arguments)])
        taints: list[Taint] = []
        for each in arguments:
            if isinstance(each, typed.PerItem):
                self.bind(each.item, taints[0])
            taints.append(self.taint(each))
        if isinstance(symbol, sym.Value | typed.Formula):
            return self.apply(node, self.context.summary(symbol), taints)
        value = joined(taints).value
        if isinstance(symbol, sym.Variable):
            return joined([Taint(value), self._stored_in(symbol), self.passing.get(symbol, CLEAN)])
        if symbol in (builtins.CARDS_OF, builtins.CARD_OF):
            is_open = zone_named(node) in self.context.open_zones
            return Taint(value, frozenset([] if is_open else [self.label(node, "face")]))
        own = [
            x for x, each in zip(taints, arguments, strict=True) if type(each) is not typed.PerItem
        ]
        faces = joined(own).face
        if faces and self._reads_faces(node, own):
            self.sink(faces)
            value |= faces
        if symbol in _MAPPINGS:
            faces = taints[-1].face
        elif symbol is builtins.WHERE and isinstance(test := arguments[1], typed.PerItem):
            faces = frozenset() if test.item in map(self.local_of, face_up_if(test.body)) else faces
        return Taint(value, faces if node.type in (CARD, CARDS) else frozenset())

    def _reads_faces(self, node: typed.Call, taints: Sequence[Taint]) -> bool:
        """Where an unseen card lies, or whether it is another, is as secret as its face."""
        if node.symbol in _COMPARISONS:
            if any(map(_is_link, node.arguments)):
                return False
            is_zone = getattr(node.arguments[1], "symbol", None) is builtins.CARDS_OF
            if is_zone:
                return self._may_be_lost(taints[0])
            return all(self.origins(each.face) for each in taints)
        if node.symbol is _MEMBERS["zone"]:
            return self._may_be_lost(taints[0])
        return node.symbol is _MEMBERS["place"] or Effect.FACE in direct(node)

    def _as_inlined(self, sink: Sink) -> Sink:
        """The kernel's own actions may be inlined, and then pause at their caller's line."""
        is_lost = isinstance(sink, Held) and sink.line[0] is self.context.kernel
        return Held(self.line) if is_lost else sink

    def _may_be_lost(self, card: Taint) -> bool:
        """Every seat sees a card move, so its zone is a secret only once it has been mixed."""
        return any(label.is_lost for label in self.origins(card.face))

    def apply(self, key: object, summary: Summary, arguments: Sequence[Taint]) -> Taint:
        """Do to the arguments what a routine does to its parameters, and give its result."""
        for (index, part), sinks in summary.sinks.items():
            self.sink(arguments[index].part(part), *map(self._as_inlined, sinks))

        def labels(origins: Iterable[Origin], part: Part) -> frozenset[Label]:
            found: set[Label] = set()
            for origin in origins:
                if isinstance(origin, tuple):
                    found |= arguments[origin[0]].part(origin[1])
                else:
                    found.add(label := self.label((key, origin, part), origin))
                    self.sink([label], *map(self._as_inlined, summary.result_sinks))
            self.sink(found)
            return frozenset(found)

        if not (summary.value or summary.face):
            return CLEAN
        return Taint(labels(summary.value, "value"), labels(summary.face, "face"))


def _is_link(node: typed.Expression) -> bool:
    """Every seat sees which card is a host or a holder, even if it is face down."""
    symbol = getattr(node, "symbol", None)
    return isinstance(symbol, sym.Variable) and symbol.layer == 0 and symbol.spec.per == "card"


def face_up_if(condition: typed.Expression) -> list[typed.Expression]:
    """The cards that are face up whenever the condition holds."""
    tests = (each for each in typed.operands(condition) if isinstance(each, typed.Call))
    return [each.arguments[0] for each in tests if each.symbol is _MEMBERS["faceup"]]
