"""A compiled game: immutable tables and functions, shared by all of its states."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, Literal, NamedTuple

from talespin.errors import Position, SetupError, Source, did_you_mean
from talespin.kernel.observer import Observer
from talespin.kernel.types import CARD, CARDS, SEAT, Type

# A continuation: a function, to call with the state and the frame itself, then the values it needs.
Frame = tuple[Any, ...]
# What a routine returns: None when it has finished, else its frames so far, innermost first.
Paused = list[Frame] | None

Line = tuple[Source, int]
Per = Literal["game", "seat", "card"]
Visibility = Literal["public", "owner", "hidden"]

_TAKES: dict[Per, list[Type]] = {"game": [], "seat": [SEAT], "card": [CARD]}

EVERYONE = -1  # as a mask of seats, in which seat n is bit n


def later(function: Callable[..., Any], *arguments: Any) -> Frame:
    """A frame that calls `function(state, *arguments)`."""
    return _call, function, arguments


def _call(state: object, frame: Frame) -> Paused:
    _, function, arguments = frame
    paused: Paused = function(state, *arguments)
    return paused


@dataclass(frozen=True)
class CardFace:
    """What is printed on a card. Face n is also handle n: a card that lies in no zone."""

    name: str
    kind: str
    fields: Mapping[str, Any]
    position: Position | None = None
    rules: tuple[Rule, ...] = ()  # those that work while it is face up in play
    zone_rules: tuple[Rule, ...] = ()  # those under `while in ZONE:`


@dataclass(frozen=True)
class ZoneSpec:
    """A declared zone. Seat n's copy of a per-seat zone is zone `slot + n`."""

    name: str
    slot: int
    per: Per
    visibility: Visibility = "public"
    ordered: bool = False
    single: bool = False
    in_play: bool = False
    in_transit: bool = False


class Zone:
    """One actual zone, with what a move needs to know already worked out."""

    __slots__ = (
        "decider",
        "exists",
        "in_play",
        "merges_copies",
        "name",
        "ordered",
        "out_of_play",
        "owner",
        "plain_origins",
        "public",
        "spec",
        "viewers",
    )

    def __init__(self, spec: ZoneSpec, owner: int, name: str, decides: bool = False) -> None:
        self.spec, self.owner, self.name = spec, owner, name
        self.exists = spec.slot > 0 and (spec.per == "game" or owner > 0)
        self.ordered, self.in_play = spec.ordered, spec.in_play
        # Whether copies of a card in it are one choice, since their places do not matter.
        self.merges_copies = not spec.ordered or spec.visibility == "hidden" or name == "box"
        self.out_of_play = self.exists and not spec.in_play
        self.public = spec.visibility == "public"
        self.viewers = 1 << owner if spec.visibility == "owner" else 0  # of its face-down cards
        self.decider = owner if self.viewers and decides else -1  # who sees them, and can be asked
        # The zones from which a card comes here with no rule to update and no seat losing track.
        self.plain_origins: frozenset[int] = frozenset()


@dataclass(frozen=True)
class VariableSpec:
    """A declared variable. Seat n's copy is at `slot + n`; a card's is kept by name."""

    name: str
    slot: int
    per: Per
    type: Type
    default: Any
    bounds: tuple[int, int] | None = None
    visibility: Visibility = "public"
    reset: str | None = None  # the span at whose end it returns to its default


class Stage(enum.IntEnum):
    """When a modifier applies, for a value that is declared `in stages`."""

    SETS = 0
    ADDS = 1
    OTHER = 2


@dataclass(eq=False)
class Rule:
    """One `before`, `instead of`, `after`, `modify`, `forbid`, `offer` or delayed effect.

    Both functions take `(state, this, you, captured, *event)`. Only a rule about an action has a
    `test`, which says whether it applies.
    """

    hook: str
    title: str  # whose rule it is and then its head, as in `house rule grudge, modify strength`
    position: Position
    run: Callable[..., Any] = field(repr=False)
    test: Callable[..., bool] | None = field(default=None, repr=False)
    card_slots: tuple[int, ...] = ()  # which captured values are cards or lists of cards
    event: tuple[Parameter, ...] = ()
    zones: frozenset[int] = frozenset()  # under `while in ZONE:`, where it works
    faceup: bool | None = None  # and which way its card must lie, if that matters
    stage: int = Stage.OTHER
    targets: tuple[tuple[int, Type], ...] = ()  # which captured values are targets, and their types
    # Of a `modify switched_on`, by face: whether it can change such a card, if that is known.
    subjects: Sequence[bool] | None = field(default=None, repr=False)
    waiting: Rule | None = field(default=None, repr=False)  # stands for it on the trigger stack


