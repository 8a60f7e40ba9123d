"""Hooks that are `async`, and await what they do and ask."""

import pytest

import talespin
from support.invariants import check_game
from support.playing import choose
from talespin.loading.setup import Setup
from talespin.loading.tables import Table
from talespin.saves import Session


def points(state, seat="p1"):
    return state.view(seat)["seats"][seat]["variables"]["points"]


PRESS = """
    @hookimpl
    async def after_act(table, event):
        total = 0
        while await table.ask(event.who, f"You have {total}.", ["roll again", "stop"]) != "stop":
            if (die := await table.do.roll(6)) == 1:
                return
            total += die
        await table.do.gain(total)
    """


def test_a_loop_keeps_its_variables_in_each_clone(tiny):
    state = tiny(PRESS).start(1, outcomes=talespin.Outcomes(rolls=[4, 5, 1]))
    choose(state, "rest", "roll again", "roll again")
    assert state.decision.prompt == "You have 9."
    assert state.decision.choices[0].label == "roll"
    assert points(choose(state.clone(), "roll again")) == 0
    assert points(choose(state, "stop")) == 9
    assert state.log("p2") == ["p1 rolls a 4.", "p1 rolls a 5."]


def test_what_was_read_before_an_await_keeps_its_value(tiny, stacked):
    game = tiny("""
        @hookimpl
        async def after_act(table, event, data):
            seat = event.who
            count, top, before = len(seat.hand), table.deck[0].name, dict(data)
            for card in seat.hand:
                if await table.ask(seat, f"Lay {card}?", ["yes", "no"]) == "yes":
                    await table.do.move(card, table.pile, narrated=False)
                    await table.do.draw(1)
                await table.remember("asked", data.get("asked", 0) + 1)
            await table.do.draw(1)
            await table.ask(seat, "Done?", ["yes"])
            await table.say(f"{count} {top} {before} then {len(seat.hand)} {data}")
        """)
    state = choose(stacked(game), "rest")
    assert state.decision.prompt == "Lay Ant?"
    assert choose(state, "yes").decision.prompt == "Lay Cat?"
    assert choose(state, "no", "yes").log() == ["2 Cat {} then 3 {'asked': 2}"]


def test_each_verb_gives_its_result(tiny, stacked):
    game = tiny("""
        @hookimpl
        async def after_act(table, event):
            who = event.who
            (drawn,) = await table.do.draw(1)
            assert drawn.name == "Cat" and await table.do.shuffle(table.deck) is None
            assert await table.pick([]) is await table.ask(who, "?", [], optional=True) is None
            assert await table.pick(x for x in [0]) == 0 and await Do("gain", 2) == 2
            assert await table.set("points", 99, of=who) is None and who.points == 20
            for _ in range(5):
                choices = [drawn, table.p2, 0, "fold", table.pile]
                got = await table.ask(who, "?", choices, label="take", optional=True)
                await table.say(f"{got!r} {got == 'fold'}", to=who)
        """)
    state = choose(stacked(game), "rest")
    choices = ("take Cat", "take p2", "take 0", "fold", "take pile", "pass")
    assert state.decision.choices == choices
    assert choose(state, *choices[:4], "pass").log("p1") == [
        *("Cat False", "<Seat p2> False", "0 False", "'fold' True", "None False")
    ]
    assert not state.log("p2")


def test_text_is_worded_for_each_reader(tiny, stacked):
    game = tiny("""
        @hookimpl
        async def after_act(table, data):
            ant, bee = table.p1.hand[0], table.p2.hand[0]
            text = f"{ant} or a card for {bee}?"
            await table.remember("text", text)
            assert data["text"] == "a card or a card for a card?"
            await table.say(text)
            got = await table.ask(table.p2, text, [f"give {bee}", f"want {ant}"])
            assert got.startswith("give")
        @hookimpl
        def before_window_lull(table):
            ant, bee = table.p1.hand[0], table.p2.hand[0]
            ask = Ask(table.p2, f"{bee} for {ant}?", Offer("yes"))
            return [Do("look", [ant], who=table.p2), Say(f"{bee}"), ask]
        """)
    state = choose(stacked(game), "rest")
    assert state.log("p1") == ["Ant or a card for a card?"]
    assert state.decision.prompt == "a card or a card for Bee?"
    assert state.decision.choices == ("give Bee", "want a card")
    assert choose(state, "give Bee").decision.prompt == "Bee for Ant?"
    assert state.log("p2")[-1] == "a card"


