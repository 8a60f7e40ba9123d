"""The start of a saved game as a scenario file, which turns a bug seen in play into a test."""

from __future__ import annotations

import copy
import itertools
import re
from typing import Any

import yaml

from talespin.errors import SetupError, TalespinError, printable
from talespin.kernel.state import State
from talespin.language import editions
from talespin.loading import loader, typography
from talespin.saves.reading import Save


class _Line(dict[str, Any]):
    """A mapping that is written one key to a line, however plain its values."""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.Node:
    """In double quotes if it needs an escape, or if `typography.plain` would change it."""
    needs_quotes = text != typography.plain(text) or any(q in text for q in typography.CURLY_QUOTES)
    needs_quotes |= text != printable(text)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, '"' if needs_quotes else None)


_Dumper.add_representer(str, _text)
_Dumper.add_representer(
    _Line, lambda dumper, data: dumper.represent_mapping("tag:yaml.org,2002:map", data, False)
)


def scenario(save: Save, count: int) -> str:
    """The first `count` steps, then what came next as an `expect`. Paths are relative to here."""
    last = len(save.steps) - 1
    if not 0 <= count <= last:
        raise SetupError(f"`{save.path}` has steps 0 to {last}, so there is no step {count}")
    state = _after(save, count)
    taken, setup = save.steps[: count + 1], save.opening.table.setup
    chance = {
        kind: outcomes
        for kind in ("rolls", "picks", "shuffles")
        if (outcomes := [each for step in taken for each in getattr(step.chance, kind)])
    }
    shared = {
        "ruleset": setup.ruleset,
        "players": setup.players,
        "base": setup.base,
        "cards": setup.cards,
        "copies": dict(setup.copies),
        "plugins": setup.plugins,
        "options": {name: _plain(value) for name, value in setup.options},
    }
    case = _Line(
        name=f"{save.path.stem} to step {count}",
        seed=save.seed,
        given=_Line(phase="set_up", **chance),
        steps=[*(_Line({step.seat: step.choice}) for step in taken[1:]), _expectation(state)],
    )
    document = _Line({key: value for key, value in shared.items() if value}, scenarios=[case])
    text = yaml.dump(
        document,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        default_flow_style=None,
        width=100,
    )
    return re.sub(r"[^\0-\x7f]", _escaped, text)


def suits_current_edition(save: Save, count: int) -> bool:
    """Whether the first `count` steps go the same way in the edition that a scenario gets."""
    game, now = save.game, copy.copy(save)
    if game.edition == editions.CURRENT:
        return True
    setup = save.opening.table.setup
    pythons = [part.python for part in game.parts if part.python]
    try:
        now.game = loader.rebuild(game.parts, setup.players, dict(setup.options), pythons)
        return _expectation(_after(now, count)) == _expectation(_after(save, count))
    except TalespinError:
        return False


def _after(save: Save, count: int) -> State:
    return next(itertools.islice(save.states(), count, None))


def _escaped(found: re.Match[str]) -> str:
    """PyYAML would leave a no-break space, or a change of writing direction, as it is."""
    character = found[0]
    is_plain = character == printable(character) == typography.plain(character)
    return character if is_plain else f"\\u{ord(character):04x}"


def _plain(text: str) -> str | int:
    return int(text) if re.fullmatch(r"0|[1-9][0-9]{0,14}", text) else text


def _expectation(state: State) -> _Line:
    if state.decision is None:
        return _Line(expect=_Line(over=True, winners=state.winners))
    choices = [str(choice) for choice in state.decision.choices]
    return _Line(expect=_Line(asks=state.decision.seat, choices=choices))
