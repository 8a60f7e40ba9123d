import json

import pytest

import talespin
from support.invariants import check_game
from talespin.bots.interface import Situation
from talespin.bots.registry import make_bot


def points(state, seat="p1"):
    return state.view(seat)["seats"][seat]["variables"]["points"]


def notes(state):
    return state.view("p1")["variables"]["notes"]


def test_ruleset_then_plugins_as_given_then_cards(tiny, write, stacked):
    write("second.tale", 'modify worth: value + 1\nafter act: set notes += ["second"]')
    write("cards.tale", 'modify worth: value * 3\nafter act: set notes += ["cards"]')
    code = """
        @hookimpl
        def modify_worth(value):
            return value * 2
        @hookimpl(specname="after_act")
        def z_first(table):
            return Set("notes", table.notes + ["first"])
        @hookimpl
        def after_act(table):
            return Set("notes", table.notes + ["also first"])
        @hookimpl
        def before_act():
            return Set("notes", ["before"])
        """
    state = stacked(tiny(code, "second.tale", cards=["cards.tale"]))
    state.choose("lay Cat")
    assert points(state) == 20  # the variable's bound
    assert state.value("worth", "Cat", "p1") == (3 * 2 + 1) * 3
    assert "p1 gained 21." in state.log()
    other_way = talespin.load("tiny.tale", plugins=["second.tale", "rule.py"])
    assert stacked(other_way).value("worth", "Cat", "p1") == (3 + 1) * 2
    last = stacked(
        tiny(code.replace("before_act", "before_set_up"), "second.tale", cards=["cards.tale"])
    )
    last.choose("rest")
    assert notes(last) == ["before", "first", "also first", "second", "cards"]


def test_a_replacement_runs_once_and_may_call_what_it_replaces(tiny, stacked):
    game = tiny("""
        @hookimpl
        def instead_of_gain(event):
            if event.amount == 1:
                return None
            if event.amount == 2:
                return [Result(7)]
            return [Do("gain", event.amount * 2), Ask(event.who, "Sure?", Offer("yes"))]
        """)
    state = stacked(game)
    for choice in ("lay Cat", "yes", "lay Bee", "lay Ant"):
        state.choose(choice)
    gains = [line for line in state.log() if "gained" in line]
    assert gains == ["p1 gained 6.", "p2 gained 7.", "p1 gained 1."]
    assert (points(state), points(state, "p2")) == (7, 0)


def test_the_latest_replacement_wins_and_an_empty_one_skips(tiny, write, stacked):
    write("later.py", "import talespin\n@talespin.hookimpl\ndef instead_of_gain():\n  return []")
    state = stacked(tiny("@hookimpl\ndef instead_of_gain(): return Result(9)", "later.py"))
    state.choose("lay Cat")
    assert "p1 gained 0." in state.log()


def test_phases_and_single_windows_can_be_hooked(tiny, stacked):
    game = tiny("""
        @hookimpl
        def after_window_lull(table, event):
            return Set("notes", table.notes + [event.name])
        @hookimpl
        def after_phase_main(table, event):
            return Set("notes", table.notes + [event.who.name])
        """)
    state = stacked(game)
    state.choose("rest")
    assert notes(state) == ["lull", "p1"]


