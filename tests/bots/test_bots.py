"""What holds for the searching bots in any ruleset."""

import functools
import itertools
import random

import pytest

import talespin
from support.sweeps import long_cases
from talespin.bots import Situation, bot_names, ismcts, make_bot
from talespin.bots.evaluation import Evaluator
from talespin.bots.lookahead import resumed
from talespin.bots.registry import DEFAULT_OPPONENT
from talespin.bots.rollout_policy import RolloutPolicy
from talespin.errors import ScriptError, SetupError
from talespin.kernel.search import stop_after_phase

SEARCHERS = ["greedy", "ismcts:8"]
PICK_A_DOOR = """
ruleset doors:
  players 2
variable door: Number
phase choosing:
  ask who "Which door?":
    open number in 1..3: set door = number
  ask who "Sure?":
    yes: nothing
  if door == 2: win who
  else: win first(opponents)
"""

load = functools.cache(talespin.load)


def play(game, names, seed):
    state = game.start(seed=seed, log=False)
    bots = {
        seat: make_bot(name, game, seat, seed)
        for seat, name in zip(game.players, names, strict=True)
    }
    while not state.over:
        state.choose(bots[state.decision.seat].choose(Situation(state)))
    return state


def against_random(ruleset, name, games):
    """The bot's mean score, taking each seat in turn."""
    game, total = load(ruleset), 0
    for seed in range(games):
        names = ["random"] * len(game.players)
        names[seed % len(names)] = name
        total += play(game, names, seed).scores[game.players[seed % len(names)]]
    return total / games


def test_the_roster():
    assert bot_names(load("kuhn")) == ["random", "greedy", "ismcts"]
    assert DEFAULT_OPPONENT == "greedy"


@pytest.mark.parametrize("name", SEARCHERS)
@pytest.mark.parametrize(
    "ruleset", ["standard", "hearts", "leduc", *long_cases("solitaire", "duel")]
)
def test_cards_that_a_bot_cannot_see_never_change_its_choice(ruleset, name, long):
    game, changed = load(ruleset), 0
    for seed in range(2 if long else 1):
        state, chooser = game.start(seed=seed), random.Random(seed)
        for step in range(60):
            if state.over:
                break
            seat = state.decision.seat
            if step % 4 == 1:
                other = state.resample(seat, step)
                changed += other.faces != state.faces
                first, second = (make_bot(name, game, seat, step) for _ in range(2))
                assert first.choose(Situation(state)) == second.choose(Situation(other))
            state.choose(chooser.choice(state.decision.choices))
    assert changed


@pytest.mark.parametrize("name", SEARCHERS)
def test_thinking_leaves_the_real_game_as_it_was(name, long):
    game = load("standard")
    state, twin = game.start(seed=2), game.start(seed=2)
    for _ in range(25 if long else 10):
        choice = make_bot(name, game, state.decision.seat, 0).choose(Situation(state))
        state.choose(choice)
        twin.choose(choice)
    assert state.log() == twin.log()


@pytest.mark.parametrize("ruleset", ["standard", "solitaire", "duel", "hearts"])
def test_a_game_that_is_stopped_with_its_phase_and_resumed_goes_on_the_same(ruleset):
    state, chooser, stops = load(ruleset).start(seed=1), random.Random(1), 0
    for _ in range(80):
        if state.over:
            break
        choice, twin = chooser.choice(state.decision.choices), state.clone()
        rest = stop_after_phase(twin)
        state.choose(choice)
        twin.choose(choice)
        stops += not twin.decision
        assert resumed(twin, rest).log() == state.log()
    assert stops


def test_the_rollout_policy_alone_beats_random_play():
    game, wins = load("standard"), 0
    for seed in range(10):
        state, chooser = game.start(seed, log=False), random.Random(seed)
        policy = RolloutPolicy(Evaluator(game.program), chooser)
        while decision := state.decision:
            if decision.seat == "p1":
                state.choose(chooser.choice(decision.choices))
            else:
                state.choose(policy.pick(state.resample("p2", chooser.getrandbits(32))))
        wins += state.winners == ["p2"]
    assert wins >= 8  # it wins about 95 games in 100


def test_an_imagined_game_keeps_no_log():
    state = load("kuhn").start(seed=1)
    assert state.log("p1")
    assert not Situation(state).resample(1).logs


@pytest.mark.parametrize(
    ("ruleset", "games", "least"),
    [
        ("standard", 8, 0.85),
        ("duel", 10, 0.85),
        ("market", 2, 20),
        ("hearts", 24, 21),
        ("leduc", 60, 1),
    ],
)
def test_greedy_beats_random(ruleset, games, least):
    assert against_random(ruleset, "greedy", games) >= least


@pytest.mark.parametrize(
    ("ruleset", "players"),
    [("solitaire", 1), ("duel", 3), *long_cases(("standard", 3), ("co-op", 2))],
)
def test_greedy_finishes_a_game_in_every_seat(ruleset, players):
    assert play(load(ruleset, players), ["greedy"] * players, seed=1).winners


