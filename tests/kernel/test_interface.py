"""The kernel's interface, and the rule that other code uses nothing else of a state."""

import ast
from pathlib import Path

import pytest
from mypy import build, nodes
from mypy.find_sources import create_source_list
from mypy.options import Options
from mypy.server.subexpr import get_subexpressions

import talespin
from talespin.kernel import api
from talespin.kernel.observer import Observer

SOURCE = Path(talespin.__file__).parent
INSIDE = ("kernel/", "language/pygen/")

# For each class, the members that other code may read. It may assign to none.
READABLE = {
    "talespin.kernel.state.State": {
        *("over", "decision", "winners", "scores", "ending", "outcomes", "program"),
        *("choose", "clone", "view", "log", "resample", "value"),
    },
    "talespin.kernel.decisions.Decision": {"seat", "choices", "prompt", "secret", "cause"},
}
INTRUDER = """
from talespin.kernel.state import State

def fine(game: State) -> object:
    return game.program.zones, game.decision and game.decision.seat

def intrude(game: State | None, games: list[State], state) -> None:
    assert game and game.decision
    print([each.clone().zones for each in games])
    print(game.decision.answers)
    game.over = True
    print(state.frames)
"""


@pytest.fixture(scope="module")
def intrusions():
    """By file, each forbidden use. Types come from mypy, since `zones` is a common name."""
    options = Options()
    options.incremental, options.export_types, options.preserve_asts = False, True, True
    options.check_untyped_defs, options.python_executable = True, None
    sources = create_source_list([str(SOURCE)], options)
    sources.append(build.BuildSource(str(SOURCE / "intruder.py"), "intruder", INTRUDER))
    checked = build.build(sources, options)
    return {
        Path(source.path).relative_to(SOURCE).as_posix(): found
        for source in sources
        if (found := sorted(set(_intrusions(checked.files[source.module], checked.types))))
    }


def _intrusions(tree, types):
    members = [each for each in get_subexpressions(tree) if isinstance(each, nodes.MemberExpr)]
    assigned = set(_assigned(tree))
    for member in members:
        owner = str(types.get(member.expr))
        if owner == "Any" and getattr(member.expr, "name", "") == "state":
            owner = "talespin.kernel.state.State"
        for name in owner.split(" | "):
            if name in READABLE and (
                member.name not in READABLE[name]
                or (member.line, member.column, member.name) in assigned
            ):
                yield member.line, member.name


def _assigned(tree):
    """The line, column and name of each attribute that is assigned to."""
    path = Path(tree.path)
    text = path.read_text(encoding="utf-8") if path.exists() else INTRUDER
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
            yield node.lineno, node.col_offset, node.attr


def test_only_the_kernel_and_generated_code_touch_the_inside_of_a_state(intrusions):
    exempt = (*INSIDE, "intruder.py")
    assert {path: uses for path, uses in intrusions.items() if not path.startswith(exempt)} == {}


def test_that_check_goes_by_type_and_not_by_name(intrusions):
    assert [name for _, name in intrusions["intruder.py"]] == ["zones", "answers", "over", "frames"]


@pytest.fixture
def state(tmp_path):
    script = tmp_path / "toy.tale"
    script.write_text("""
ruleset toy:
  players 2
zone hand of each seat: seen by owner
variable coins of each seat: Number within 0..5 = 1
variable plan of each seat: Number = 7, seen by owner
kind Thing
card "Key" is Thing
phase main:
  move first(box) to p2.hand
  shuffle p2.hand
  ask who "Go?":
    go:
      let face = roll 6
      say "Rolled {face}."
  ask who "Again?":
    go: nothing
""")
    return talespin.load(script).start(seed=1)


def test_a_stored_value_is_clamped_and_the_seat_none_stores_nothing(state):
    api.set_variable(state, "coins", 9, of=1)
    api.set_variable(state, "coins", 3, of=0)
    assert [api.variable(state, "coins", seat) for seat in (0, 1, 2)] == [1, 5, 1]


def test_reading_a_secret_raises_in_a_seats_copy_and_in_its_clones(state):
    (key,) = api.cards_in(state, state.program.zone_named["p2.hand"])
    assert api.Card(api.seen_by(state, 2), key).face.name == "Key"
    for seen in (api.seen_by(state, 1), api.seen_by(state, 1).clone()):
        assert api.variable(seen, "plan", 1) == 7
        with pytest.raises(api.Hidden):
            api.variable(seen, "plan", 2)
        with pytest.raises(api.Hidden):
            _ = api.Card(seen, key).face


def test_a_step_takes_given_outcomes_and_tells_its_observer(state):
    class Reader(Observer):
        def logged(self, now):
            told.append(next(api.log_lines(now)))

    told, before = [], api.fingerprint(state)
    after = api.step(state, "go", talespin.Outcomes(rolls=[4]), Reader())
    assert told == list(api.log_lines(after, since=state)) == ["Rolled 4."]
    assert after.outcomes.rolls == (4,)
    assert (api.fingerprint(state), state.decision.prompt) == (before, "Go?")
