"""A private copy of a game that reports its tallies, and which cards' abilities take effect.

It reports only while the real game moves, so what bots imagine is never counted.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from talespin.errors import Source
from talespin.kernel.program import Clause, Rule
from talespin.kernel.state import State
from talespin.language import ir
from talespin.language.editions import Edition
from talespin.loading import loader
from talespin.loading.game import Part

_LAYER = "(simulate)"
_SCRIPT = """
variable lab_watching: Flag = true, hidden
variable lab_used: [Card], hidden
variable lab_names: [Text], hidden
variable lab_cards: [Card], hidden
variable lab_seats: [Seat], hidden
variable lab_amounts: [Number], hidden
variable lab_wholes: [Text], hidden

amend value tallying: lab_watching
after tally if lab_watching and name != none:
  set lab_names += [name]
  set lab_cards += [card]
  set lab_seats += [who]
  set lab_amounts += [amount]
  set lab_wholes += [whole]
"""


class Tally(NamedTuple):
    name: str
    card: int  # a handle, or 0
    seat: int
    amount: int
    whole: str  # the count that this is a share of, if any


class Probe:
    def __init__(
        self,
        parts: Sequence[Part],
        players: int,
        options: Mapping[str, object],
        plugins: Sequence[str],
        edition: Edition,
    ) -> None:
        # First, so that `tally` is the kernel's even where a later script hides that name.
        own = Part(_LAYER, "cards", (Source(_LAYER, _SCRIPT),))
        self.game = loader.rebuild([own, *parts], players, options, plugins, edition)
        program = self.game.program
        self._watching, self._used, *self._columns = (
            program.variables[f"lab_{name}"].slot
            for name in ("watching", "used", "names", "cards", "seats", "amounts", "wholes")
        )
        self.with_abilities: set[str] = set()
        self._watch_clauses()
        self._watch_rules()

    def start(self, seed: int) -> State:
        state = self.game.start(seed, log=False)
        state.variables[self._watching] = False
        return state

    def choose(self, state: State, choice: str) -> None:
        state.variables[self._watching] = True
        answer = state.decision.answers.get(choice) if state.decision else None
        # The frame of a choice that a script offered starts with the card that offered it.
        how = answer[0] if answer else 0
        if not isinstance(how, int) and how[1]:
            self._note(state, how[1][0])
        state.choose(choice)
        state.variables[self._watching] = False

    def take_tallies(self, state: State) -> Iterator[Tally]:
        columns = [state.variables[slot] for slot in self._columns]
        if columns[0]:
            for slot in self._columns:
                state.variables[slot] = []
        return map(Tally._make, zip(*columns, strict=True))

    def used(self, state: State) -> set[str]:
        names = state.program.face_names
        return {names[state.faces[card]] for card in state.variables[self._used]}

    def _note(self, state: State, card: object) -> None:
        variables = state.variables
        if card and isinstance(card, int) and card not in variables[self._used]:
            variables[self._used] = [*variables[self._used], card]

    def _watch_clauses(self) -> None:
        unit = self.game.compiled.unit
        clauses: dict[Clause, str] = {}
        for ability in unit.uses.run:
            for name, table in zip(
                self.game.program.face_names, unit.abilities[ability], strict=True
            ):
                clauses |= {clause: name for listed in table.values() for clause in listed}
        for clause, name in clauses.items():
            self.with_abilities.add(name)
            clause.run = self._noting(clause.run)

    def _watch_rules(self) -> None:
        compiled = self.game.compiled
        routines = {holder: target for holder, key, target in compiled.unit.fixups if key == "run"}
        rules = {rule: face.name for face in compiled.program.faces for rule in face.rules}
        for rule, name in rules.items():
            self.with_abilities.add(name)
            timing, routine = rule.hook.partition(" ")[0], routines[rule]
            if timing in ("modify", "forbid"):
                rule.run = self._noting_changes(rule.run, is_modifier=timing == "modify")
            elif timing in ("before", "after") and isinstance(routine, ir.Routine):
                rule.run = self._noting(rule.run, self._guard_of(rule, routine))
            elif timing == "instead":
                rule.run = self._noting(rule.run)

    def _guard_of(self, rule: Rule, routine: ir.Routine) -> Callable[..., bool]:
        """A trigger hears every event, and tests its own `if` as it runs."""
        guard = next(each for each in reversed(routine.body) if isinstance(each, ir.If))
        body = [ir.Return(rule.position, guard.condition)]
        compiled = self.game.compiled
        test = compiled.unit.routine(rule.title, rule.position, routine.parameters, body)
        return compiled.generate(test)

    def _noting(
        self, run: Callable[..., Any], applies: Callable[..., bool] | None = None
    ) -> Callable[..., Any]:
        watching = self._watching

        def watched(state: State, this: int, *rest: Any) -> Any:
            if state.variables[watching] and (applies is None or applies(state, this, *rest)):
                self._note(state, this)
            return run(state, this, *rest)

        return watched

    def _noting_changes(self, run: Callable[..., Any], is_modifier: bool) -> Callable[..., Any]:
        watching = self._watching

        def watched(state: State, this: int, you: int, captured: Any, *event: Any) -> Any:
            answer = run(state, this, you, captured, *event)
            if state.variables[watching] and (answer != event[0] if is_modifier else answer):
                self._note(state, this)
            return answer

        return watched
