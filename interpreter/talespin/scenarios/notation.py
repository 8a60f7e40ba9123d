"""How `given` and `expect` both write cards, values and the names that a ruleset declares."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from talespin.errors import SetupError, did_you_mean
from talespin.kernel import api
from talespin.kernel.program import Per, Program, VariableSpec
from talespin.kernel.state import State
from talespin.kernel.types import CARD, FLAG, NUMBER, Type
from talespin.loading.items import Item

UNSEEN = "unseen"
_BUILT_IN = {spec.name: spec for spec in (api.OWNER, api.CONTROLLER, api.PRINTED)}


@dataclass(frozen=True)
class WrittenCard:
    """`Name`, or `(Name)` for face down, or `{card: Name, some_counter: 2}`."""

    name: str
    facedown: bool
    variables: dict[str, Item] = field(default_factory=dict)


def stored_names(program: Program, per: Per) -> list[str]:
    specs = (*program.zone_specs.values(), *program.variables.values())
    return [spec.name for spec in specs if spec.per == per]  # type: ignore[attr-defined]


def card(program: Program, item: Item, may_be_unseen: bool = False) -> WrittenCard:
    held = {}
    if isinstance(item.value, dict):
        held = dict(item.mapping("a card", ["card", *_BUILT_IN, *stored_names(program, "card")]))
        if "card" not in held:
            raise item.fault("say which card, as in {card: NAME, ...}")
        item = held.pop("card")
    name = item.text("a card")
    facedown = name not in program.face_named and name.startswith("(") and name.endswith(")")
    name = name[1:-1].strip() if facedown else name
    if name not in program.face_named and not (may_be_unseen and name == UNSEEN):
        raise item.fault(f"there is no card `{name}`{did_you_mean(name, program.face_named)}")
    return WrittenCard(name, facedown, held)


def card_variable(program: Program, name: str) -> VariableSpec:
    """A variable of each card, or what is written like one: `owner`, `controller`, `printed`."""
    declared = program.variables.get(name)
    return declared if declared and declared.per == "card" else _BUILT_IN[name]


def plain(state: State, item: Item, kind: Type, what: str) -> Any:
    """A written value, in the form that views give."""
    if kind.element:
        return [plain(state, each, kind.element, what) for each in item.items(what)]
    if kind in (NUMBER, FLAG):
        return item.number(what) if kind == NUMBER else item.flag(what)
    text = item.text(what)
    value = None if text in ("none", "nobody", "") else text
    try:
        api.internal(state, value, kind)
    except SetupError as error:
        raise item.fault(str(error)) from None
    return value


def stored(state: State, item: Item, spec: VariableSpec) -> Any:
    """A written value for a variable. A card's name means its first copy in the game."""
    value = api.internal(state, plain(state, item, spec.type, f"`{spec.name}`"), spec.type)
    if spec.bounds and not spec.bounds[0] <= value <= spec.bounds[1]:
        raise item.fault(
            f"`{spec.name}` must be from {spec.bounds[0]} to {spec.bounds[1]}, not {value}"
        )
    if (spec.type.element or spec.type) != CARD:
        return value
    program = state.program
    copies = {
        program.face_named[api.Card(state, each).face.name]: each
        for zone in range(len(program.zones))
        for each in reversed(api.cards_in(state, zone))
    }
    return (
        [copies.get(face, face) for face in value]
        if spec.type.element
        else copies.get(value, value)
    )