def test_choices_are_added_and_forbidden(tiny, stacked):
    game = tiny("""
        @hookimpl
        def forbid_lay(event):
            return event.card.name == "Ant"
        @hookimpl
        def offer_in_act(event):
            return [
                Offer("wear", event.who.hand, then=answer_wear),
                Offer("bid", range(1, 3), then="answer_bid"),
                Offer("poke", event.who.opponents),
                Offer("lay", [card for card in event.who.hand if card.power == 1]),
                Offer("nothing_to", []),
                Offer("cheer", then=[Set("points", 99, of=event.who)]),
            ]
        @hookimpl
        def answer_wear(event, answer):
            return [
                Do("move", answer, f"{event.who.name}.badge"),
                Set("wear", 2, of=answer),
                Set("controller", "p2", of=answer),
            ]
        @hookimpl
        def answer_bid(answer):
            return Do("gain", amount=answer)
        """)
    state = stacked(game)
    assert state.decision.choices == (
        *("lay Cat", "rest", "wear Ant", "wear Cat", "bid 1", "bid 2", "poke p2", "cheer"),
    )
    for choice, expected in (("bid 2", 2), ("cheer", 20), ("poke p2", 0)):
        twin = state.clone()
        twin.choose(choice)
        assert points(twin) == expected
    state.choose("wear Cat")
    assert state.view("p1")["seats"]["p1"]["zones"]["badge"] == [
        {"name": "Cat", "faceup": True, "counters": {"wear": 2}, "controller": "p2"}
    ]


def test_a_script_can_forbid_a_plugins_own_choice(tiny, write, stacked):
    write("quiet.tale", "forbid cheer if who == p1")
    state = stacked(tiny('@hookimpl\ndef offer_in_act(): return Offer("cheer")', "quiet.tale"))
    assert "cheer" not in state.decision.choices
    state.choose("rest")
    assert "cheer" in state.decision.choices


GAMBLE = """
    @hookimpl
    def after_act(table, event):
        rival = event.who.opponents[0]
        roll = Offer("roll", then=Do("roll", 6, then="answer_die"))
        return [
            Pick(rival.hand, then="answer_picked"),
            Ask(rival, "Nothing to choose.", Offer("give", [])),
            Ask(rival, f"{event.who} is watching.", [roll], secretly=True),
            Do("gain", 1),
        ]
    @hookimpl
    def answer_picked(answer, data):
        return Remember("picked", data.get("picked", []) + [{"card": answer}])
    @hookimpl
    def answer_die(answer, event):
        return [Remember(event.who, answer), Say("The die shows ", answer, ".")]
    @hookimpl
    def modify_favourite(value, data):
        return data["picked"][-1]["card"] if "picked" in data else value
    @hookimpl
    def modify_score(event, data):
        return data.get(event.who, 0)
    """


def test_a_paused_hook_and_its_data_survive_cloning_and_resampling(tiny):
    game = tiny(GAMBLE)
    for seed in range(4):
        assert check_game(game, seed, log=bool(seed % 2)).steps == 12


def test_chance_is_the_games_own_and_so_can_be_recorded(tiny):
    game = tiny(GAMBLE)
    first = game.start(3, record=True)
    for choice in ("rest", "roll"):
        first.choose(choice)
    assert (len(first.outcomes.picks), len(first.outcomes.rolls)) == (1, 1)
    again = game.start(4, outcomes=first.outcomes)
    again.choose("rest")
    assert again.view("p1")["waiting_for"] is None
    assert again.decision.prompt == "p1 is watching."
    again.choose("roll")
    assert again.log() == first.log()
    assert again.scores == {"p1": first.outcomes.rolls[0], "p2": 0}
    assert points(again) == 1
    assert game.start(3).scores == {"p1": 0, "p2": 0}


def test_a_remembered_card_is_the_same_card_after_resampling(tiny, stacked):
    state = stacked(tiny(GAMBLE))
    for choice in ("rest", "roll", "rest", "roll", "rest", "roll", "rest"):
        state.choose(choice)
    seen = set()
    for seed in range(12):
        sample = state.resample("p1", seed)
        sample.choose("roll")
        sample.choose("rest")
        hand = [card["name"] for card in sample.view("p1")["seats"]["p1"]["zones"]["hand"]]
        faces = [
            sample.program.faces[sample.faces[c]].name
            for c in sample.zones[sample.program.zone_named["p2.hand"]]
        ]
        assert sample.value("favourite") in faces
        assert sorted(hand) == ["Ant", "Cat"]
        seen.add(sample.value("favourite"))
    assert len(seen) > 1


