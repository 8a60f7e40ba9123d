"""Says why a card cannot be played, or a line can never act, from the marks of the analysis.

Where a rule or an amendment is the cause, its own doc comment gives the plain words.
"""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from talespin.errors import Position
from talespin.kernel.types import SEAT, WINDOW
from talespin.language import trees
from talespin.language.check import builtins, typed
from talespin.language.check import symbols as sym
from talespin.language.check.game import TypedGame
from talespin.language.reachability.domain import bits
from talespin.language.reachability.outcome import Outcome, marks_of
from talespin.language.reachability.rules import Line
from talespin.language.syntax import nodes, unparser
from talespin.loading import Game
from talespin.text.english import series, words

_ONLY_FOR_SIMULATIONS = ("tally", "tallying", "is_character")


@functools.lru_cache(maxsize=4)
def _users(game: TypedGame) -> dict[object, list[tuple[Any, typed.Node]]]:
    """For each symbol, label and window, what uses it, and in which of its versions or rules."""
    found: dict[object, list[tuple[Any, typed.Node]]] = defaultdict(list)
    bodies: list[tuple[Any, typed.Node]] = [(rule.symbol, rule) for rule in game.rules]
    bodies += [(action, x) for action, body in game.actions.items() for x in body.versions]
    bodies += [(value, x) for value, versions in game.values.items() for x in versions]
    for owner, body in bodies:
        for node in trees.walk(trees.children(body)):
            if isinstance(node, typed.Constant) and node.type is WINDOW:
                found["window", node.data].append((owner, body))
            elif used := getattr(node, "symbol", None) or getattr(node, "label", None):
                found[used].append((owner, body))
    return {**found}


