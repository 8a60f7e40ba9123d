"""Everything that a script or a plugin can name in a game, as sections of described entries."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from talespin import limits
from talespin.errors import Position
from talespin.language import trees
from talespin.language.check import builtins
from talespin.language.check import symbols as sym
from talespin.language.check.bodies import verbs
from talespin.language.check.symbols import Layered
from talespin.language.syntax import nodes
from talespin.loading import features
from talespin.loading.customisations import format_value

_FUNCTIONS = (
    "Built in. `xs` is a list or a zone. In a later argument `it` is each item; write `x in xs` to "
    "call it `x`."
)
_NAMES = (
    "Built-in names, and what follows a dot. A dot also reaches fields, counters, zones, variables "
    "and values. The seats are `p1`, `p2` and so on, and one that is not playing is `none`."
)


@dataclass
class Entry:
    name: str
    heading: str
    notes: list[str] = field(default_factory=list)
    places: list[Position] = field(default_factory=list)  # its definition, then its amendments
    offers: list[Position] = field(default_factory=list)  # the scripts that offer a choice
    listeners: list[nodes.Rule] = field(default_factory=list)


@dataclass(frozen=True)
class Section:
    name: str
    advice: str
    entries: Sequence[Entry]


def sections(symbols: sym.Symbols) -> list[Section]:
    of = _Describer(symbols)
    found: list[tuple[str, str, Iterable[Entry]]] = [
        ("options", "Change one with --option NAME=VALUE.", map(of.option, symbols.options)),
        ("phases", "A turn, in order. Hook one as `after phase NAME`.", of.phases()),
        ("kinds", 'Write a card as `card "Name" is KIND:`.', map(of.kind, symbols.kinds)),
        ("fields", "What may be printed on a card.", map(of.field, symbols.fields)),
        ("abilities", "What a card may do, as `NAME: ...`.", map(of.ability, symbols.abilities)),
        ("enums", "Types whose members are plain words.", of.enums()),
        ("zones", "Where cards lie.", map(of.zone, symbols.zones)),
        ("variables", "Read them, or `set` them.", map(of.variable, symbols.variables)),
        ("windows", "Name one after `when` to act in it.", map(of.window, symbols.windows)),
        (
            "actions",
            "Call one, or hook it: `before`, `instead of`, `after`. Hooks see `who` and `cause`.",
            map(of.action, symbols.actions),
        ),
        ("values", "Read one, or `modify` it.", map(of.value, symbols.values)),
        ("choices", "The labels that `forbid` takes.", of.choices()),
        ("rules", "A variant can `amend` or `remove` each.", of.named_rules()),
        ("checks", "What a set of cards must satisfy.", of.checks()),
        ("features", "Built in, and part of a game once a script uses them.", of.features()),
        (
            "verbs",
            "Built-in statements that look like calls. No rule can hook them.",
            _built_in(verbs.VERBS),
        ),
        ("functions", _FUNCTIONS, _built_in(builtins.FUNCTIONS)),
        ("names", _NAMES, _built_in_names()),
    ]
    listed = [Section(name, advice, list(entries)) for name, advice, entries in found]
    return [section for section in listed if section.entries]


def card(symbols: sym.Symbols, name: str) -> Entry:
    """Cards are in no section, since `talespin cards` lists them."""
    heading = f"{name} is {symbols.cards[name].kind.name}"
    return _Describer(symbols).entry("card", name, heading)


def _built_in(table: dict[str, Any]) -> Iterator[Entry]:
    """An entry for each built-in, but for undescribed ones, which only `core.tale` uses."""
    for name, each in table.items():
        if each.doc:
            yield Entry(name, each.usage, [" ".join(each.doc.split())])


def _built_in_names() -> Iterator[Entry]:
    yield from _built_in(builtins.NAMES)
    for owner, members in builtins.MEMBERS.items():
        for name, each in members.items():
            yield Entry(name, f"{owner.name.upper()}.{name}: {each.result_for(owner)}", [each.doc])


def _within(bounds: tuple[int, int] | None) -> str:
    if bounds and bounds[1] == limits.NUMBER:  # as a counter's are
        return f", at least {bounds[0]}"
    return f" within {bounds[0]}..{bounds[1]}" if bounds else ""


def _traits(traits: Mapping[str, object]) -> str:
    present = [trait for trait, holds in traits.items() if holds]
    return f"  ({', '.join(present)})" if present else ""


def _listing(title: str, items: Iterable[str]) -> list[str]:
    listed = ", ".join(items)
    return [f"{title}: {listed}"] if listed else []


class _Describer:
    def __init__(self, symbols: sym.Symbols) -> None:
        self.symbols = symbols
        self.versions: dict[tuple[str, str], list[Layered[nodes.Definition]]] = {}
        for layer, scripts in enumerate(each.scripts for each in symbols.layers):
            for written in (each for script in scripts for each in script.declarations):
                node = nodes.without_amend(written)
                if isinstance(node, nodes.Definition):
                    key = node.category, node.name.text
                    self.versions.setdefault(key, []).append(Layered(node, layer))

    def entry(self, category: str, name: str, heading: str, *more: str) -> Entry:
        """An entry whose notes are the doc comments of its definition and its amendments."""
        versions = self.versions.get((category, name), [])
        notes = []
        for version in versions:
            doc = nodes.doc_comment(version.node.position)
            if version is not versions[0] and version.layer:
                doc = f"In {self.symbols.layers[version.layer].name}: {doc or 'changed.'}"
            notes += [doc] * bool(doc)
        return Entry(name, heading, [*notes, *more], [each.node.position for each in versions])

    def listened(self, entry: Entry, target: str, timings: Sequence[str]) -> Entry:
        rules = (each.node for each in self.symbols.rules)
        entry.listeners = [r for r in rules if str(r.target) == target and r.timing in timings]
        return entry

    def features(self) -> Iterator[Entry]:
        """The names of the kernel's features that this game does not use."""
        used = {each.source for each in self.symbols.layers[0].scripts}
        for script in (each for each in features.scripts() if each.source not in used):
            for node in features.definitions(script):
                name, doc = node.name.text, nodes.doc_comment(node.position)
                yield Entry(name, f"{node.category} {name}", [doc], [node.position])

    def option(self, option: sym.Option) -> Entry:
        heading = f"{option.name} = {format_value(option.value)}{_within(option.bounds)}"
        heading += _traits({f"usually {format_value(option.usual)}": option.value != option.usual})
        members = [*map(str, option.choices or self.symbols.enums.get(option.type.name, ()))]
        return self.entry("option", option.name, heading, *_listing("One of", members))

    def phases(self) -> Iterator[Entry]:
        for phase in self.symbols.phases:
            entry = self.entry("phase", phase.name, phase.name)
            yield self.listened(entry, f"phase {phase.name}", _ACTION_TIMINGS)

    def kind(self, kind: sym.Kind) -> Entry:
        symbols = self.symbols
        parents = [name for name in symbols.kinds.names() if name in kind.lineage - {kind.name}]
        heading = kind.name + (f" is {', '.join(parents)}" if parents else "")
        heading += _traits({"abstract": kind.abstract, "stays in play": kind.stays_in_play})
        fields = [each.name for each in symbols.fields if each.layer and each.name in kind.fields]
        abilities = [name for name in symbols.abilities.names() if name in kind.abilities]
        needed = [name for name in fields if name in kind.expected_fields]
        more = [*_listing("Fields", fields), *_listing("Needs", needed)]
        more += _listing("Abilities", abilities)
        return self.entry("kind", kind.name, heading, *more)

    def field(self, field: sym.Field) -> Entry:
        heading = f"{field.name}: {field.type}{_within(field.bounds)}"
        heading += f" = {format_value(field.default)}" if field.default else ""
        return self.entry("field", field.name, heading + _traits({"on any card": not field.layer}))

    def ability(self, ability: sym.Ability) -> Entry:
        numbers = ability.numbers
        heading = ability.name + (f" {numbers[0]}..{numbers[-1]}" if numbers else "")
        heading += " [when WINDOW]" if ability.timed else ""
        during = {f"during {each}": each != sym.ANY_TIME for each in sorted(ability.during)}
        return self.entry("ability", ability.name, heading + _traits(during))

    def enums(self) -> Iterator[Entry]:
        for name, members in self.symbols.enums.items():
            if members and name not in ("Phase", "Window"):
                yield self.entry("enum", name, f"{name}: {', '.join(members)}")

    def zone(self, zone: sym.Zone) -> Entry:
        spec = zone.spec
        traits = {
            _VISIBILITY[spec.visibility]: True,
            "ordered": spec.ordered,
            "single": spec.single,
            "in play": spec.in_play,
            "in transit": spec.in_transit,
        }
        return self.entry("zone", zone.name, _OWNERS[spec.per] + zone.name + _traits(traits))

    def variable(self, variable: sym.Variable) -> Entry:
        spec = variable.spec
        heading = f"{_OWNERS[spec.per]}{variable.name}: {spec.type}{_within(spec.bounds)}"
        traits = {
            f"during {variable.during}": variable.during,
            f"reset each {spec.reset}": spec.reset and spec.reset != variable.during,
            _VISIBILITY[spec.visibility]: spec.visibility != "public",
        }
        return self.entry("variable", variable.name, heading + _traits(traits))

    def window(self, window: sym.Window) -> Entry:
        spans = sorted(window.during - {window.name, sym.ANY_TIME})
        heading = window.name + _traits({f"during {each}": True for each in spans})
        entry = self.entry("window", window.name, heading)
        return self.listened(entry, f"window {window.name}", _ACTION_TIMINGS)

    def action(self, action: sym.Action) -> Entry:
        heading = action.usage + (f" -> {action.result}" if action.result else "")
        seen = [
            f"{each.name}: {each.type}" for each in action.parameters if each.name != "narrated"
        ]
        more = _listing("Hooks see", seen) if len(seen) > 1 else []
        heading += _traits({"removed": not action.bodies[-1].node.body})
        entry = self.entry("action", action.name, heading, *more)
        return self.listened(entry, action.name, _ACTION_TIMINGS)

    def value(self, value: sym.Value) -> Entry:
        typed = ", ".join(f"{each.name}: {each.type}" for each in value.parameters)
        heading = f"{value.name}({typed})" if typed else value.name
        heading += f" -> {value.result}{_within(value.bounds)}"
        return self.listened(self.entry("value", value.name, heading), value.name, ["modify"])

    def choices(self) -> Iterator[Entry]:
        symbols = self.symbols
        keys = [("action", x.name) for x in symbols.actions if x.bodies[-1].node.body]
        keys += [("phase", x.name) for x in symbols.phases]
        routines = [each.node for key in keys for each in self.versions.get(key, [])]
        entries = {label: Entry(label, label) for label in sorted(symbols.labels)}
        for node in [*routines, *(each.node for each in symbols.rules)]:
            offered = {x.label.text for x in trees.walk([node]) if isinstance(x, nodes.Arm)}
            for label in offered & entries.keys():
                entries[label].offers.append(node.position)
        for label, entry in entries.items():
            yield self.listened(entry, label, ["forbid"])

    def named_rules(self) -> Iterator[Entry]:
        in_force = {id(each.node) for each in self.symbols.rules}
        for (_, name), versions in self.versions.items():
            latest = versions[-1].node
            if isinstance(latest, nodes.NamedRules) and id(latest.rules[0]) in in_force:
                heads = dict.fromkeys(rule.head for rule in latest.rules)
                yield self.entry("rule", name, name + _traits(dict.fromkeys(heads, True)))

    def checks(self) -> Iterator[Entry]:
        for name in (check.node.name.text for check in self.symbols.checks):
            yield self.entry("check", name, name)


_ACTION_TIMINGS = ("before", "instead of", "after", "offer in")
_OWNERS = {"game": "", "seat": "SEAT.", "card": "CARD."}
_VISIBILITY = {"public": "public", "owner": "seen by owner", "hidden": "hidden"}
