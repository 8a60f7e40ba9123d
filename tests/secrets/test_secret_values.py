"""Each game in games/secrets hides a number from p1, who must guess it."""

import functools
import itertools
import random
from collections import Counter

import pytest

import talespin
from support import twins
from support.small_games import GAMES, assert_roughly, load
from talespin.bots import Situation, make_bot
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.presentation.hints import hint
from talespin.saves import Session
from talespin.scenarios import given, reading

# The values that p1 must think possible, in proportion, if the other seats choose at random.
# The first is the secret of the true game.
POSSIBLE = {
    # Where a secret is held
    "hidden-variable": "123",
    "owner-variable": "123",
    "local": "123",
    "parameter": "246",
    "result": "123",
    "list": "2334",
    "not-a-number": "12",
    "card-variable": "123",
    "marked-card": "123",
    "lasting-effect": "123",
    "delayed-effect": "123",
    "allowance": "12",
    "branch": "12",
    "same-words": "12",
    "loop": "123",
    "replacement": "12",
    "secret-question": "1123",
    "plugin_data": "123",
    "plugin_steps": "123",
    "plugin_peek": "123",
    "plugin_value": "123",
    "plugin_local": "123",
    "plugin_awaited": "335",
    "plugin_remembered": "123",
    # What p1 has learnt of it
    "parity": "135",
    "two-dice": "123",
    "higher-die": "33312",
    "higher-or-lower": "345",
    "announced": "4",
    "clamped": "234",
    "overwritten": "123",
    "skipped": "123",
    "said-either-way": "12",
    "open-question": "23",
    "shown-for-a-while": "34",
    "earlier-choices": "456",
    "earlier-prompt": "25",
    "own-secret": "43",
    "own-die": "654",
    "shared-by-others": "123",
    "shared-with-p1": "25",
    # Over many turns
    "long-ago": "123",
    "rounds": "123",
    "overlapping-rounds": "123",
    "running-total": "12223334",
    # From cards
    "shells-local": "123",
    "shells-variable": "123",
    "shells-face": "1",
    "lost-in-a-deal": "12",
    "noted": "123",
    "noted-then-shown": "2",
    "noted-then-shuffled": "123",
}
HEARD = {"two-dice": "The total is 4."}  # where the secret does not settle what p1 hears
LENGTHY = ["long-ago", "rounds", "overlapping-rounds"]  # two random games never look the same


def secret_of(state):
    state = state.clone()
    state.choose("guess 1")
    return str(state.view("p1")["variables"]["answered"])


def secrets_in_worlds(state, count=120):
    return Counter(secret_of(state.resample("p1", seed)) for seed in range(count))


def random_games(name):
    """Records of true games, each up to p1's guess."""
    _, watched = load(f"secrets/{name}")
    return (twins.record(watched, "p1", random.Random(seed), 100) for seed in range(6000))


@functools.cache
def true_game(name):
    game, _ = load(f"secrets/{name}")
    for record in random_games(name):
        state = record.state(game)
        heard = name not in HEARD or HEARD[name] in state.log("p1")
        if heard and secret_of(state) == POSSIBLE[name][0]:
            return game, record
    raise AssertionError("no game has that secret")


def lookalikes(name):
    """Records of true games that p1 cannot tell from the true game."""
    (_, watched), (_, first) = load(f"secrets/{name}"), true_game(name)
    if name in LENGTHY:
        return (twins.twin_of(watched, "p1", first, random.Random(n), 10) for n in range(100))
    return (each for each in random_games(name) if each.looks_like(first))


def guesses(game, state):
    """What each way of asking the computer chooses."""
    bots = {name: make_bot(name, game, "p1", seed=1) for name in ("greedy", "ismcts")}
    chosen = {name: bot.choose(Situation(state)) for name, bot in bots.items()}
    return {**chosen, "hint": hint(game, state, 2)}


def test_every_game_is_in_the_table():
    others = {"for-plugins", "too-constrained", "wager"}
    assert {path.stem for path in (GAMES / "secrets").glob("*.*")} == {*POSSIBLE, *others}


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in POSSIBLE if name not in LENGTHY])
def test_the_table_agrees_with_true_games(name):
    game, _ = true_game(name)
    found = Counter(secret_of(each.state(game)) for each in itertools.islice(lookalikes(name), 400))
    assert_roughly(found, Counter(POSSIBLE[name]), 1.4)


@pytest.mark.parametrize("name", POSSIBLE)
def test_worlds_show_just_the_possible_secrets(name):
    """A seat hears what is said even in a game that keeps no log."""
    game, record = true_game(name)
    for log in (True, False):
        count = 30 * len(POSSIBLE[name])
        assert_roughly(secrets_in_worlds(record.state(game, log), count), Counter(POSSIBLE[name]))


@pytest.mark.parametrize("name", POSSIBLE)
def test_the_computer_guesses_no_better_than_chance(name):
    """Its guess stays the same when the secret does not, and is right if p1 knows the secret."""
    game, record = true_game(name)
    guessed = guesses(game, record.state(game))
    if len(POSSIBLE[name]) == 1:
        assert set(guessed.values()) == {f"guess {POSSIBLE[name]}"}
    else:
        states = (each.state(game) for each in lookalikes(name))
        other = next(state for state in states if secret_of(state) != POSSIBLE[name][0])
        assert guesses(game, other) == guessed