@dataclass(eq=False)
class Clause:
    """One ability on one card. Its functions take `(state, this, you)`."""

    title: str
    position: Position
    run: Callable[..., Paused] = field(repr=False)
    applies: Callable[..., bool] | None = None  # the `if` in its head
    possible: Callable[..., bool] | None = None  # whether it could be done in full
    face: int = 0  # of the card that it is printed on
    leader: Sequence[Any] | None = None  # the table of the earlier ability whose names it reads


class Parameter(NamedTuple):
    name: str
    type: Type


@dataclass(frozen=True)
class Entry:
    """An action or a value as Python calls it: `function(state, *arguments)`."""

    function: Callable[..., Any]
    parameters: tuple[Parameter, ...]
    result: Type | None
    shown: bool = False
    # By parameter, a function of the state and of the seat that calls.
    defaults: Mapping[str, Callable[..., Any]] = field(default_factory=dict)


class Layout(NamedTuple):
    """What a view can show of the table, of each seat or of each card in play."""

    zones: list[ZoneSpec]
    variables: list[VariableSpec]
    values: list[tuple[str, Entry]]


@dataclass(frozen=True)
class RoutineInfo:
    """What a script traceback says about one generated function."""

    title: str
    position: Position
    is_phase: bool = False
    # The calls that were inlined at each point of the code, indexed by that point's width.
    inlined: Sequence[Sequence[tuple[str, Position]]] = ((),)


class Pause(NamedTuple):
    """Where a frame waits: the routine's own function, its title and the line."""

    routine: Callable[..., Any]
    title: str
    position: Position
    is_phase: bool
    card_slots: tuple[int, ...]  # which of the frame's values are cards or lists of cards
    answer_slots: tuple[int, ...]  # and which are lists of the answers to an `ask each`


class Sites(NamedTuple):
    """Where a choice, a roll or a pick may be hidden from the other seats."""

    within: frozenset[Line]  # any that is made within these lines
    announced: frozenset[tuple[Line, str]]  # and any choice but these labels of these `ask`s


class Secrets(NamedTuple):
    """Where the scripts may keep something secret, other than the face of a card."""

    # What may never be announced; and with it what is announced only after a pause.
    hidden: tuple[Sites, Sites]
    # A routine that is paused at such a line may hold a secret, if one is paused at any of these.
    held: Mapping[Line, set[Line]]
    held_with_faces: frozenset[Line]  # and that secret may depend on an unseen card
    held_by_triggers: bool  # one that waits on the stack may hold a secret
    lasting: frozenset[Line]  # a secret that arises here may be stored
    lasts_with_faces: bool
    replays_from_start: bool  # a secret that is stored may arise at a line that cannot be watched
    has_plugins: bool
    storing_plugins: frozenset[str]  # those that may store something, as far as their source shows


class Endings(NamedTuple):
    """Where the scripts may win the game for a seat."""

    cards: frozenset[str]
    # The lines at which such a card, or a routine that wins, can pause, and the plugins that win.
    lines: frozenset[Line | str]