class Causes:
    """Words the reasons for the findings about one game."""

    def __init__(self, game: Game, outcome: Outcome) -> None:
        self.game, self.typed, self.symbols = game, game.compiled.typed, game.symbols
        self.outcome, self.layout = outcome, outcome.layout

    def can_judge(self, line: Line) -> bool:
        """False if a line does nothing by design, or only bots, boards or statistics use it."""
        used = self.outcome.interpreter.mentions(line)
        if line.symbol is None or any(
            isinstance(x, sym.Symbol) and x.layer == 0 and x.name in _ONLY_FOR_SIMULATIONS
            for x in used
        ):
            return False
        if isinstance(line.symbol, sym.Value):
            return self.outcome.has("read", line.symbol) or bool(self.unused(line.symbol))
        is_idle = all(getattr(each, "verb", "") == "nothing" for each in line.body)
        return not (line.body and is_idle and getattr(line, "timing", "") != "instead of")

    # Words for things

    def _seat(self, seat: int) -> str:
        """A seat's name, or that of the one card that can stand for it."""
        for slot, (zone, owner) in self.layout.zones.items():
            if owner == seat and zone.spec.single and zone.spec.in_play:
                faces = [*bits(self.layout.faces(self.outcome.places & self.layout.in_zone(slot)))]
                if len(faces) == 1:
                    return self.outcome.interpreter.cards[faces[0]].name
        return self.game.program.seat_names[seat] if seat else "nobody"

    def _seats(self, seats: Iterable[int]) -> str:
        return series([*map(self._seat, sorted({*seats} - {0}))] or ["nobody"], "or")

    def _rule(self, rule: typed.Rule, does: str) -> str:
        for script in self.symbols.layers[rule.layer].scripts:
            for group in (nodes.without_amend(x) for x in script.declarations):
                if isinstance(group, nodes.NamedRules) and rule.syntax in group.rules:
                    return _quoting(f"the rule `{group.name.text}` {does}", group.position)
        return _quoting(f"`{rule.syntax.head}` in {self._layer(rule.layer)} {does}", rule.position)

    def _layer(self, number: int) -> str:
        return self.symbols.layers[number].name

    def _empty(self, slots: Iterable[int]) -> str:
        """Say that the first of these zones which no card reaches is empty, if there is one."""
        for slot in sorted(self.layout.zones.keys() & slots):
            zone, owner = self.layout.zones[slot]
            if not self.outcome.places & self.layout.in_zone(slot):
                whose = f"{self._seat(owner)}'s" if owner else "the"
                return f"{whose} {words(zone.name)} is always empty"
        return ""

    def _empty_in(self, node: typed.Node | None) -> str:
        """Say that a zone is always empty: one that the node names, or else one that it uses."""
        parts: list[Any] = [x for x in trees.walk([node]) if isinstance(x, typed.Call)]
        calls = (x.symbol for x in trees.walk([node]) if isinstance(x, typed.ActionCall))
        parts += filter(None, (self.typed.actions[each].needs for each in calls))
        mentioned = {x for part in parts for x in self.outcome.interpreter.mentions(part)}
        zones = self.layout.zones.items()
        found = (
            self._empty(slot for slot, (zone, _) in zones if zone in used)
            for used in (self._read_by(node), mentioned)
        )
        return next(filter(None, found), "")

    # Cards

    def in_the_box(self, card: sym.Card) -> str:
        for option in (each for each in self.symbols.options if each.names_cards):
            choices = [str(each) for each in option.choices or ()]
            if any(self.symbols.cards[each].kind is card.kind for each in choices):
                return _quoting(f"the option `{option.name}` cannot name it", option.position)
        # A field that keeps it out is one that the cards of its kind that take part do not share.
        others = [
            each
            for each in self.symbols.cards.values()
            if each.kind is card.kind and self.outcome.takes_part(each)
        ]
        unique = [
            each
            for each in map(self.symbols.fields.__getitem__, card.given)
            if others and each.layer and not any(each.name in x.given for x in others)
        ]
        never = "no rule takes it out of the box"
        if len(unique) != 1:
            return never
        return _quoting(f"{never}, and it has `{unique[0].name}`", unique[0].position)

    def not_played(self, card: sym.Card, unreached: Sequence[Line]) -> str:
        outcome, copies, reasons = self.outcome, self.outcome.copies(card), []
        for rule, cards in outcome.forbidden.items():
            reasons += [self._rule(rule, "forbids it")] * (not copies & ~cards)
        sources = {x for arm in outcome.playing_arms for x in self._zones_of(arm)}
        if sources.isdisjoint(zone for zone, _ in outcome.zones(copies)):
            for rule in self.typed.rules:
                reads_a_field = any(isinstance(x, sym.Field) for x in self._read_by(rule.condition))
                if reads_a_field and any(x & copies for (x,) in outcome.about("replaced", rule)):
                    reasons.append(self._rule(rule, "sends it elsewhere"))
        if not reasons:
            timed = (x for x in self.typed.cards[card.name] if isinstance(x, typed.Ability))
            reasons = [next(filter(None, map(self._not_possible, timed)), "it is never offered")]
        if any(isinstance(line, typed.Rule) and not line.in_zones for line in unreached):
            reasons += self._other_zones(copies)
        return _sentences(reasons)

    def _read_by(self, node: typed.Node | None) -> list[object]:
        return [getattr(each, "symbol", None) for each in trees.walk([node])]

    def _zones_of(self, arm: typed.Arm) -> list[sym.Zone]:
        source = typed.unfiltered(arm.source)[0] if arm.source else None
        return [each for each in self._read_by(source) if isinstance(each, sym.Zone)]

    def _other_zones(self, copies: int) -> list[str]:
        """Advice, if the card can lie face up in a zone that an extension adds."""
        zones = (zone for zone, _ in self.outcome.zones(copies & self.layout.face_up))
        added = [
            x.name for x in zones if x.layer > 1 and self.symbols.role_at(x.position) == "ruleset"
        ]
        return [
            f"for a rule that works while it lies in `{x}`, write `while in {x}:`"
            for x in added[:1]
        ]

    # Lines

    def never_acts(self, line: Line) -> str:
        outcome = self.outcome
        if isinstance(line, typed.Ability):
            assert line.symbol
            if not outcome.runs(line):
                never = f"its `{line.symbol.name}` is never used"
                return self._not_possible(line) or _since(never, self.unused(line.symbol))
        elif not outcome.about("heard", line):
            return self._never_happens(line)
        elif not outcome.about("in force", line) and line in outcome.interpreter.face_of:
            where = f"`{line.in_zones.syntax}`" if line.in_zones else "while face up in play"
            copies = self.layout.anywhere(1 << outcome.interpreter.face_of[line])
            reason = f"it works only {where}, and the card never gets there"
            return _sentences([reason, *self._other_zones(copies)])
        elif not outcome.has("applies", line):
            return self._never_holds(line)
        elif line.formula or line.arms:
            nothing = "it never changes the value" if line.formula else "it has nothing to offer"
            return _since(nothing, self._empty_in(line))
        return self._does_nothing(line)

    def _not_possible(self, line: typed.Ability) -> str:
        outcome = self.outcome
        if outcome.has("impossible", line):
            return _since("it can never be done in full", self._empty_in(line))
        if outcome.about("tested", line) and not outcome.has("applies", line):
            return self._never_holds(line)
        if (
            line.symbol
            and line.syntax.windows
            and not outcome.about("tested", line)
            and not outcome.has("applies", line)
        ):
            window = line.syntax.windows[0].text
            return _since(f"the window `{window}` never opens", self.unused(("window", window)))
        return ""

    def _never_happens(self, rule: typed.Rule) -> str:
        about, target = rule.symbol, rule.syntax.target
        if rule.window:
            return _since(f"the `{target}` never opens", self.unused(("window", rule.window)))
        if isinstance(about, sym.Value):
            return _since(f"nothing depends on `{target}`", self.unused(about))
        if isinstance(about, str):
            return _since(f"nobody is ever offered `{target}`", self.unused(about))
        assert about
        if not self.outcome.about("done", about):
            return _since(f"`{target}` never happens", self.unused(about))
        versions = self.typed.actions[about].versions
        if not any(self.outcome.has("version", each) for each in versions):
            replacing = self.typed.hooks.get(f"instead of {about.key}", ())
            cause = next((self._rule(x, "replaces it") for x in replacing if x.is_standing), "")
            return _since(f"`{target}` never happens", cause)
        if rule.timing == "after":
            return _quoting(f"the game ends during `{target}`", versions[-1].position)
        return _since(f"nobody is asked in `{target}`", self._amended(about, versions[0]))

    def _never_holds(self, line: Line) -> str:
        tests = typed.operands(line.condition)
        test = tests[max((n for (n,) in self.outcome.about("tested", line)), default=0)]
        quoted = unparser.quote(test.syntax) if isinstance(test.syntax, nodes.Expression) else ""
        never = f"`{quoted}` is never true" if quoted else "its `if` is never true"
        return _since(never, self._empty_in(test) or self._wrong_seat(line, test, quoted))

    def _wrong_seat(self, line: Line, test: typed.Expression, quoted: str) -> str:
        """Why a test that compares `you` with another seat never holds."""
        if not (
            isinstance(test, typed.Call) and test.symbol in (builtins.EQUAL, builtins.NOT_EQUAL)
        ):
            return ""
        named = [getattr(each, "symbol", None) for each in test.arguments if each.type is SEAT]
        others = [each for each in named if each is not line.you]
        if len(others) != 1 or len(named) != 2:
            return ""
        other, own = others[0], [seat for (seat,) in self.outcome.about("in force", line)]
        yours = f", and `you` is {self._seats(own)}" if own else ""
        if isinstance(other, sym.Variable) and other.spec.per == "game":
            seats = self.outcome.interpreter.cells.get((other, 0), ())
            return f"`{other.name}` is only ever {self._seats(seats)}{yours}"
        if isinstance(line, typed.Rule) and getattr(other, "name", "") == "who":
            seats = [seat for (seat,) in self.outcome.about("heard", line)]
            is_idle = all(seat in self.symbols.automatic_seats for seat in own)
            advice = f"; leave out `{quoted}`" * (is_idle and test.symbol is builtins.EQUAL)
            return f"`{line.syntax.target}` is only ever for {self._seats(seats)}{yours}{advice}"
        return ""

    def _does_nothing(self, line: Line) -> str:
        calls = self.outcome.runs(line)
        marks, own = marks_of(calls), {*trees.walk([line])}
        for (rule,) in sorted(marks["begins"], key=lambda mark: mark[0].position.line):
            if rule.timing != "delayed" or self.outcome.runs(rule):
                return self.never_acts(rule)
            return "the moment that it waits for never comes"
        for (cell,) in marks["sets"]:
            return f"nothing depends on {self._seat(cell[1])}'s `{cell[0].name}`"
        for rule in self.typed.rules:
            if any(mark[0] is rule for mark in marks["replaced"]):
                return self._rule(rule, "prevents it")
        empty = self._empty(slot for (slot,) in marks["empty"]) or self._empty_in(line)
        untrue = sorted((x for _, x in marks["untrue"] if x in own), key=lambda x: x.position.line)
        if untrue and isinstance(untrue[0].syntax, nodes.Expression):
            quoted = unparser.quote(untrue[0].syntax)
            cause = self._empty_in(untrue[0]) or self._wrong_seat(line, untrue[0], quoted)
            return _since(f"`{quoted}` is never true", cause)
        return empty or "there is never anything for it to do"

    def unused(self, start: object) -> str:
        """The nearest amendment or rule that cuts off what would have used something."""
        users, waiting = _users(self.typed), [start]
        for used in waiting:
            for owner, body in users.get(used, ()):
                if cause := self._amended(owner, body):
                    return cause
                is_used = self.outcome.has("read", owner) or self.outcome.about("done", owner)
                waiting += [owner] * (not is_used and owner not in waiting)
        return ""

    def _amended(self, owner: object, body: typed.Node) -> str:
        outcome = self.outcome
        if isinstance(owner, sym.Value) and isinstance(body, typed.Formula):
            for (rule,) in outcome.about("overridden", owner):
                return self._rule(rule, f"settles `{owner.name}`")
        if isinstance(owner, sym.Action) and isinstance(body, typed.Body):
            run = [x for x in self.typed.actions[owner].versions if outcome.has("version", x)]
            if run and body not in run:
                own = f"{self._layer(run[0].layer)} has its own `{owner.name}`"
                return _quoting(own, run[0].position)
        return ""


def _quoting(reason: str, declared: Position) -> str:
    doc = nodes.doc_comment(declared)
    return f"{reason}. “{doc.removesuffix('.')}.”" if doc else reason


def _since(claim: str, cause: str) -> str:
    return f"{claim}, since {cause}" if cause else claim


def _sentences(reasons: Sequence[str]) -> str:
    found = reasons[0]
    for reason in reasons[1:]:
        found += f"{'' if found.endswith('.”') else '.'} {reason[0].upper()}{reason[1:]}"
    return found
