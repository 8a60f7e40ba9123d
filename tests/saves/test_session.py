import pytest

from support import playing
from support.playing import choose
from support.race import play
from talespin import IllegalChoice, ScriptError, SetupError
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session


def hand(session, seat="p1"):
    return playing.hand(session.state, seat)


def begun(session):
    return choose(session, "pick Hare", "pick Émeu")


def test_a_session_plays_the_game_that_its_seed_does(race):
    session = play(race(seed=4))
    state = session.game.start(seed=4)
    for step in session.steps[1:]:
        assert state.decision.seat == step.seat
        state.choose(step.choice)
    assert state.over
    assert state.log() == session.state.log()


def test_a_table_without_a_seed_gets_a_fresh_one(race):
    assert race(seed=None).seed != race(seed=None).seed


def test_a_failed_choice_changes_nothing(race, write):
    write("trap.tale", 'before advance if steps == 1: fail "a pothole"')
    session = begun(race(plugins=("trap.tale",)))
    state = session.state
    with pytest.raises(IllegalChoice):
        session.choose("fly")
    with pytest.raises(ScriptError, match="a pothole"):
        session.choose("walk")
    assert session.state is state
    assert len(session.steps) == 3
    assert choose(session, "forage").steps[-1].choice == "forage"


def test_nothing_is_chosen_after_the_end(race):
    with pytest.raises(IllegalChoice, match="over"):
        play(race()).choose("walk")


def test_undo_passes_over_forced_choices_and_other_seats(race):
    session = begun(race())
    before = session.state.view("p1")
    undone = choose(session, "walk", "breathe", "walk", "breathe").undo("p1")
    assert session.state.view("p1") == before
    assert len(undone.steps) == 4
    assert str(undone) == "Took back `walk`."


@pytest.mark.parametrize(
    ("choices", "revealed"),
    [
        (["sprint"], ("a die rolled",)),
        (["forage"], ("a card seen", "a random pick")),
        (["walk", "breathe", "boost Oats"], ("a card seen",)),
        (["walk", "breathe", "forage"], ("a random pick",)),
        (["boost Oats"], ()),
    ],
)
def test_undo_says_what_was_revealed(race, choices, revealed):
    session = begun(race(copies=(("Wind", 0), ("Rocket", 0), ("Lettuce", 0))))
    undone = choose(session, *choices).undo("p1")
    assert undone.revealed == revealed
    assert ("revealed" in str(undone)) == bool(revealed)


def test_showing_a_card_to_another_human_counts_as_revealing_it(race):
    session = begun(race(seats=("human", "human")))
    assert choose(session, f"boost {hand(session)[0]}").undo("p1").revealed == ("a card seen",)


def test_undoing_the_deal_takes_back_the_hand_seen(race):
    session = begun(race())
    assert session.undo("p1").revealed == ("a card seen",)
    assert session.undo("p1") is None
    assert "pick Hare" in session.state.decision.choices


def test_undo_does_not_roll_the_die_anew(race):
    session = begun(race())
    rolls = set()
    for _ in range(5):
        rolls.add(choose(session, "sprint").steps[-1].chance.rolls)
        session.undo("p1")
    assert len(rolls) == 1


def test_undo_reopens_a_finished_game(race):
    session = play(race())
    session.undo("p1")
    assert session.state.decision.seat == "p1"


def test_the_table_settles_characters_and_keeps_them_from_other_seats(race):
    session = race(characters=(("p2", "hare"),))
    assert "pick Hare" not in session.state.decision.choices
    session.save_to("game.json")
    assert "pick Hare" not in Session.resume("game.json").state.decision.choices
    session.choose("pick Tortoise")
    assert [step.choice for step in session.steps[1:]] == ["pick Tortoise", "pick Hare"]
    assert session.undo("p2") is None
    session.undo("p1")
    assert "pick Hare" not in session.state.decision.choices


@pytest.mark.parametrize("seed", range(6))
def test_start_with_deals_the_cards_to_the_first_human(race, seed):
    session = begun(race(seed, ("random", "human"), start_with=["rocket", "Lettuce"]))
    assert sorted(hand(session, "p2")) == ["Lettuce", "Rocket"]
    assert session.take_notices() == []


def test_start_with_can_name_a_card_twice(race):
    assert hand(begun(race(start_with=["Wind", "Wind"]))) == ["Wind", "Wind"]


def test_start_with_survives_a_save_and_an_undo(race):
    choose(race(start_with=["Rocket"]), "pick Hare").save_to("early.json")
    session = choose(Session.resume("early.json"), "pick Émeu")
    assert "Rocket" in hand(session)
    session.save_to("dealt.json")
    session = Session.resume("dealt.json")
    assert "Rocket" in hand(session)
    session.undo("p1")
    assert "Rocket" in hand(choose(session, "pick Tortoise", "pick Hare"))


def test_start_with_says_when_a_choice_kept_the_card_out(race):
    session = choose(race(start_with=["Lettuce"]), "pick Hare", "pick Tortoise")
    assert session.take_notices() == [
        "p1 does not start with Lettuce: the choices made in set-up kept it out."
    ]
    assert session.take_notices() == []


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        (["Rockit"], "did you mean `Rocket`"),
        (["Jet"], "the set has 0 copies"),
        (["Rocket", "Rocket"], "the set has 1 copy"),
        (["Hare"], "not among the cards that race shuffles"),
        (["Oats", "Wind", "Rocket"], "no place for it"),
    ],
)
def test_start_with_refuses_a_card_that_cannot_be_dealt(race, cards, message):
    with pytest.raises(SetupError, match=message):
        race(start_with=cards)


@pytest.mark.parametrize("ruleset", ["standard", "solitaire", "kuhn", "hearts"])
def test_start_with_works_in_any_ruleset(ruleset):
    table = Table(Setup(ruleset), seed=3)
    game = table.load()

    def dealt(table, start_with=()):
        session = Session.start(table, game, start_with)
        while not hand(session):
            session.choose(session.state.decision.choices[0])
        return hand(session)

    others = (dealt(Table(table.setup, seed=seed)) for seed in range(4, 20))
    card = next(card for other in others for card in other if card not in dealt(table))
    assert card in dealt(table, [card])
