"""A ring that is as long as its Locations."""

import itertools

import pytest

import talespin
from support.invariants import check_game
from talespin import ScriptError
from talespin.presentation.seat_view import SeatView
from talespin.terminal.board import Board
from talespin.web import scene

SHIPPED = {9: "Freeport", 10: "Panda-La", 11: "Ghafia", 12: "Higher for Hire"}
TUNNELS = """
    modify extra_neighbours if card.number == 1: value + [ring[7]]
    modify extra_neighbours if card.number == 8: value + [ring[11]]
"""


@pytest.fixture
def load(write):
    def loaded(script, ruleset="standard", players=None):
        return talespin.load(ruleset, players, cards=[write("mine.tale", script)])

    return loaded


def ring_of(size):
    added = [f'card "Isle {n}" is Location: number = {n}' for n in range(13, size + 1)]
    removed = [f'amend card "{name}": copies = 0' for n, name in SHIPPED.items() if n > size]
    return "\n".join(added + removed)


def started(game):
    state = game.start(0)
    while not state.view("p1")["turn_number"]:
        state.choose(state.decision.choices[0])
    return state


@pytest.mark.parametrize(
    ("size", "places"), [(8, [8, 2, 4, 6]), (12, [12, 3, 6, 9]), (17, [17, 4, 8, 12])]
)
def test_tokens_start_a_quarter_of_any_ring_apart(load, size, places, long):
    game = load(ring_of(size), players=4)
    state = started(game)
    assert [each["variables"]["position"] for each in state.view("p1")["seats"].values()] == places
    assert (state.value("distance", 1, size), list(game.warnings)) == (1, [])
    assert check_game(game, 0, every=1 if long else 10).steps > 0


@pytest.mark.parametrize("size", [8, 15])
def test_khan_must_cover_the_whole_ring(load, size):
    script = f"""{ring_of(size)}
after phase draw:
  while count(covers) < ring_size - 2 + turn_number: move first(deck) to covers
instead of khan_loads: nothing
instead of cover: move card to discards
"""
    state = started(load(script, "solitaire"))
    assert [n for n in range(1, size + 1) if not state.value("covered", n)] == [5]
    while not state.over:
        state.choose("done" if "done" in state.decision.choices else state.decision.choices[0])
    view = state.view("p1")
    assert (view["turn_number"], len(view["zones"]["covers"])) == (2, size)
    assert state.ending == "every Location is covered"


def test_distance_is_the_shortest_path_over_any_extra_neighbours(load):
    state, places = started(load(TUNNELS)), range(1, 13)
    steps = {(a, b): min((a - b) % 12, (b - a) % 12) for a in places for b in places}
    steps |= dict.fromkeys([(1, 7), (7, 1), (8, 11), (11, 8)], 1)
    for via, a, b in itertools.product(places, repeat=3):
        steps[a, b] = min(steps[a, b], steps[a, via] + steps[via, b])
    assert {pair: state.value("distance", *pair) for pair in steps} == steps


def test_a_position_is_held_within_the_ring(load):
    state = started(load("before turn: set who.position += 5"))
    assert state.view("p1")["seats"]["p1"]["variables"]["position"] == 12


@pytest.mark.parametrize(
    ("script", "warning"),
    [
        ('card "Atoll" is Location: receiving = 1', "Atoll has no `number`, so it is never laid"),
        (
            'card "Atoll" is Location: number = 13\ncard "Reef" is Location: number = 13',
            "Atoll is never laid on the ring, since Reef also has the number 13",
        ),
    ],
)
def test_a_location_that_cannot_be_reached_is_warned_of(load, script, warning):
    (found,) = load(script).warnings
    assert warning in found.message
    assert (found.path.endswith("mine.tale"), found.line) == (True, 1)


def test_replacing_a_shipped_location_is_not_warned_of(load):
    assert not load('card "Atoll" is Location: number = 4').warnings


def test_a_number_past_a_gap_is_an_error(load):
    with pytest.raises(ScriptError, match="no Location has the number 13"):
        load('card "Atoll" is Location: number = 14')


def test_warn_belongs_in_a_check(load):
    with pytest.raises(ScriptError, match="`warn` belongs in a `check`"):
        load('after draw: warn "Careful."')


def test_both_boards_draw_locations_where_they_lie(load):
    moved = "after set_up: swap_locations ring[13] with ring[2]\nmodify cargo_needed: value + 1\n"
    game = load(f"{ring_of(13)}\n{moved}{TUNNELS.replace('    ', '')}")
    view = SeatView(started(game), "p1")
    drawn = scene.scene(game, view)
    assert [(x["number"], x["name"]) for x in drawn["ring"][1::11]] == [
        (2, "Isle 13"),
        (13, "Louie's Place"),
    ]
    assert drawn["seats"][0]["position"] == 2
    ring = drawn["board"]["parts"][0]["cards"]
    links = {x["place"]: x["links"][0]["place"] for x in ring if "links" in x}
    assert links == {"ring.1": "ring.7", "ring.8": "ring.11"}
    rows = " ".join(str(row) for x in Board(game).sections(view, True) for row in x.rows)
    for expected in ("2 [0] Isle 13 @you", "Macadamia: one step from Ghafia", "Hold 0/6"):
        assert expected in rows


def test_a_scripts_own_variable_hides_the_kernels_direction(load):
    script = """
        variable turn_order_reversed: Number = 7
        after set_up: reverse_turn_order
    """
    game = load(script, players=3)
    state = started(game)
    assert state.view("p1")["variables"]["turn_order_reversed"] == 7
    assert (state.value("next_seat", "p1"), list(game.warnings)) == ("p3", [])


def test_a_sheet_holds_a_counter_that_two_files_declare(run, write):
    write(
        "mine.tale",
        'counter fuse\ncard "Fizz" is Cargo:\n  maneuver = 2\n  after pack: set this.fuse += 1',
    )
    write("all.csv", run("cards", "--cards", "mine.tale", "--csv").out)
    assert "put 1 fuse counter" in run("cards", "--base", "all.csv", "--search", "Fizz").out


def test_a_location_with_the_next_number_can_join_in_play(load):
    state = started(
        load(
            'card "Far Reef" is Location: number = 13, copies = 0\n'
            'before turn:\n  add_location named("Far Reef")\n  relocate 13'
        )
    )
    assert state.value("location", "p1") == "Far Reef"