def test_saying_a_hidden_card_tells_only_those_who_know_it(tiny, stacked):
    game = tiny("""
        @hookimpl
        def after_set_up(table):
            ant, cat = table.p1.hand
            return [
                Say("Parts: ", table.p1, " holds ", [ant, cat], " in ", table.p1.hand, " {x}"),
                Say(f"Text: {ant}"),
                Do("move", cat, table.pile),
                Say("Secret ", None, to=table.p1),
            ]
        @hookimpl
        def before_act(table):
            return [Say(f"Now: {table.pile[0]:>4}")]
        """)
    state = stacked(game)
    assert state.log("p1") == [
        *("Parts: p1 holds Ant and Cat in p1's hand {x}", "Text: a card", "Secret nothing"),
        "Now:  Cat",
    ]
    assert state.log("p2") == [
        "Parts: p1 holds 2 cards in p1's hand {x}",
        "Text: a card",
        "Now:  Cat",
    ]
    assert "Ant" not in json.dumps(state.view("p2"))


def test_the_table_reads_as_scripts_do(tiny, stacked):
    game = tiny("""
        @hookimpl
        def before_act(table, event):
            ant, cat = hand = event.who.hand
            assert (table.goal, table.mood, table.player_count) == (3, "calm", 2)
            assert table.active == table.p1 != table.p2 and table.p3 is None
            assert table.every_seat == table.seats == [table.p1, table.p2] and not table.winners
            assert (ant.name, ant.kind, ant.power, ant.wear) == ("Ant", "Token", 1, 0)
            assert ant.faceup is False
            assert ant.is_a("Thing") and ant.zone == hand and cat.place == 2 and cat in hand
            assert ant.controller == hand.owner == table.p1 and ant.owner is None
            assert cat.worth == table.worth(cat) == table.worth(card="Cat", who="p2") == 3
            assert table.p1.badge is None and table.favourite is None and event.cause is None
            assert hand + [ant] == [ant, cat, ant] and [ant] + hand == [ant, ant, cat]
            assert hand[-1:] == [cat] and hand.name == "p1.hand" and not table.pile
            assert (table.p2.number, table.p2.automatic) == (2, False)
            assert [card.name for card in table.printed_cards] == ["Ant", "Bee", "Cat"]
            assert not hasattr(table, "covers") and "hand" in dir(table.p1) and "who" in dir(event)
            assert repr((table, ant)) == "(<Table>, <Card Ant>)"
            assert repr(event) == "<Event cause=None, who=<Seat p1>>"
            notes = table.notes
            notes += ["read"]
            return [Set("notes", notes), Do("window", "lull"), Do("reveal", ant), Do("flip", cat)]
        """)
    state = stacked(game)
    assert notes(state) == ["read"]
    assert state.log("p2") == ["p1 reveals Ant.", "Cat is turned face up."]


def test_options_are_declared_and_set_and_the_user_has_the_last_word(tiny):
    code = """
        @hookimpl
        def add_options():
            tip = Option("tip", 2, "What a rest pays.", within=(0, 5))
            return [tip, Option("loud", False), Option("names", ["a"])]
        @hookimpl
        def set_options():
            return {"goal": 7, "mood": "wild"}
        """
    game = tiny(code)
    assert game.options == {"goal": 7, "mood": "wild", "tip": 2, "loud": False, "names": ["a"]}
    assert game.symbols.options["tip"].doc == "What a rest pays."
    changed = tiny(code, options={"goal": 2, "names": "b, c"}).options
    assert (changed["goal"], changed["names"]) == (2, ["b", "c"])
    with pytest.raises(talespin.SetupError, match="from 0 to 5"):
        tiny(code, options={"tip": 6})