@pytest.mark.parametrize("name", SEARCHERS)
def test_with_no_evaluation_it_plays_to_win_even_if_scores_say_nothing(name, write):
    game = talespin.load(write("doors.tale", PICK_A_DOOR + "amend value score: 0\n"))
    assert all(play(game, [name, name], seed).winners == ["p1"] for seed in range(5))


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_win_outweighs_the_evaluation(name, write):
    script = PICK_A_DOOR + "value evaluation(who: Seat) -> Number: 100 * door\n"
    assert play(talespin.load(write("doors.tale", script)), [name, name], 0).winners == ["p1"]


ORCHARD = """
ruleset orchard:
  players {players}
variable apples of each seat: Number
variable trees of each seat: Number
phase harvest:
  set who.apples += 30 * who.trees
phase work:
  ask who "Well?":
    gather: set who.apples += 5
    plant: set who.trees += 1
value evaluation(who: Seat) -> Number: who.apples - sum(opponents(who).apples)
"""


@pytest.mark.parametrize("players", [1, 2])
def test_ismcts_sees_what_a_choice_brings_on_its_next_turn(players, write):
    game = talespin.load(write("orchard.tale", ORCHARD.format(players=players)))
    situation = Situation(game.start(seed=0))
    assert make_bot("greedy", game, "p1", 0).choose(situation) == "gather"
    assert make_bot("ismcts", game, "p1", 0).choose(situation) == "plant"


SAFE = """
ruleset safe:
  players 1
variable gold: Number
variable dials: Number
phase cracking:
  ask who "Well?":
    leave: set gold += 20
    crack:
      for dial in 1..2:
        ask who "Which way?":
          left:
            set dials += 1
            set gold -= 1
          right: nothing
phase opening:
  if dials == 2: set gold += 200
  end_game []
value evaluation(who: Seat) -> Number: gold
"""


def test_the_tree_finds_a_line_that_habit_would_never_play(write):
    game = talespin.load(write("safe.tale", SAFE))
    assert make_bot("ismcts:999", game, "p1", 0).choose(Situation(game.start(seed=0))) == "crack"


@pytest.mark.parametrize("broken", ["", 'ask who "Well?":\n    go: '])
def test_a_fault_in_a_later_phase_only_cuts_the_search_short(broken, write):
    script = ORCHARD.format(players=2) + f"phase next:\n  {broken}let face = roll 0\n"
    game = talespin.load(write("orchard.tale", script))
    assert make_bot("ismcts", game, "p1", 0).choose(Situation(game.start(seed=0))) == "gather"


def test_a_long_list_is_cut_to_the_most_promising(write):
    script = PICK_A_DOOR.replace("1..3", "1..60").replace("== 2", "== 41")
    script += "value evaluation(who: Seat) -> Number: 0\n"
    assert play(talespin.load(write("doors.tale", script)), ["ismcts"] * 2, 0).winners == ["p1"]


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_forced_choice_takes_no_thought(name, write):
    game = talespin.load(write("doors.tale", PICK_A_DOOR))
    state = game.start(seed=0)
    state.choose("open 1")
    situation = Situation(state)
    situation.resample = None
    assert make_bot(name, game, "p1", 0).choose(situation) == "yes"


@pytest.mark.parametrize("name", SEARCHERS)
def test_an_evaluation_of_the_wrong_shape_is_refused(name, write):
    game = talespin.load(write("doors.tale", PICK_A_DOOR + "value evaluation: 3\n"))
    with pytest.raises(SetupError, match=r"`value evaluation\(who: Seat\) -> Number`"):
        play(game, [name, name], 0)


@pytest.mark.parametrize("name", SEARCHERS)
def test_a_fault_in_the_evaluation_is_reported_at_its_line(name, write):
    script = PICK_A_DOOR + "value evaluation(who: Seat) -> Number: evaluation(who)\n"
    game = talespin.load(write("doors.tale", script))
    with pytest.raises(ScriptError, match=r"doors\.tale:11"):
        play(game, [name, name], 0)


@pytest.mark.parametrize(
    ("setting", "budget"),
    [
        ("500", ismcts.Budget(iterations=500)),
        ("2s", ismcts.Budget(seconds=2)),
        ("0.5s", ismcts.Budget(seconds=0.5)),
        ("250ms", ismcts.Budget(seconds=0.25)),
    ],
)
def test_budgets(setting, budget):
    assert make_bot(f"ismcts:{setting}", load("kuhn"), "p1", 0).budget == budget


@pytest.mark.parametrize(
    "setting", ["", "0", "0s", "-5", "1.5", "fast", "2 s", "infs", "٣", "9" * 12]
)
def test_a_bad_budget_is_explained(setting):
    with pytest.raises(SetupError, match=r"is not a budget.*`ismcts:500`.*`ismcts:2s`"):
        make_bot(f"ismcts:{setting}", load("kuhn"), "p1", 0)


def test_greedy_takes_no_setting():
    with pytest.raises(SetupError, match="leave out `:3`"):
        make_bot("greedy:3", load("kuhn"), "p1", 0)


def test_a_time_budget_stops_by_the_clock(monkeypatch):
    game, ticks = load("kuhn"), itertools.count()
    monkeypatch.setattr(ismcts, "monotonic", lambda: next(ticks) / 10)
    make_bot("ismcts:2s", game, "p1", 0).choose(Situation(game.start(seed=0)))
    assert next(ticks) == 21