@pytest.mark.parametrize("name", ["local", "parity", "own-secret", "plugin_data", "noted"])
def test_clones_and_worlds_resample_like_the_true_game(name):
    game, record = true_game(name)
    state = game.start(record.seed, outcomes=record.outcomes)
    for choice in record.choices.values():
        earlier, state = state, state.clone()
        earlier.choose(earlier.decision.choices[-1])  # which must not affect the clone
        state.choose(choice)
    assert secrets_in_worlds(state) == secrets_in_worlds(record.state(game))
    assert_roughly(secrets_in_worlds(state.resample("p1", 999)), Counter(POSSIBLE[name]))


def test_a_world_that_is_played_on_keeps_the_next_seats_secrets_and_knowledge():
    game, _ = load("secrets/own-secret")
    world = game.start(0).resample("p1", 0)
    world.choose("write 3")
    writes = Counter(
        twins.position(world.resample("p2", n))["variables"][0]["written"] for n in range(90)
    )
    assert_roughly(writes, Counter([1, 2, 3]))
    world.choose("add 0")
    assert_roughly(secrets_in_worlds(world), Counter("34"))


def test_a_resumed_save_and_an_undone_step(tmp_path):
    setup = Setup(str(GAMES / "table.tale"), cards=(str(GAMES / "secrets" / "own-secret.tale"),))
    session = Session.start(Table(setup, seed=1))
    session.save_to(tmp_path / "game.json")
    session.choose("write 3")
    session.choose("add 0")
    resumed = Session.resume(tmp_path / "game.json")
    assert_roughly(secrets_in_worlds(resumed.state), Counter("34"))
    assert secrets_in_worlds(resumed.state) == secrets_in_worlds(session.state)
    resumed.undo("p1")
    resumed.choose("write 1")
    resumed.choose("add 1")
    assert_roughly(secrets_in_worlds(resumed.state), Counter("12"))


@pytest.fixture
def arranged(write):
    """The state at the start of a scenario with this `given`."""

    def start(name, position):
        path = write("scenario.yaml", f"scenarios: [{{name: it, given: {position}}}]")
        (scenario,) = reading.read_file(path)
        return given.start(load(name)[0], reading.settings_of(scenario)["given"], 0)

    return start


def test_a_scenarios_scripted_roll_is_a_secret(arranged):
    state = arranged("secrets/parity", "{rolls: [4]}")
    assert_roughly(secrets_in_worlds(state), Counter("246"))


def test_a_scenarios_unseen_cards_are_a_secret(arranged):
    state = arranged("secrets/for-plugins", "{deck: [A, B], p1: {hand: [C]}, p2: {hand: [D]}}")
    held = Counter(twins.layout(state.resample("p1", n))["p2.hand"][0] for n in range(90))
    assert_roughly(held, Counter("ABD"))


def test_a_scenarios_hidden_variable_is_a_secret(arranged, monkeypatch):
    """No play led to the position, so finding no world is as right as finding the same ones."""
    monkeypatch.setattr(talespin.limits, "REPLAYED_DECISIONS", 100)

    def outcome(cup):
        try:
            return secrets_in_worlds(arranged("secrets/hidden-variable", f"{{cup: {cup}}}"), 20)
        except talespin.NoConsistentWorld:
            return None

    assert outcome(1) == outcome(3)


def test_a_secret_from_a_card_outlasts_the_turn_in_standard():
    game = talespin.load("standard", cards=[GAMES / "secrets" / "wager.tale"])
    state, staker = game.start(1), None
    while not (staker and state.value("staked", staker) and state.decision.seat != staker):
        choices = state.decision.choices
        liked = ["stake 2", "done", "pass"] if staker else ["stake 2", "play Wager", "pass"]
        choice = next((each for each in liked if each in choices), choices[0])
        staker = state.decision.seat if choice == "stake 2" else staker
        state.choose(choice)
    while state.view(staker)["turn_number"] < 8 or state.decision.seat == staker:
        choices = state.decision.choices
        state.choose(next((each for each in ("done", "pass") if each in choices), choices[0]))
    assert state.value("staked", staker) == 2
    worlds = [state.resample(state.decision.seat, seed) for seed in range(60)]
    assert_roughly(Counter(world.value("staked", staker) for world in worlds), Counter([1, 2, 3]))


def test_finding_no_world_is_an_error_and_the_computer_still_chooses():
    game, _ = load("secrets/too-constrained")
    state = game.start(0)
    with pytest.raises(talespin.NoConsistentWorld):
        state.resample("p1", 0)
    assert issubclass(talespin.NoConsistentWorld, talespin.TalespinError)
    with pytest.warns(UserWarning, match="chose for p1 without looking ahead"):
        guessed = guesses(game, state)
    assert guessed.pop("hint") is None
    assert set(guessed.values()) <= set(state.decision.choices)
