import random

from talespin.kernel.tracing import Note


def notes(state, seat=None):
    return "\n".join(line for line in state.log(seat) if isinstance(line, Note))


def test_a_modifier_gives_its_card_line_and_both_values(game, position):
    state = position(game(traced=True), "p1: {hand: [Rush Order, M1], hold: [Anchor]}")
    line = game().symbols.cards["Anchor"].lines[0].node.position
    assert f'card "Anchor", modify shipping: shipping(p1) 3 -> 1 ({line})' in notes(state)


def test_a_trigger_is_noted_only_when_its_condition_holds(game, position):
    table = "p1: {{hand: [Rush Order, M1]}}\n{}"
    steps = ("play Rush Order", "pack M1")
    theirs = position(game(traced=True), table.format("p2: {hand: [], chain: [Clerk]}"), *steps)
    table = "p1: {hand: [Rush Order, M1], chain: [Clerk]}\np2: {hand: []}"
    mine = position(game(traced=True), table, *steps)
    assert 'card "Rush Order", play: runs for p1' in notes(theirs)
    assert "Clerk" not in notes(theirs)
    assert 'card "Clerk", after pack: runs for p1' in notes(mine)


def test_lasting_delayed_and_offered_effects_are_noted(game, position):
    table = "rolls: [6]\np1: {hand: [Hex, Loader], chain: [Dynamo]}\np2: {hand: []}"
    state = position(game(traced=True), table, "play Hex", "crank", "done")
    assert "forbid play: denies p1 `play Loader`" in notes(state)
    assert 'card "Dynamo", offer in phase play: runs for p1' in notes(state)
    assert "delayed effect: runs for p1" in notes(state)


def test_a_seat_is_not_told_of_cards_that_it_cannot_see(game, position):
    state = position(game(traced=True), "p1: {hand: [Tailwind], hold: [Censor]}")
    assert "`play Tailwind`" in notes(state, "p1")
    assert "Tailwind" not in notes(state, "p2")


def test_the_rulesets_own_rules_are_named_for_it(game, position):
    table = "deck: [Raider, M1, M1, M1]\np1: {hand: [M2, M3]}"
    state = position(game("solitaire", traced=True), table, "attack khan")
    assert "ruleset solitaire, instead of move: runs for p1" in notes(state)


def test_a_plugins_hook_is_noted_only_when_it_acts(game, position):
    traced = game(traced=True, plugins=("catch-up", "attacker-wins-ties"))
    table = "rolls: [6]\np1: {{hand: [], hold: [{}]}}\np2: {{hand: []}}"
    behind, level = (position(traced, table.format(hold), "done") for hold in ("Crate", ""))
    assert "house rule catch-up, after phase draw: runs for p2 (" in notes(behind)
    assert "catch_up.py:" in notes(behind)
    assert "catch-up" not in notes(level)


def test_tracing_changes_nothing_else_and_is_off_by_default(game):
    plain, traced, chooser = game().start(4), game(traced=True).start(4), random.Random(4)
    for _ in range(200):
        assert plain.decision.choices == traced.decision.choices
        choice = chooser.choice([each for each in plain.decision.choices if each != "play Dud"])
        plain.choose(choice)
        traced.choose(choice)
        if plain.over:
            break
    assert notes(traced)
    assert [line for line in traced.log() if not isinstance(line, Note)] == plain.log()
