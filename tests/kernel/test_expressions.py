"""What each form of expression computes."""

import pytest

from support.playing import load_with_optimiser

CASES = {
    "1 + 2 * 3 - 4": 3,
    "[7 / 2, -7 / 2, 7 % 3, -1 % 12]": [3, -4, 1, 11],
    "not 1 > 2 and (false or true)": True,
    "2..4": [2, 3, 4],
    "4..2": [],
    "[3 in 1..3, 4 in 1..3, 4 not in 1..3, 2 not in [2]]": [True, False, True, False],
    "[1, 2, 2, 3] - [2] + [9]": [1, 3, 9],
    "1..6 where it % 2 == 0 where it > 2": [4, 6],
    "x in 1..3 where any(1..3, it > x)": [1, 2],
    "[sum(1..4), sum(1..3, it * it), sum([] where false)]": [10, 14, 0],
    "[min(4, 2, 3), max(4, 9), max(1..3), min(2..1), abs(-3)]": [2, 9, 3, 0, 3],
    "[any(1..0), any(1..2), all(1..0, false), all(1..3, it < 3)]": [False, True, True, False],
    "[first(5..7), last(5..7), first(1..0), (5..7)[2], (5..7)[0], (5..7)[4]]": [5, 7, 0, 6, 0, 0],
    "first(5..7, 2) + last(5..7, 2) + last(5..7, 0) + first(5..7, -1)": [5, 6, 6, 7],
    "all_but_first(reversed(distinct([1, 2, 1, 3])))": [2, 1],
    "each(1..2, 1..it)": [1, 1, 2],
    "[best([1, 3, 5], it % 2), worst([4, 1, 2], it % 2), best(1..0, it)]": [1, 4, 0],
    "sorted([3, 1, 2], -it)": [3, 2, 1],
    'if 1 < 2 then "a" + "b" else "c"': "ab",
    '"{not a gap}"': "{not a gap}",
    "opponents(p2)": ["p3", "p1"],
    "clockwise(p3).number": [3, 1, 2],
    "box.name": ["Ace", "Two", "Two"],
    "box.rank": [1, 2, 2],
    "(box where it is Face and sharp in it.keywords).kind": ["Face"],
    "[first(deck) == none, first(deck).rank == 0, first(deck) is Pip]": [True, True, False],
    "last(box).place": 3,
    'named("Two").rank': 2,
    'named("Two") in box': False,
    "count(seats.hand)": 0,
    "factorial(5)": 120,
    "twice(twice(3))": 12,
}
RULESET = """
ruleset sums:
  players 3
keyword sharp
field rank: Number
field keywords: [Keyword]
kind Pip: fields [rank, keywords]
kind Face is Pip
zone deck: ordered
zone hand of each seat
card "Ace" is Face: rank = 1, keywords = [sharp]
card "Two" is Pip: rank = 2, copies = 2
value factorial(n: Number) -> Number: if n < 2 then 1 else n * factorial(n - 1)
value twice(n: Number):
  let doubled = n + n
  doubled
phase wait:
  ask who:
    rest: nothing
"""


@pytest.fixture(scope="module", params=["optimised", "plain"])
def state(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("sums") / "sums.tale"
    path.write_text(RULESET + "".join(f"value case{n}: {case}\n" for n, case in enumerate(CASES)))
    return load_with_optimiser(request.param == "optimised", path).start(0)


@pytest.mark.parametrize("case", CASES)
def test_expression(state, case):
    assert state.value(f"case{list(CASES).index(case)}") == CASES[case]
