"""Gives each merged definition a typed symbol. Fixed values and bodies come later."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from talespin import limits
from talespin.errors import Position
from talespin.kernel import types
from talespin.kernel.gained_abilities import ENUM as ABILITY
from talespin.kernel.program import Per, VariableSpec, Visibility, ZoneSpec
from talespin.language.check import symbols as sym
from talespin.language.check import traits
from talespin.language.check.declarations import signatures
from talespin.language.check.declarations.layers import Definitions, Merged
from talespin.language.check.report import Report
from talespin.language.syntax import nodes

_VISIBILITY: dict[str, Visibility] = {
    "public": "public",
    "seen by owner": "owner",
    "hidden": "hidden",
}
_ZONE_TRAITS = (*_VISIBILITY, "ordered", "unordered", "single", "in play", "in transit")
_VARIABLE_TRAITS = (*_VISIBILITY, "during NAME", "reset each NAME")
_ABILITY_TRAITS = ("numbered N..M", "timed", "follows NAME", "during NAME", "targets [NAMES]")
_KIND_TRAITS = (
    "fields [NAMES]",
    "expects [NAMES]",
    "abilities [NAMES]",
    "hears [NAMES]",
    "stays in play",
    "abstract",
)


def _identity(merged: Merged) -> tuple[str, Position, int]:
    return merged.first.name.text, merged.first.position, merged.layer


def declare(definitions: Definitions, symbols: sym.Symbols, report: Report, seats: int) -> None:
    """`seats` is the most players that the ruleset allows."""
    _Declarer(definitions, symbols, report).declare(seats)


class _Declarer:
    def __init__(self, definitions: Definitions, symbols: sym.Symbols, report: Report) -> None:
        self.definitions, self.symbols, self.report = definitions, symbols, report
        actions, windows = (definitions.named.get(each, ()) for each in ("action", "window"))
        self.spans = sym.Words([sym.ANY_TIME, *actions, *windows])  # what `during` can name

    def declare(self, most_players: int) -> None:
        definitions, symbols = self.definitions, self.symbols
        self.seats(most_players)
        self.enums()
        for merged in definitions.of("option"):
            symbols.options.add(sym.Option(*_identity(merged)))
        self.fields()
        self.zones()
        self.variables()
        for merged in definitions.of("window"):
            during = self.during(self.traits(merged, ["during NAME"], "a window"))
            symbols.windows.add(sym.Window(*_identity(merged), during | {merged.first.name.text}))
        self.abilities()
        if any(x.layer == 0 for x in definitions.named["enum"].get(ABILITY, ())):
            members = symbols.enums.pop(ABILITY)  # to go last, so that it takes no other's word
            symbols.enums[ABILITY] = sym.Words([*members, *symbols.abilities.names()])
        self.kinds()
        signatures.declare(definitions, symbols, self.report, self.spans)
        symbols.enums[types.PHASE.name] = sym.Words(symbols.phases.names())
        symbols.rules = definitions.standing_rules()
        symbols.checks = [merged.versions[-1] for merged in definitions.of("check")]
        symbols.phrases = definitions.phrases
        self.clashes()

    def traits(self, merged: Merged, forms: Sequence[str], owner: str) -> list[tuple[str, Any]]:
        return traits.read(merged.every("traits"), forms, owner, self.report)

    def during(self, found: list[tuple[str, Any]]) -> frozenset[str]:
        names = [name for form, name in found if form == "during NAME"]
        for name in names:
            if name.text not in self.spans:
                self.report.unknown(name, "action or window", self.spans)
        return frozenset(name.text for name in names)

    def seats(self, most_players: int) -> None:
        seats, players = self.symbols.seats, self.symbols.players
        seats.update({f"p{n}": n if n <= players else 0 for n in range(1, most_players + 1)})
        for seat, merged in enumerate(self.definitions.of("seat"), players + 1):
            name = merged.first.name
            if name.text in (*seats, "none", "nobody"):
                self.report.error(
                    "duplicate", name.position, f"a seat cannot be called `{name.text}`"
                )
            seats[name.text] = seat
            if self.traits(merged, ["automatic"], "a seat"):
                self.symbols.automatic_seats.add(seat)

    def enums(self) -> None:
        definitions, enums = self.definitions, self.symbols.enums
        enums[types.KEYWORD.name] = sym.Words(name.text for name in definitions.keywords)
        enums[types.WINDOW.name] = sym.Words(
            each.first.name.text for each in definitions.of("window")
        )
        enums[types.PHASE.name] = sym.Words(
            each.first.name.text for each in definitions.of("phase")
        )
        for merged in definitions.of("enum"):
            name = merged.first.name
            if name.text in enums or name.text in signatures.BASIC_TYPES:
                self.report.error("duplicate", name.position, f"`{name.text}` is already a type")
                continue
            enums[name.text] = sym.Words(member.text for member in merged.every("members"))

    def type_of(self, merged: Merged) -> types.Type:
        """The type of a field or a variable."""
        kind, *later = (
            signatures.type_named(x.node.type, self.symbols, self.report) for x in merged.versions
        )
        for amendment, restated in zip(merged.versions[1:], later, strict=True):
            if restated not in (kind, types.UNKNOWN):
                message = f"an amendment keeps the original's type, which is {kind}"
                self.report.error("type", amendment.node.type.position, message)
        return kind

    def fields(self) -> None:
        for merged in self.definitions.of("field"):
            kind = self.type_of(merged)
            field = sym.Field(*_identity(merged), kind, kind.default)
            if (kind.element or kind) in (types.CARD, types.SEAT, types.ZONE):
                message = "a field is printed on the card, so it cannot hold a card, seat or zone"
                self.report.error("type", field.position, message)
            self.symbols.fields.add(field)

    def per(self, merged: Merged, allowed: Sequence[Per]) -> Per:
        each = merged.first.each
        if each and each.text not in allowed:
            choices = " or ".join(f"`of each {word}`" for word in allowed)
            self.report.error(
                "syntax", each.position, f"write {choices}, not `of each {each.text}`"
            )
        return next((word for word in allowed if each and each.text == word), "game")

    def width(self, per: Per) -> int:
        """How many slots one declaration takes. Seat 0 has one too, so that `none.hand` reads."""
        return {"game": 1, "seat": max(self.symbols.seats.values()) + 1, "card": 0}[per]

    def zones(self) -> None:
        slot = 1
        for merged in self.definitions.of("zone"):
            per = self.per(merged, ["seat"])
            forms = [form for form, _ in self.traits(merged, _ZONE_TRAITS, "a zone")]
            ordering = [form == "ordered" for form in forms if form.endswith("ordered")]
            spec = ZoneSpec(
                name=merged.first.name.text,
                slot=slot,
                per=per,
                visibility=_visibility(forms),
                ordered=ordering[-1] if ordering else False,
                single="single" in forms,
                in_play="in play" in forms,
                in_transit="in transit" in forms,
            )
            if spec.visibility == "owner" and per == "game":
                self.report.error(
                    "misplaced", merged.first.position, "only a zone `of each seat` has an owner"
                )
            self.symbols.zones.add(sym.Zone(*_identity(merged), spec))
            slot += self.width(per)

    def variables(self) -> None:
        slot = 0
        actions = self.definitions.named.get("action", {})
        for merged in self.definitions.of("variable"):
            per = self.per(merged, ["seat", "card"])
            found = self.traits(merged, _VARIABLE_TRAITS, "a variable")
            reset = dict(found).get("reset each NAME")
            if reset and reset.text not in actions:
                self.report.unknown(reset, "action", actions)
            visibility = _visibility([form for form, _ in found])
            name, kind = merged.first.name.text, self.type_of(merged)
            spec = VariableSpec(
                name, slot, per, kind, kind.default, None, visibility, reset and reset.text
            )
            during = min(self.during(found), default=None)
            self.symbols.variables.add(sym.Variable(*_identity(merged), spec, during))
            slot += self.width(per)

    def abilities(self) -> None:
        for merged in self.definitions.of("ability"):
            found = self.traits(merged, _ABILITY_TRAITS, "an ability")
            given = dict(found)
            span, follows = given.get("numbered N..M"), given.get("follows NAME")
            if span and not 0 < span.first <= span.last <= limits.ABILITY_NUMBER:
                self.report.error(
                    "range",
                    span.position,
                    f"the numbers must run up, within 1..{limits.ABILITY_NUMBER}",
                )
                span = None
            if follows and follows.text not in self.symbols.abilities:
                self.report.unknown(follows, "earlier ability", self.symbols.abilities.names())
            ability = sym.Ability(
                *_identity(merged),
                numbers=span and range(span.first, span.last + 1),
                timed="timed" in given,
                follows=follows and follows.text,
                targets=frozenset(
                    x.text for form, names in found if form == "targets [NAMES]" for x in names
                ),
                during=self.during(found),
            )
            self.symbols.abilities.add(ability)

    def kinds(self) -> None:
        symbols = self.symbols
        for merged in self.definitions.of("kind"):
            kind = sym.Kind(*_identity(merged), {merged.first.name.text})
            kind.fields = {field.name for field in symbols.fields if field.layer == 0}
            for name in merged.every("parents"):
                if parent := symbols.kinds.get(name.text):
                    kind.lineage |= parent.lineage
                    kind.fields |= parent.fields
                    kind.expected_fields |= parent.expected_fields
                    kind.abilities |= parent.abilities
                    kind.heard_actions |= parent.heard_actions
                    kind.stays_in_play |= parent.stays_in_play
                else:
                    self.report.unknown(name, "earlier kind", symbols.kinds.names())
            for form, names in self.traits(merged, _KIND_TRAITS, "a kind"):
                kind.stays_in_play |= form == "stays in play"
                kind.abstract |= form == "abstract"
                if form == "abilities [NAMES]":
                    kind.abilities |= self.known(names, "ability", symbols.abilities)
                elif form == "hears [NAMES]":
                    kind.heard_actions |= self.actions_named(names)
                elif form.endswith("[NAMES]"):
                    fields = self.known(names, "field", symbols.fields)
                    kind.fields |= fields
                    kind.expected_fields |= fields if form.startswith("expects") else set()
            symbols.kinds.add(kind)

    def actions_named(self, names: list[nodes.Name]) -> set[str]:
        actions = self.definitions.named.get("action", {})
        for name in names:
            if name.text not in actions:
                self.report.unknown(name, "action", actions)
        return {name.text for name in names}

    def known(self, names: list[nodes.Name], category: str, among: sym.Namespace[Any]) -> set[str]:
        for name in names:
            if name.text not in among:
                self.report.unknown(name, category, among.names())
        return {name.text for name in names if name.text in among}

    def clashes(self) -> None:
        """Within a layer, one word cannot mean two things in the same place."""
        symbols = self.symbols
        on_cards = [each for each in symbols.variables if each.spec.per == "card"]
        others = [each for each in symbols.variables if each.spec.per != "card"]
        groups: list[list[sym.Symbol]] = [
            [*symbols.options, *symbols.zones, *others, *symbols.values],
            [*symbols.fields, *on_cards],
        ]
        for group in groups:
            seen: dict[tuple[str, int], sym.Symbol] = {}
            for symbol in group:
                if (earlier := seen.setdefault((symbol.name, symbol.layer), symbol)) is not symbol:
                    category = type(earlier).__name__.lower()
                    message = (
                        f"`{symbol.name}` is also the name of the {category} at {earlier.position}"
                    )
                    self.report.error("duplicate", symbol.position, message)


def _visibility(forms: list[str]) -> Visibility:
    return next((_VISIBILITY[form] for form in reversed(forms) if form in _VISIBILITY), "public")
