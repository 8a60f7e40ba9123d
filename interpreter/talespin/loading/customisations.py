"""Describes a game's variants, house rules, changed options and added cards."""

from __future__ import annotations

from talespin.loading.game import Game
from talespin.loading.tables import Table


def list_changes(game: Game, table: Table | None = None) -> list[str]:
    """A line for each variant, house rule and changed option, and for the table's own cards."""
    variants = [layer for layer in game.symbols.layers if layer.role == "ruleset"]
    lines = []
    if len(variants) > 1:
        names = [layer.name for layer in variants[::-1]]
        lines.append(f"Ruleset: {', which extends '.join(names)}")
    for rule in game.house_rules:
        summary = " ".join(rule.doc.split("\n\n")[0].split())
        lines.append(f"House rule {rule.name}" + (f": {summary}" if summary else ""))
    for option in game.symbols.options:
        if option.value != option.default:
            value, default = format_value(option.value), format_value(option.default)
            lines.append(f"Option {option.name} = {value} (usually {default})")
    if table:
        setup = table.setup
        if setup.base:
            lines.append(f"Card set: {setup.base}")
        if setup.cards:
            lines.append(f"Added cards: {', '.join(setup.cards)}")
        if setup.copies:
            lines.append(f"Copies: {', '.join(f'{name} = {n}' for name, n in setup.copies)}")
    return lines


def format_value(value: object) -> str:
    """A value as a person would type it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(format_value, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return "none" if value is None else '""' if value == "" else str(value)
