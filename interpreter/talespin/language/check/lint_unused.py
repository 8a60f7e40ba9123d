"""Warns of what can never take effect, which shows only once the whole game has been read."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from talespin.language.check import cards
from talespin.language.check import symbols as sym
from talespin.language.syntax import nodes
from talespin.language.unit import Unit


def warn(unit: Unit) -> None:
    """A fault may hide a use, so what depends on there being none waits for a clean game."""
    following = [each for each in unit.symbols.abilities if each.follows]
    for card in unit.symbols.cards.values():
        _abilities(unit, card, following)
    if not _has_python(unit.symbols):
        _windows(unit)
        _hooks(unit)
        _definitions(unit)
        _owners(unit)
    _early_reads(unit)
    _overlays(unit)


def _has_python(symbols: sym.Symbols) -> bool:
    """Python can call any action and read any option, unseen from here."""
    return any(rule.node.native for rule in symbols.rules)


def _abilities(unit: Unit, card: sym.Card, following: list[sym.Ability]) -> None:
    uses, report = unit.uses, unit.report
    own = [line.node for line in card.lines if isinstance(line.node, nodes.Ability)]
    names = {ability.name.text for ability in own}
    unconditional: Counter[tuple[str, int | str]] = Counter()
    for node in own:
        name = node.name.text
        followers = [
            each.name
            for each in following
            if each.follows == name and each.name in card.kind.abilities
        ]
        slots = [(name, selector) for selector in cards.selectors(node)]
        if followers and names.isdisjoint(followers) and not card.refused:
            message = f"this `{name}` is never used, because the card has no `{followers[0]}`"
            report.warning(node.position, message)
        elif name not in uses.run and not report.errors:
            report.warning(node.position, f"nothing in this game runs a card's `{name}`")
        elif name in uses.committed and all(unconditional[slot] for slot in slots):
            report.warning(
                node.position,
                f"a card uses only one `{name}`, and the one above comes first whenever it can be "
                "done; join them, or let the player choose with `ask`",
            )
        unconditional.update(() if node.condition else slots)
        uses.awaited += node.windows


def _windows(unit: Unit) -> None:
    uses = unit.uses
    for name in uses.awaited if None not in uses.opened else ():
        unheard = name.text not in uses.opened and name.text in unit.symbols.windows
        if unheard and not unit.report.errors:
            message = f"nothing opens the window `{name.text}`, so this never applies"
            unit.report.warning(name.position, f"{message}; open it with `window {name.text}`")


def _is_idle(unit: Unit, action: sym.Action) -> bool:
    """The kernel starts `set_up` and `take_turns` itself, and `turn` runs the phases."""
    started = action.is_phase or action.key in ("set_up", "take_turns")
    return not started and action not in unit.uses.called and not unit.report.errors


def _hooks(unit: Unit) -> None:
    for action, position, layer in unit.uses.hooked:
        # A ruleset may provide for an action of its own that only some card sets use.
        provides = unit.symbols.layers[layer].role == "ruleset" and action.layer == layer == 1
        if _is_idle(unit, action) and not provides:
            message = f"no card or rule in this game does `{action.name}`, so this never applies"
            unit.report.warning(position, message)


def _owners(unit: Unit) -> None:
    for position in unit.uses.owners if _is_idle(unit, unit.symbols.actions["create"]) else ():
        message = "only a card made by `create` has an `owner`, so this is always `none`"
        unit.report.warning(position, f"{message}; did you mean `controller`?")


def _early_reads(unit: Unit) -> None:
    """In `set x = act`, the rules after `act` run before `x` is set."""
    for action, variable, position in unit.uses.read_after:
        if (action, variable) in unit.uses.results:
            message = f"`{variable.name}` is set only once `{action.name}` and its rules are done"
            unit.report.warning(position, f"{message}; write `result` for what it gave")


def _definitions(unit: Unit) -> None:
    """A misspelt override defines something new, and nothing else would notice."""
    symbols = unit.symbols
    used = {id(meaning) for meaning in symbols.meanings.values()}
    for category, table in (
        ("option", symbols.options),
        ("value", symbols.values),
        ("action", symbols.actions),
    ):
        for symbol in table if not unit.report.errors else ():
            if symbol.layer < 2 or id(symbol) in used or getattr(symbol, "shown", False):
                continue
            is_in_cards = symbols.layers[symbol.layer].role == "cards"
            hint = ""
            if table[symbol.name] is symbol and (category == "option" or not is_in_cards):
                earlier = _names_below(table, symbol.layer)
                hint = unit.report.warning_hint(symbol.name, earlier)
            if category == "option":
                message = f"this makes a new option `{symbol.name}`, which nothing reads{hint}"
                unit.report.warning(symbol.position, message)
            elif hint:
                hint = hint.replace("`", f"`amend {category} ", 1)
                message = f"this makes a new {category} `{symbol.name}`, which nothing uses{hint}"
                unit.report.warning(symbol.position, message)


def _names_below(table: sym.Namespace[Any], layer: int) -> Iterator[str]:
    yield from (each.name for each in table if each.layer < layer)


def _overlays(unit: Unit) -> None:
    for layer in unit.symbols.layers:
        match [each for script in layer.scripts for each in script.declarations]:
            case [nodes.Header(position, _, nodes.Text(_, base), [])]:
                message = f"this ruleset changes nothing, so it plays exactly as `{base}` does"
                unit.report.warning(position, message)
