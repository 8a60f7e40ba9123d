"""One game in progress, and the loop that runs it from one decision to the next.

Routines run as ordinary Python calls. One that must wait for a decision returns a list, and each
caller on the way out appends a frame that says how to re-enter it. Frames are immutable, so a
paused game is plain data. Members marked copy-on-write are replaced and never changed in place,
which lets clones share them.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from talespin import limits
from talespin.errors import IllegalChoice, ScriptError, SetupError, did_you_mean
from talespin.kernel import chance, conversion, decisions, faults, selections, views
from talespin.kernel.decisions import Decision, Selection
from talespin.kernel.history import History
from talespin.kernel.listeners import Listener
from talespin.kernel.mixing import Mix
from talespin.kernel.narration import Log, read_log
from talespin.kernel.observer import Observer
from talespin.kernel.program import EVERYONE, Frame, Program
from talespin.kernel.resampling import worlds


class State:
    """A game in progress.

    The public interface is `over`, `decision`, `winners`, `scores`, `ending`, `choose`, `clone`,
    `view`, `log`, `resample`, `value` and `outcomes`. The other members are the kernel's: the
    rest of talespin reads `program`, and reaches the others through `kernel.api`.
    """

    __slots__ = (
        "all_different",
        "answer",
        "card_variables",
        "data",
        "decision",
        "effects",
        "ending",
        "faces",
        "faceup",
        "frames",
        "history",
        "known",
        "last_known",
        "listeners",
        "logs",
        "meter",
        "mixes",
        "observer",
        "over",
        "owners",
        "printed",
        "program",
        "random",
        "record",
        "replacing",
        "result",
        "scripted",
        "serial",
        "steps_left",
        "switching",
        "untracked",
        "used",
        "variables",
        "where",
        "winning",
        "zones",
    )

    def __init__(self, program: Program, seed: int, log: bool) -> None:
        """A state with every card in the box, and nothing running."""
        self.program = program
        printed, total = len(program.faces), len(program.initial_faces)
        box = program.zone_named["box"]
        # By card handle:
        self.faces: list[int] = program.initial_faces  # copy-on-write
        self.printed: Mapping[int, int] = {}  # of cards that show another face; copy-on-write
        self.where: list[int] = [0] * printed + [box] * (total - printed)
        self.known: list[int] = [EVERYONE] * total  # a mask of the seats that know its face
        self.faceup: list[bool] = [False] * printed + [True] * (total - printed)
        self.owners: Mapping[int, int] = {}  # of created cards; copy-on-write
        self.card_variables: Mapping[int, Mapping[str, Any]] = {}  # copy-on-write
        self.last_known: Mapping[int, Mapping[str, Any]] = {}  # those as it left play; likewise
        self.mixes: Mix | None = None
        # Two flags for fast paths, which only ever turn False: no two cards share a face, and
        # there has been no card variable, effect or allowance to update when a card moves.
        self.all_different = program.all_different
        self.untracked = True

        self.zones: list[list[int]] = [[] for _ in program.zones]
        self.zones[box] = list(range(printed, total))
        self.variables: list[Any] = program.initial_variables[:]
        self.data: Mapping[str, Any] = {}  # plugins' own; copy-on-write

        self.effects: tuple[Listener, ...] = ()
        self.listeners: Mapping[str, Sequence[Listener]] = {}  # by hook; copy-on-write
        # Whether any card might be switched off or, by face, whether such a card might be.
        self.switching: bool | Sequence[bool] = program.always_switching
        self.replacing: tuple[object, ...] = ()  # the `instead of` rules now running
        self.used: frozenset[tuple[Any, ...]] = frozenset()  # spent `once a ...` allowances
        self.serial = 0  # of the newest effect

        self.frames: list[Frame] = []
        self.steps_left = faults.STEPS_BETWEEN_CHECKS  # until the limits are next checked
        self.meter: faults.Meter | None = None
        self.result: Any = 0  # of the action that finished last
        self.answer: decisions.Answer = (0, 0, 0)
        self.decision: Decision | None = None
        self.over = False
        self.winning: Sequence[int] = ()
        self.ending: str | None = None  # why the game ended

        self.random = chance.generator(seed)
        self.scripted: chance.Outcomes | chance.ChanceSource | None = None
        self.record: chance.Record | None = None
        self.history: History | None = None
        self.observer: Observer | None = None  # of this state alone, and not of its clones
        self.logs: tuple[Log, ...] = (None,) * len(program.seat_names) if log else ()

    @property
    def winners(self) -> list[str]:
        """The seats that won: none until the game is over, and none in a draw."""
        return [self.program.seat_names[seat] for seat in self.winning]

    @property
    def scores(self) -> dict[str, int]:
        """Each seat's `score`, which is final once the game is over."""
        return {name: self.value("score", name) for name in self.program.seat_names[1:]}

    @property
    def outcomes(self) -> chance.Outcomes:
        """Every chance outcome so far, if the game was started with `record=True`."""
        return chance.recorded(self)

    def choose(self, choice: str) -> None:
        """Answer the decision with one of its choices, or its text, and run to the next.

        Where several things are chosen, the text may give them all: `discard A, B`.
        """
        decision = self.decision
        if decision is None:
            raise IllegalChoice("the game is over" if self.over else "the game has stopped")
        cards = decision.cards
        try:
            if cards is None:
                answer = decision.offered[choice]
            else:
                answer = (0, cards[decision.choices.index(choice)], decision.viewer)
        except (KeyError, TypeError, ValueError):
            if picks := selections.picks_in(self, choice):
                for pick in picks:
                    self.choose(pick)
                return
            answer = decision.answers[decisions.identify(self, decision, choice)]
        self.history = [self.history, choice, self.scripted, None]
        if cards is None:
            if type(answer[0]) is Selection:
                selections.pick(self, choice)
                return
            if answer[2] and not self.known[answer[1]] & answer[2]:
                answer = faults.guarded(self, chance.pick_blindly, answer)
        self.answer = answer
        self.run()

    def run(self) -> None:
        """Run the frames until a seat must decide, the game ends or nothing is left."""
        frames = self.frames
        self.decision = None
        self.steps_left = faults.STEPS_BETWEEN_CHECKS
        self.meter = None
        try:
            while frames:
                frame = frames.pop()
                if (paused := frame[0](self, frame)) is not None:
                    paused.reverse()
                    frames += paused
                    if len(frames) > limits.PAUSED_FRAMES:
                        raise faults.Fault(faults.too_deep(limits.PAUSED_FRAMES), code="limit")
                    return
        except faults.GameOver:
            frames.clear()
        except faults.FAULTS as fault:
            self.decision = None
            raise ScriptError(faults.explain(self, fault)) from None

    def clone(self) -> State:
        """An independent copy that plays on identically."""
        clone = self.shallow_copy()
        clone.where = self.where.copy()
        clone.known = self.known.copy()
        clone.faceup = self.faceup.copy()
        clone.zones = list(map(list.copy, self.zones))
        clone.variables = self.variables.copy()
        clone.frames = self.frames.copy()
        return clone

    def shallow_copy(self) -> State:
        """A copy that shares even the lists that play changes in place."""
        clone = State.__new__(State)
        clone.program = self.program
        clone.faces = self.faces
        clone.printed = self.printed
        clone.where = self.where
        clone.known = self.known
        clone.faceup = self.faceup
        clone.owners = self.owners
        clone.card_variables = self.card_variables
        clone.last_known = self.last_known
        clone.mixes = self.mixes
        clone.all_different = self.all_different
        clone.untracked = self.untracked
        clone.zones = self.zones
        clone.variables = self.variables
        clone.data = self.data
        clone.effects = self.effects
        clone.listeners = self.listeners
        clone.switching = self.switching
        clone.replacing = self.replacing
        clone.used = self.used
        clone.serial = self.serial
        clone.frames = self.frames
        clone.steps_left = self.steps_left
        clone.meter = None
        clone.result = self.result
        clone.answer = self.answer
        clone.decision = self.decision
        clone.over = self.over
        clone.winning = self.winning
        clone.ending = self.ending
        clone.random = self.random
        clone.scripted = self.scripted
        clone.record = self.record
        clone.history = self.history
        clone.observer = None
        clone.logs = self.logs
        return clone

    __copy__ = clone

    def __deepcopy__(self, memo: object) -> State:
        return self.clone()

    def view(self, seat: str) -> dict[str, Any]:
        """All that the seat knows and nothing else, ready for JSON.

        seat, turn, turn_number, phase   whose view it is, and where the game stands
        over, winners, ending            as on the state
        zones, variables, values         the table's; the values are those declared `shown`
        seats                            for each seat: `title`, `zones`, `variables` and `values`
        effects                          the `card` and `seat` behind each lasting or delayed effect
        waiting_for                      the deciding seat, or None if it is being asked in secret
        decision                         this seat's own: `prompt`, `cause` and `choices`
        log                              this seat's log

        A choice has `text`, `label` and `subject`, and for a card, `card` and `place`. In a pick of
        several things it adds `amount`, the fewest and the most, and the decision has `chosen`
        after the first pick.

        A zone is a list of cards. Each has `faceup`, and a `name` that is None if it is unseen. It
        may have `counters`, `values` and a `controller`, and the names of what is `printed` on it,
        its `attachments`, its `cards_aside` and the cards that it has the `abilities_of`. Later
        releases may add keys.
        """
        viewer = self.program.seat_named(seat)
        seen = views.view(self, viewer)
        seen["log"] = read_log(self, viewer)
        return seen

    def log(self, seat: str | None = None) -> list[str]:
        """What has happened, as one seat saw it or, with no seat, with every card named."""
        return read_log(self, 0 if seat is None else self.program.seat_named(seat))

    def resample(self, seat: str, seed: int | None = None) -> State:
        """A copy that the deciding seat cannot tell from this one, with every secret drawn anew.

        So is future chance, and the copy has no other seat's log. It raises `NoConsistentWorld` if
        it finds none within its budget.
        """
        viewer = self.program.seat_named(seat)
        if self.decision is not None and self.decision.seat != seat:
            raise SetupError(f"cannot resample for {seat}: the decision is another seat's")
        return worlds.resample(self, viewer, chance.seed_or_fresh(seed))

    def value(self, name: str, *arguments: Any) -> Any:
        """Compute a script value, giving seats and cards by name. It sees hidden cards too."""
        entry = self.program.values.get(name)
        if entry is None:
            raise SetupError(f"there is no value `{name}`{did_you_mean(name, self.program.values)}")
        return conversion.compute(self, name, entry, arguments)