def test_a_die_is_narrated_unless_the_plugin_says_otherwise(tiny):
    game = tiny("""
        @hookimpl
        def after_act(): return Do("roll", 6, who="p2")
        @hookimpl
        def before_window_storm(): return [Do("roll", 6), Say("Rolled.")]
        @hookimpl
        async def before_window_lull(table): await table.do.roll(6, narrated=False)
        """)
    state = game.start(1, outcomes=talespin.Outcomes(rolls=[3, 4, 5]))
    assert choose(state, "rest").log() == ["p2 rolls a 3.", "Rolled."]


def test_several_seats_are_asked_at_once(tiny, stacked):
    game = tiny("""
        @hookimpl
        async def after_act(table):
            bids = await table.ask_each(table.seats, "Bid?", range(3), label="bid")
            cards = await table.ask_each(table.seats, "Card?", lambda x: x.hand[: bids[x]])
            await table.say(f"{bids} {cards}")
        """)
    state = choose(stacked(game), "rest", "bid 2")
    assert state.decision.seat == "p2"
    assert choose(state, "bid 0", "choose Cat").log() == [
        "{<Seat p1>: 2, <Seat p2>: 0} {<Seat p1>: Cat, <Seat p2>: None}"
    ]


def test_a_replacement_may_proceed_and_gives_the_result(tiny, stacked):
    game = tiny("""
        @hookimpl
        async def instead_of_gain(table, event):
            match await table.ask(event.who, "How?", ["same", "double", "other", "skip"]):
                case "same": await table.proceed()
                case "double": return await table.proceed(amount=event.amount * 2)
                case "other": return 7
        @hookimpl
        async def instead_of_phase_main(table): await table.proceed()
        @hookimpl
        async def instead_of_window_lull(table): await table.proceed()
        """)
    state = choose(stacked(game), "lay Cat")
    for how, gained, result in (("same", 3, 3), ("double", 6, 6), ("other", 0, 7), ("skip", 0, 0)):
        twin = choose(state.clone(), how)
        assert (points(twin), twin.log()[-1]) == (gained, f"p1 gained {result}.")


OFFERS = """
    async def sell(table, event, card):
        await table.do.gain(card.power * await table.ask(event.who, "Times?", [1, 2]))
    @hookimpl
    def offer_in_act(table, event, data):
        taken = []
        async def swap(seat):
            for _ in range(2):
                taken.append(await table.ask(seat, "Give?", seat.hand, label="give"))
                await table.remember("n", data.get("n", 0) + 1)
            await table.say(f"{seat} {len(taken)} {data['n']}")
        return [
            Offer("sell", event.who.hand, then=sell),
            Offer("swap", event.who.opponents, then=swap),
            *(Offer("win", [n], then=lambda n=n: table.do.gain(n)) for n in (4, 5)),
            Offer("later", then="answer_later"),
        ]
    @hookimpl
    async def answer_later(table, seat):
        await table.do.gain(await table.ask(seat, "How many?", [8]))
    """


def test_an_offer_has_an_async_body(tiny, stacked):
    state = stacked(tiny(OFFERS))
    assert points(choose(state.clone(), "sell Cat", "choose 2")) == 6
    assert points(choose(state.clone(), "win 5")) == 5
    assert points(choose(state.clone(), "later", "choose 8")) == 8
    for _ in range(2):
        assert choose(state.clone(), "swap p2", "give Bee", "give Bee").log() == ["p2 2 2"]


@pytest.mark.parametrize("code", [PRESS, OFFERS], ids=["press", "offers"])
def test_games_are_sound(tiny, code):
    game = tiny(code)
    for seed in range(2):
        assert check_game(game, seed, log=bool(seed)).steps > 6


def test_finally_runs_once_and_the_end_of_the_game_is_not_caught(tiny, stacked, recwarn):
    game = tiny("""
        @hookimpl
        async def after_act(table, event):
            try:
                if await table.ask(event.who, "Win?", ["yes", "no"]) == "yes":
                    await table.do.win(event.who)
            except Exception:
                await table.do.gain(9)
            finally:
                await table.do.gain(1)
        """)
    state = choose(stacked(game), "rest")
    assert points(state) == 0
    assert points(choose(state.clone(), "no")) == 1
    assert (choose(state, "yes").winners, points(state)) == (["p1"], 0)
    assert not recwarn


