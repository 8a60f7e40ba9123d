"""Setting up a position, scripting chance, and taking steps."""

import pytest


def assert_passes(result):
    assert result.passed, "\n".join(map(str, result.faults))


def test_set_up_takes_its_first_choice_and_keeps_what_is_not_named(play):
    assert_passes(play("{}", "expect: {lit: true, mood: calm, pile_size: 5, turn: p1}"))


def test_a_scenario_may_make_the_set_up_decisions_itself(play):
    given = "{phase: set_up, shuffles: [[Cat, Bee, Ant, Bee, Ant]]}"
    assert_passes(play(given, "p1: right", "expect: {lit: false, pile: [Cat, Bee, Ant, Bee, Ant]}"))


def test_given_makes_fresh_copies_and_fires_no_ability(play):
    given = "{p1: {row: [Cat, Cat, Cat]}, p2: {hand: [Cat]}}"
    assert_passes(play(given, "expect: {mood: calm, pile_size: 5, p1: {row: [Cat, Cat, Cat]}}"))


def test_the_abilities_of_given_cards_work(play):
    assert_passes(play("{p1: {row: [Cat]}}", "p1: grab", "expect: {mood: cross}"))


def test_turn_and_phase_say_where_play_starts_for_one_turn(play):
    result = play("{turn: p2, phase: second}", "p2: mix", "expect: {asks: p2}")
    assert result.log == ["p1 begins."]


def test_scripted_chance_is_used_in_order(play):
    given = "{pile: [Ant, Bee, Cat], rolls: [1, 2], picks: [Bee], shuffles: [[Cat]]}"
    steps = ["p1: throw", "p2: throw", "p1: grab", "p2: mix"]
    outcome = "expect: {scores: {p1: 1, p2: 2}, p1: {hand: [Bee]}, pile: [Cat, Ant]}"
    assert_passes(play(given, *steps, outcome))


def test_the_seed_decides_what_is_not_scripted(results):
    one = "  - {{seed: {}, steps: [expect: {{pile: []}}]}}"
    ran = results("\n".join(["scenarios:", *(one.format(seed) for seed in (0, 0, 1, 2, 3))]))
    piles = [result.faults[0].notes[1] for result in ran]
    assert piles[0] == piles[1]
    assert len(set(piles)) > 1


def test_a_name_takes_the_first_card_that_fits_and_a_place_is_exact(play):
    given = "{p1: {row: []}, p2: {row: [(Ant), (Ant), (Ant)]}}"
    steps = ["p1: turn Ant", "p2: turn p2.row.3"]
    assert_passes(play(given, *steps, "expect: {p2: {row: [Ant, (Ant), Ant]}}"))


def test_mappings_merge_and_anything_else_replaces(results):
    first, second = results("""
        given: {pile: [Ant, Bee], p1: {points: 1, hand: [Ant]}}
        scenarios:
          - players: 3
            options: {goal: 1}
            given: {pile: [Cat], p1: {hand: [Bee]}}
            steps:
              - expect: {pile: [Cat], p1: {points: 1, hand: [Bee]}, p3: {points: 0}}
              - p1: mix
              - expect: {winner: p1}
          - steps:
              - p1: mix
              - expect: {over: false, p1: {hand: [Ant]}}
        """)
    assert_passes(first)
    assert_passes(second)
    assert second.name == "scenario 2"


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (["p2: mix"], "it is p1 that must choose now, not p2"),
        (["p1: thorw"], "p1 cannot choose `thorw`; did you mean `throw`?"),
        (["p1: truce", "p2: mix"], "the game is over"),
        (["p3: mix"], "cannot have `p3`"),
        (["{p1: mix, p2: mix}"], "a step is one `expect` or one seat's choice"),
        (["mix"], "a step must be a mapping"),
        (["p1: [mix]"], "a choice must be a single value"),
    ],
)
def test_a_faulty_step_fails_at_its_line(play, steps, message):
    (fault,) = play("{}", *steps).faults
    assert message in fault.message
    assert fault.line == 4 + len(steps)


def test_a_refused_choice_lists_those_on_offer_with_the_log(play):
    result = play("{}", "p1: fly")
    assert result.faults[0].notes == ("choices: [throw, grab, mix, truce, jam]",)
    assert result.log == ["p1 begins."]


def test_a_fault_in_a_script_names_the_script_line(play):
    (fault,) = play("{}", "p1: jam").faults
    assert fault.path.endswith("toy.tale")
    assert "the works are jammed" in fault.message
    assert "jam: fail" in fault.excerpt


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("{piel: []}", "did you mean `pile`?"),
        ("{phase: secnod}", "did you mean `second`?"),
        ("{phase: zzz}", "the phases are set_up, first, second"),
        ("{phase: set_up, pile: []}", "cannot have `pile`"),
        ("{turn: p5}", "p5"),
        ("{pile: [Dog]}", "there is no card `Dog`"),
        ("{p1: {points: 10}}", "must be from 0 to 9, not 10"),
        ("{p1: {doubled: 2}}", "cannot have `doubled`"),
        ("{p1: {row: [{card: Ant, wera: 1}]}}", "did you mean `wear`?"),
        ("{rolls: [six]}", "must be a whole number"),
        ("[pile]", "must be a mapping"),
    ],
)
def test_a_faulty_given_fails_at_its_line(play, given, message):
    (fault,) = play(given, "p1: mix").faults
    assert message in fault.message
    assert fault.line == 3


@pytest.mark.parametrize(
    ("given", "step", "message"),
    [
        ("{rolls: [7]}", "throw", "the scripted roll is 7"),
        ("{pile: [Ant], picks: [Cat]}", "grab", "the scripted pick is `Cat`"),
        ("{pile: [Ant], shuffles: [[Cat]]}", "mix", "the scripted shuffle has a `Cat`"),
    ],
)
def test_chance_that_cannot_happen_fails(play, given, step, message):
    (fault,) = play(given, f"p1: {step}").faults
    assert message in fault.message
    assert (fault.path[-6:], fault.line) == ("s.yaml", 3)
    assert "toy.tale:" in fault.notes[0]


def test_the_very_outcome_that_cannot_happen_is_blamed(results):
    later, opening = results("""
        scenarios:
          - given:
              rolls:
                - 1
                - 9
                - 9
            steps: [p1: throw, p2: throw]
          - given:
              phase: set_up
              shuffles: [[Ant, Ant, Ant]]
            steps: [p1: left]
        """)
    assert [each.faults[0].line for each in (later, opening)] == [6, 11]


def test_scenarios_that_share_a_deal_do_not_share_its_changes(results):
    changed, fresh = results("""
        scenarios:
          - given: {pile: [], p1: {points: 2}}
            steps: [expect: {pile_size: 0}]
          - steps: [expect: {pile_size: 5, p1: {points: 0}}]
        """)
    assert_passes(changed)
    assert_passes(fresh)


@pytest.mark.parametrize("steps", ["{p2: bid One}", "{p2: bid One}, {p2: bid Two}, {p1: bid One}"])
def test_an_early_answer_that_is_never_taken_or_is_given_twice_fails(run, write, steps):
    write("early.yaml", f"ruleset: goofspiel\nscenarios: [{{name: early, steps: [{steps}]}}]")
    assert "it is p1 that must choose now, not p2" in run("test", "early.yaml").out