def test_scripts_cards_and_functions_are_added(tiny, write, stacked):
    write(
        "more/extra.tale",
        """
        card "Dog" is Token: power = 4
        check has_a_dog:
          if strongest(box).name != "Dog": fail "no dog"
        modify worth: value + vowels(card.name) + who.lead
        """,
    )
    game = tiny('''
        @hookimpl
        def add_scripts():
            return ["more"]
        def vowels(name: str) -> int:
            """How many vowels a name has."""
            return sum(letter in "aeiou" for letter in name)
        def strongest(cards: list[Card]) -> Card | None:
            return max(cards, key=lambda card: card.power, default=None)
        def lead(table, who: Seat) -> int:
            return 10 if who == table.p2 else 0
        @hookimpl
        def add_functions():
            return [vowels, strongest, lead]
        ''')
    assert stacked(game).value("worth", "Bee", "p2") == 2 + 2 + 10
    assert game.symbols.values["vowels"].doc == "How many vowels a name has."


def test_a_bot_and_a_ruleset_are_added(tiny, write, stacked):
    write("rules/long.tale", 'ruleset long extends "../tiny.tale"\noption goal = 9')
    write("longer.tale", "ruleset longer extends long")
    tiny("""
        class Last:
            def __init__(self, generator, setting):
                self.place = int(setting or 1)
            def choose(self, situation):
                return situation.choices[-self.place]
        @hookimpl
        def add_bots():
            return {"last": Last}
        @hookimpl
        def add_rulesets():
            return {"long": "rules/long.tale"}
        """)
    game = talespin.load("long", plugins=["rule.py"])
    assert (game.name, game.options["goal"]) == ("long", 9)
    assert make_bot("last:2", game, "p1", 0).choose(Situation(stacked(game))) == "lay Cat"
    assert talespin.load("longer.tale", plugins=["rule.py"]).options["goal"] == 9
    with pytest.raises(talespin.SetupError, match="did you mean `long`"):
        talespin.load("lonng", plugins=["rule.py"])


def test_an_optional_hook_runs_only_where_it_fits(tiny, stacked):
    game = tiny("""
        @hookimpl(optionalhook=True)
        def after_dogfight(): raise AssertionError
        @hookimpl(optionalhook=True)
        def after_window_hush(): raise AssertionError
        @hookimpl(optionalhook=True)
        def forbid_attack(): raise AssertionError
        @hookimpl(optionalhook=True)
        def forbid_lay(): return True
        @hookimpl(optionalhook=True)
        def modify_worth(): return 9
        """)
    state = stacked(game)
    assert state.decision.choices == ("rest",)
    assert state.value("worth", "Ant", "p1") == 9


def test_only_the_named_action_has_a_listener(tiny):
    def listened(game):
        return set(game.compiled.typed.hooks)

    with_plugin = listened(tiny("@hookimpl\ndef after_gain(): return None"))
    assert with_plugin - listened(talespin.load("tiny.tale")) == {"after gain"}


def test_an_after_hook_reads_a_departed_card_as_it_last_was(tiny, stacked):
    game = tiny("""
        @hookimpl
        def after_set_up(table):
            card = table.p2.hand[0]
            return [Do("move", card, "p2.badge"), Set("wear", 4, of=card), Do("move", card, "pile")]
        @hookimpl
        def after_move(table, event):
            if event.destination == table.pile:
                return Set("notes", [f"{event.card.controller} {event.card.wear}"])
        """)
    assert notes(stacked(game)) == ["p2 4"]


def test_two_plugins_keep_their_data_and_their_choices_apart(tiny, write, stacked):
    code = """
        from talespin.hooks import *
        @hookimpl
        def offer_in_act():
            return Offer("mark", then=Remember("mark", {}))
        @hookimpl
        def modify_score(value, data):
            return value + data.get("mark", 0)
        """
    write("other.py", code.format(10))
    state = stacked(tiny(code.format(1), "other.py"))
    state.choose("mark (2)")
    assert state.scores["p1"] == 10
    state.choose("mark")
    assert state.scores["p1"] == 11


def test_a_hook_goes_by_the_name_that_it_is_bound_to(tiny, stacked):
    game = tiny("modify_worth = modify_score = hookimpl(lambda value: value + 5)")
    state = stacked(game)
    assert (state.value("worth", "Ant", "p1"), state.scores["p1"]) == (6, 5)
