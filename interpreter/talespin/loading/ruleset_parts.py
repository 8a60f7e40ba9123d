"""Keeps or drops the parts of scripts that are under `only in RULESET:` or `except in RULESET:`.

This happens before anything is checked, so a dropped part may use names that the game lacks.
"""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from talespin.errors import Diagnostic, ScriptError, TalespinError, did_you_mean
from talespin.language import trees
from talespin.language.check.symbols import Layer
from talespin.language.syntax import nodes, parser
from talespin.loading import files, folders, words

_MAY_HAVE_PARTS = re.compile(r"\b(?:only|except)[ \t]+in\b.*:")
_QUOTED_WORD = re.compile(r"`(\w+)`")


def in_force(layers: Iterable[Layer]) -> list[str]:
    """The game's ruleset, those that it extends, and house rules that have a `ruleset` line."""
    return [x.header.name.text for layer in layers for x in layer.scripts if x.header]


def holds(part: nodes.RulesetPart, rulesets: Collection[str]) -> bool:
    return any(name.text in rulesets for name in part.rulesets) == part.is_only


def selected(layers: Sequence[Layer]) -> list[Layer]:
    """The layers without the parts that are for other rulesets."""
    rulesets = in_force(layers)

    def select(script: nodes.Script) -> nodes.Script:
        if not _MAY_HAVE_PARTS.search(script.source.text):
            return script
        chosen: nodes.Script = _selected(script, rulesets)
        chosen.as_written = script
        return chosen

    return [replace(layer, scripts=[*map(select, layer.scripts)]) for layer in layers]


def _selected(written: Any, rulesets: Collection[str]) -> Any:
    """A copy of a node, or an empty list if nothing of it is for this game."""
    if isinstance(written, nodes.BaseExpression | nodes.Trait | nodes.Amount):
        return written
    if not all(holds(part, rulesets) for part in getattr(written, "parts", ())):
        return []
    node = trees.with_children(written, lambda child: _selected(child, rulesets))
    if any(getattr(written, x, None) and not getattr(node, x) for x in ("body", "rules", "arms")):
        if isinstance(node, nodes.Ability | nodes.Rule | nodes.Arm | nodes.Lasting | nodes.Delayed):
            return []
        if isinstance(node, nodes.May | nodes.Limited):
            return [*getattr(node, "otherwise", ())]
        if hasattr(node, "body"):
            node.body = [nodes.Call(node.position, nodes.Name(node.position, "nothing"), None)]
    if isinstance(node, nodes.Card):
        _merge_fields(node, written)
    return node


def _merge_fields(card: nodes.Card, written: nodes.Card) -> None:
    """A field that is given for this ruleset replaces the one that is given for all."""
    special = {each.name.text for each in card.assignments if each.parts}
    card.assignments = [x for x in card.assignments if x.parts or x.name.text not in special]
    kept = {x.position for x in (*card.lines, *card.meters, *(y.name for y in card.assignments))}
    card.left_out = [
        *(each for each in written.assignments if each.name.position not in kept),
        *(each for each in (*written.lines, *written.meters) if each.position not in kept),
    ]


def parts_under(roots: Iterable[trees.Node | None]) -> dict[nodes.RulesetPart, list[nodes.Line]]:
    """Each part in some syntax, with the lines that are directly under it."""
    found: dict[nodes.RulesetPart, list[nodes.Line]] = {}
    for node in trees.walk(roots):
        if isinstance(node, nodes.Line):
            for part in node.parts:
                found.setdefault(part, []).append(node)
    return found


def parts_of(layers: Iterable[Layer]) -> dict[nodes.RulesetPart, list[nodes.Line]]:
    """Those that were kept, and those that were dropped."""
    return parts_under(script.as_written for layer in layers for script in layer.scripts)


def find(name: nodes.Name) -> Path | None:
    """The ruleset that a part names: a shipped one, or one beside the file or in this folder."""
    if name.text in (shipped := files.shipped("rulesets")):
        return shipped[name.text]
    return _users_rulesets(name).get(name.text)


def _users_rulesets(near: nodes.Name) -> dict[str, Path]:
    found: dict[str, Path] = {}
    beside = Path(near.position.source.path).parent
    for folder in (beside, beside.parent, Path()):
        for path in folders.in_order([*folder.glob("*.tale"), *folder.glob("*/ruleset.tale")]):
            with suppress(TalespinError):
                text = files.read_source(path).text if os.path.isfile(path) else ""  # noqa: PTH113
                if header := re.search(r"^ruleset[ \t]+(\w[\w-]*)", text, re.M):
                    found.setdefault(header[1], path.parent if path.stem == "ruleset" else path)
    return found


def unknown_rulesets(layers: Sequence[Layer]) -> list[Diagnostic]:
    """These are only warnings, since a card may be shared without the variant that it names."""
    rulesets, found = in_force(layers), []
    for name in (name for part in parts_of(layers) for name in part.rulesets):
        if name.text not in rulesets and not find(name):
            known = {*rulesets, *files.shipped("rulesets"), *_users_rulesets(name)}
            hint = did_you_mean(name.text, known) or ", shipped or beside this file"
            message = f"there is no ruleset `{name.text}`{hint}"
            found.append(name.position.warning(message, "unknown-name"))
    return found


@contextmanager
def advising(layers: Sequence[Layer]) -> Iterator[None]:
    """Within this, an error about a name that another ruleset has says to write `only in`."""
    try:
        yield
    except ScriptError as error:
        if not any(each.code == "unknown-name" for each in error.diagnostics):
            raise
        owners = _names_in_extensions(layers)
        raise ScriptError(*(_advised(each, owners) for each in error.diagnostics)) from None


def _advised(fault: Diagnostic, owners: dict[str, str]) -> Diagnostic:
    word = _QUOTED_WORD.search(fault.message) if fault.code == "unknown-name" else None
    if not (word and (ruleset := owners.get(word[1]))):
        return fault
    note = (
        f"`{word[1]}` belongs to {ruleset}. To load this in every game, put the line under "
        f"`only in {ruleset}:`"
    )
    return replace(fault, notes=(*fault.notes, note))


def _names_in_extensions(layers: Sequence[Layer]) -> dict[str, str]:
    """The words that the game lacks, each with the first shipped extension of it that has it."""
    reached, owners = in_force(layers), dict[str, str]()
    own = words.usable(x for layer in layers for x in layer.scripts)
    waiting = {
        name: [parser.parse(files.read_source(each)) for each in files.scripts_in(path)]
        for name, path in files.shipped("rulesets").items()
        if name not in reached
    }
    for base in reached:  # which grows
        for name, scripts in waiting.items():
            if any(x.header and x.header.base and x.header.base.value == base for x in scripts):
                reached.append(name)
                labels = (x.label.text for x in trees.walk(scripts) if isinstance(x, nodes.Arm))
                for word in {*labels, *words.usable(scripts)} - own:
                    owners.setdefault(word, name)
    return owners