@pytest.mark.parametrize("second", ["await table.do.gain(2)", "return"])
def test_a_hook_that_goes_differently_is_refused(tiny, stacked, second):
    game = tiny(f"""
        calls = []
        @hookimpl
        async def after_act(table, event):
            calls.append(1)
            if calls[1:]: {second}
            await table.ask(event.who, "Go?", ["go"])
        """)
    with pytest.raises(talespin.ScriptError, match=r"rule\.py:[46]:.* went differently"):
        choose(stacked(game), "rest", "go")


def test_a_scripts_own_name_wins_over_a_verb(tiny, write, stacked):
    write("own.tale", "value pick: 7")
    code = """
        @hookimpl
        async def after_act(table): await table.do.gain(table.pick + await Pick([1]))
        @hookimpl
        def before_act(table): assert not hasattr(table, "remember")
        """
    assert points(choose(stacked(tiny(code, "own.tale")), "rest")) == 8


def test_a_script_can_forbid_a_choice_that_is_asked(tiny, write, stacked):
    write("timid.tale", "forbid stop if who == p1")
    assert choose(stacked(tiny(PRESS, "timid.tale")), "rest").decision.choices == ("roll again",)


def test_a_save_and_undo_in_mid_hook(tiny, tmp_path):
    tiny(PRESS)
    session = Session.start(Table(Setup("tiny.tale", plugins=("rule.py",)), seed=2))
    session.save_to(tmp_path / "game.json")
    for choice in ("rest", "roll again"):
        session.choose(choice)
    prompt = session.state.decision.prompt
    assert prompt == f"You have {session.state.log()[0][-2]}."
    later = Session.resume(tmp_path / "game.json", plugins=["rule.py"])
    later.choose("stop")
    assert prompt == f"You have {points(later.state)}."
    later.undo("p1")
    assert later.state.decision.prompt == prompt
    later.undo("p1")
    assert later.state.decision.prompt == "You have 0."


@pytest.mark.parametrize(
    ("body", "stores"),
    [
        ("await table.do.draw(await table.do.roll(2))", False),
        ("await table.remember(1, 2)", True),
        ("await table.set('points', 1, of=table.p1)", True),
        ("await getattr(table.do, input())()", True),
        ("from talespin.plugins import grudge", True),
    ],
)
def test_resampling_knows_which_plugins_may_store_a_secret(tiny, body, stores):
    game = tiny(f"@hookimpl\nasync def after_act(table):\n    {body}")
    assert bool(game.program.secrets.storing_plugins) == stores


@pytest.mark.parametrize(
    ("helper", "stores"), [("await table.do.draw(1)", False), ("await table.remember(1, 2)", True)]
)
def test_resampling_reads_a_plugins_helper_modules(tiny, write, helper, stores):
    write("helper.py", f"async def go(table): {helper}")
    game = tiny("import helper\n@hookimpl\nasync def after_act(table): await helper.go(table)")
    assert bool(game.program.secrets.storing_plugins) == stores


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("if event.amount == 2: await table.do.gain(3)", [4]),
        ("if event.amount != 2: return\n    await table.do.gain(3)", [4]),
        ("if event.amount != 2: return None\n    await table.do.gain(3)", []),
        ("if event.amount == 2: await table.proceed()", []),
        ("await table.say('No.')\n    if event.amount: await table.do.gain(1)", []),
    ],
)
def test_a_replacement_that_may_skip_by_accident_gets_a_warning(tiny, body, lines):
    game = tiny(f"@hookimpl\nasync def instead_of_gain(table, event):\n    {body}")
    assert [each.line for each in game.warnings if "table.proceed" in each.message] == lines


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("global seen; seen = 1", [5]),
        ("seen.append(await table.do.roll(6))", [5]),
        ("seen[0][1] += 1", [5]),
        ("seen = []; seen.append(1)", []),
        ("await table.say(seen[0])", []),
    ],
)
def test_changing_a_global_gets_a_warning(tiny, body, lines):
    game = tiny(f"seen = []\n@hookimpl\nasync def after_act(table):\n    {body}")
    assert [each.line for each in game.warnings if "`seen` is shared" in each.message] == lines


def test_a_list_in_an_f_string_names_only_the_cards_that_a_reader_knows(tiny):
    say = "await table.do.draw(1, who=table.p1); await table.say(f'Has {[*table.p1.hand][-1:]}.')"
    state = choose(tiny(f"@hookimpl\nasync def after_act(table): {say}").start(1), "rest")
    assert {"Has [Ant].", "Has [Bee].", "Has [Cat]."} & {*state.log("p1")}
    assert "Has [a card]." in state.log("p2")