@dataclass(eq=False, repr=False)
class Program:
    seat_names: tuple[str, ...]  # indexed by seat; seat 0 is `none`
    automatic: frozenset[int]  # seats that take their first choice without being asked
    faces: tuple[CardFace, ...]  # face 0 is `none`
    zone_specs: Mapping[str, ZoneSpec]
    variables: Mapping[str, VariableSpec]
    enums: Mapping[str, tuple[str, ...]]
    phases: tuple[str, ...]
    actions: Mapping[str, Entry]
    phase_entries: Mapping[str, Entry]  # by key, like `actions`
    values: Mapping[str, Entry]
    forbids: Mapping[str, Callable[..., bool]]  # by label: (state, who, card, seat, number)
    routines: Mapping[CodeType, RoutineInfo]
    pauses: Mapping[Callable[..., Any], Pause]  # by a frame's function
    kernel: Source  # `core.tale`, whose lines mean little to an author
    features: frozenset[Source]  # likewise, those of the kernel's optional scripts that are in use
    links: Mapping[str, str]  # their variables that link one card to another, as in `links.among`
    always_switching: bool  # whether the ruleset itself, not only some card, can switch cards off
    abilities: Callable[..., list[int]] | None  # that value, if the game has the feature
    always_gaining: bool  # whether a rule may modify it that is not of a card in play or an effect
    ability_names: Mapping[int, str]  # by the `id` of each ability's table
    observer: Observer | None  # of every state that has none of its own
    blind_picks_by_place: bool  # as in the language's first edition
    merges_copies_by_variables: bool  # likewise
    stamps_every_card: bool  # whether it matters when each card came into play
    stamped_faces: Sequence[bool]  # if not, by face: whether it does for such a card
    has_plain_switches: bool  # only cards and effects switch cards, by rules that use no value
    last_known_values: Sequence[str]
    find_secrets: Callable[[], Secrets]
    find_endings: Callable[[], Endings]

    def __post_init__(self) -> None:
        self.seats = range(1, len(self.seat_names))
        self.deciders = [  # by seat: its name, or None if it is never asked
            name if seat and seat not in self.automatic else None
            for seat, name in enumerate(self.seat_names)
        ]
        self.face_named = {face.name: index for index, face in enumerate(self.faces) if index}
        self.face_names = [face.name for face in self.faces]
        self.face_up_entries = [{"name": name, "faceup": True} for name in self.face_names]
        self.face_rules = [face.rules for face in self.faces]
        self.card_hooks = {rule.hook for rules in self.face_rules for rule in rules}
        self.last_listeners: dict[int, list[Any]] = {}  # by card, to be used again if they fit
        self.zone_rules = {n: x.zone_rules for n, x in enumerate(self.faces) if x.zone_rules}
        # A state's faces, and by hook the cards among them that have such rules.
        self.last_zone_rules: tuple[object, dict[str, list[tuple[int, int, Rule]]]] = None, {}
        self.replayers: list[tuple[dict[Any, Any], int]] = []  # the latest that `resample` cached
        self.zones = self._lay_out_zones()
        self.zone_named = {zone.name: slot for slot, zone in enumerate(self.zones) if zone.exists}
        self.zones_in_play = sorted(
            (slot for slot, zone in enumerate(self.zones) if zone.in_play and zone.exists),
            key=lambda slot: self.zones[slot].owner,
        )
        self.unordered_zones = [n for n, x in enumerate(self.zones) if x.exists and not x.ordered]
        self.secretly_ordered = [n for n in self.unordered_zones if not self.zones[n].public]
        self.initial_variables = [
            spec.default
            for spec in self.variables.values()
            for _ in range({"game": 1, "seat": len(self.seat_names), "card": 0}[spec.per])
        ]
        self.card_valued_variables = [x for x in self.variables.values() if x.type in (CARD, CARDS)]
        self.secret_card_variables = [
            x for x in self.variables.values() if x.per == "card" and x.visibility != "public"
        ]
        self.slots_of_cards = [
            spec.slot + seat
            for spec in self.card_valued_variables
            if spec.per != "card"
            for seat in (self.seats if spec.per == "seat" else [0])
        ]
        self.initial_faces = list(range(len(self.faces)))
        for index, face in enumerate(self.faces[1:], 1):
            self.initial_faces += [index] * face.fields["copies"]
        self.all_different = all(face.fields["copies"] <= 1 for face in self.faces)
        self.resets: dict[str, list[tuple[int, Any]]] = {}
        self.card_variable_resets: dict[str, set[str]] = {}
        for spec in self.variables.values():
            if spec.reset and spec.per == "card":
                self.card_variable_resets.setdefault(spec.reset, set()).add(spec.name)
            elif spec.reset:
                offsets = self.seats if spec.per == "seat" else range(1)
                slots = self.resets.setdefault(spec.reset, [])
                slots += [(spec.slot + offset, spec.default) for offset in offsets]
        self.priority = self.values["priority"].function
        self.switched_on = self.values["switched_on"].function
        self.table_layout, self.seat_layout = self._layout("game"), self._layout("seat")
        self.card_layout = self._layout("card")

    @functools.cached_property
    def secrets(self) -> Secrets:
        return self.find_secrets()

    @functools.cached_property
    def endings(self) -> Endings:
        return self.find_endings()

    def _layout(self, per: Per) -> Layout:
        variables = self.variables.values()
        return Layout(
            [spec for spec in self.zone_specs.values() if spec.per == per],
            [spec for spec in variables if spec.per == per and spec.visibility != "hidden"],
            [
                (name, entry)
                for name, entry in self.values.items()
                if entry.shown and [each.type for each in entry.parameters] == _TAKES[per]
            ],
        )

    def _lay_out_zones(self) -> list[Zone]:
        zones = [Zone(ZoneSpec("nowhere", 0, "game", "hidden"), 0, "nowhere")]
        for spec in self.zone_specs.values():
            if spec.per == "game":
                zones.append(Zone(spec, 0, spec.name))
            else:
                zones += [
                    Zone(spec, seat, f"{name}.{spec.name}", self.deciders[seat] is not None)
                    for seat, name in enumerate(self.seat_names)
                ]
        out_of_play = {slot for slot, zone in enumerate(zones) if zone.out_of_play}
        ordered = {slot for slot in out_of_play if zones[slot].ordered}
        for slot in out_of_play:
            origins = out_of_play if zones[slot].public else ordered
            zones[slot].plain_origins = frozenset(origins - {slot})
        return zones

    def seat_named(self, name: str) -> int:
        names = self.seat_names[1:]
        if name not in names:
            hint = did_you_mean(str(name), names) or f"; the seats are {', '.join(names)}"
            raise SetupError(f"there is no seat `{name}`{hint}")
        return names.index(name) + 1
