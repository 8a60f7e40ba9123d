"""Merges layers of scripts into one definition of each name, with its amendments.

The layers are the kernel's script, the ruleset, its overlays, plugins and card sets, in that
order. A later layer that defines an action or a value anew hides the earlier one from itself and
the layers above, and from no others. So a name that a ruleset gains cannot break a card.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from talespin import limits
from talespin.language.check.report import Report
from talespin.language.check.symbols import Layer, Layered
from talespin.language.syntax import nodes

_MAY_HIDE = ("action", "value", "rule", "check")
# Each of these is work for every card or every turn.
_COSTLY = ("field", "ability", "kind", "enum", "phase", "check")
_REMOVABLE = ("action", "phase", "rule", "check", "meter", "tip")


class Merged(NamedTuple):
    """A definition, then its amendments in order."""

    versions: list[Layered[Any]]

    @property
    def first(self) -> Any:
        return self.versions[0].node

    @property
    def layer(self) -> int:
        return self.versions[0].layer

    def latest_layered(self, part: str) -> Layered[Any] | None:
        """This part of the last version that gives it."""
        given = (Layered(getattr(each.node, part), each.layer) for each in reversed(self.versions))
        return next((each for each in given if each.node), None)

    def latest(self, part: str) -> Any:
        return (found := self.latest_layered(part)) and found.node

    def every(self, part: str) -> list[Any]:
        return [item for version in self.versions for item in getattr(version.node, part)]


@dataclass
class Definitions:
    named: dict[str, dict[str, list[Merged]]] = field(default_factory=dict)
    # Rules that stand alone, and groups of named ones, in the order that they apply.
    rules: list[Layered[nodes.Rule] | Merged] = field(default_factory=list)
    keywords: list[nodes.Name] = field(default_factory=list)
    phrases: list[Layered[nodes.Phrase]] = field(default_factory=list)
    boards: list[Layered[nodes.Board]] = field(default_factory=list)
    duplicates: list[Merged] = field(default_factory=list)  # reported, but still checked

    def of(self, category: str) -> Iterator[Merged]:
        for namesakes in self.named.get(category, {}).values():
            yield from namesakes

    def standing_rules(self) -> list[Layered[nodes.Rule]]:
        found = []
        for entry in self.rules:
            if isinstance(entry, Layered):
                found.append(entry)
            elif entry.versions:
                last = entry.versions[-1]
                found += [Layered(rule, last.layer) for rule in last.node.rules]
        return sorted(found, key=lambda each: each.layer)


def merge(layers: Sequence[Layer], report: Report) -> Definitions:
    merged = Definitions()
    card_amendments = []  # an overlay may amend a card, though card sets load after it
    for index, layer in enumerate(layers):
        for script in layer.scripts:
            report.excuse(script)
        declarations = [each for script in layer.scripts for each in script.declarations]
        for lent in layer.borrowed:  # what does not fit is no fault
            if isinstance(lent, nodes.Amendment):
                _amend(merged, lent.definition, index, Report())
            else:
                _add(merged, lent, index, Report())
        for declaration in declarations:
            _add(merged, declaration, index, report)
            if isinstance(declaration, nodes.Header) and layer.role == "cards":
                message = "this file is a ruleset, but it was given as cards"
                report.error("misplaced", declaration.position, message)
        for declaration in declarations:
            if isinstance(declaration, nodes.Removal):
                _remove(merged, declaration, index, report)
            elif isinstance(declaration, nodes.Amendment):
                if isinstance(declaration.definition, nodes.Card):
                    card_amendments.append((declaration.definition, index))
                else:
                    _amend(merged, declaration.definition, index, report)
    for card, index in card_amendments:
        _amend(merged, card, index, report)
    return merged


def _add(merged: Definitions, declaration: nodes.Declaration, layer: int, report: Report) -> None:
    if isinstance(declaration, nodes.Rule):
        merged.rules.append(Layered(declaration, layer))
    elif isinstance(declaration, nodes.Keywords):
        merged.keywords += declaration.names
    elif isinstance(declaration, nodes.Phrase):
        merged.phrases.append(Layered(declaration, layer))
    elif isinstance(declaration, nodes.Board):
        merged.boards.append(Layered(declaration, layer))
    elif isinstance(declaration, nodes.Definition):
        _define(merged, declaration, layer, report)


def _define(merged: Definitions, node: nodes.Definition, layer: int, report: Report) -> None:
    category, name = node.category, node.name.text
    table = merged.named.setdefault(category, {})
    namesakes = table.setdefault(name, [])
    most = limits.SEATS if category == "seat" else limits.DECLARATIONS
    if category in ("seat", *_COSTLY) and len(table) > most:
        message = f"this is past the limit of {most} `{category}` declarations"
        report.stop(node.position, message)
    if namesakes:
        earlier = namesakes[-1]
        if all(isinstance(x, nodes.Variable) and x.is_counter for x in (earlier.first, node)):
            return  # like a keyword, it can be declared by every file that uses it
        shown = f'"{name}"' if category == "card" else name
        where, advice = (
            earlier.first.position,
            f"to change that one, write `amend {category} {shown}`",
        )
        if category == "option" and earlier.layer < layer:
            earlier.versions.append(Layered(node, layer))
            return
        if category not in _MAY_HIDE or earlier.layer == layer:
            message = f"{category} `{name}` is already defined, at {where}; {advice}"
            report.error("duplicate", node.position, message)
            merged.duplicates.append(Merged([Layered(node, layer)]))
            return
        message = f"this hides the {category} `{name}` at {where}; {advice}"
        report.warning("duplicate", node.position, message)
    namesakes.append(Merged([Layered(node, layer)]))
    if category == "rule":
        merged.rules.append(namesakes[-1])


def _find(merged: Definitions, category: str, name: nodes.Name, report: Report) -> Merged | None:
    table = merged.named.get(category, {})
    if table.get(name.text):
        return table[name.text][-1]
    report.unknown(name, category, (each for each in table if table[each]))
    return None


def _amend(merged: Definitions, node: nodes.Definition, layer: int, report: Report) -> None:
    if original := _find(merged, node.category, node.name, report):
        original.versions.append(Layered(node, layer))


def _remove(merged: Definitions, removal: nodes.Removal, layer: int, report: Report) -> None:
    category = removal.category.text
    if category not in _REMOVABLE:
        message = f"`remove` takes one of {', '.join(_REMOVABLE)}, not `{category}`"
        report.error("syntax", removal.category.position, message)
    elif original := _find(merged, category, removal.name, report):
        if category == "action":
            # Its callers remain, so it stays and does nothing.
            empty = nodes.Action(removal.position, removal.name, None, None, ())
            original.versions.append(Layered(empty, layer))
        else:
            merged.named[category][removal.name.text].pop()
            original.versions.clear()
