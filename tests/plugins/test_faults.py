"""Each faulty plugin carries its expected message in a comment on the line at fault."""

import re
import time

import pytest

import talespin
from talespin.bots.interface import Situation
from talespin.bots.registry import make_bot

AT_LOAD = """
def after_act(): pass  # hook `after_act`: this is named like a hook but will never run
--
@hookimpl
def afterr_act(): pass  # there is no hook `afterr_act`; did you mean `after_act`?
--
@hookimpl
def instead_gain(): pass  # did you mean `instead_of_gain`?
--
@hookimpl
def add_option(): pass  # did you mean `add_options`?
--
@hookimpl
def xyzzy(): pass  # the hooks are before_..., instead_of_...
--
@hookimpl
def on_turn_start(): pass  # the hooks are before_...
--
@hookimpl
def after_act(who): pass  # as in `event.who`
--
from talespin import Remember  # `Remember` is in `talespin.hooks`
--
@hookimpl
def after_gainn(): pass  # hook `after_gainn`: there is no action `gainn`; did you mean `gain`?
--
@hookimpl
def modify_wroth(value): pass  # there is no value `wroth`; did you mean `worth`?
--
@hookimpl
def forbid_layy(): pass  # there is no choice `layy`; did you mean `lay`?
--
@hookimpl
def after_main(): pass  # name the hook `after_phase_main`
--
@hookimpl
def before_worth(): pass  # name the hook `modify_worth`
--
@hookimpl
def after_window_lul(): pass  # there is no window `lul`; did you mean `lull`?
--
@hookimpl
def offer_in_gain(): pass  # has no `ask`
--
@hookimpl
def after_act(tabel): pass  # no argument `tabel`; did you mean `table`?
--
@hookimpl
def after_act(state): pass  # it may take table, event, data
--
@hookimpl
def after_act(table=None): pass  # no default
--
@hookimpl(tryfirst=True)
def add_scripts(): pass  # `tryfirst` has no place here
--
@hookimpl
def after_act():  # only a hook under `@hookimpl(wrapper=True)` can `yield`
    yield Say("x")
--
@hookimpl
def after_act(): pass
@hookimpl
def after_act(): pass  # hides the hook of the same name on line 3
--
@hookimpl
def after_act():
    Do("gain", 1)  # this Do does nothing unless the hook returns it
--
import functools
@hookimpl
@functools.cache
def modify_worth(value): pass  # must be a plain function
--
@hookimpl
async def modify_worth(value): pass  # cannot be `async`
--
@hookimpl
async def offer_in_act(): pass  # an async function as `then`
--
@hookimpl(wrapper=True)
def after_act(): pass  # a wrapper needs a `yield`
--
@hookimpl(hookwrapper=True)
async def after_act(): yield  # write `wrapper=True`
--
@hookimpl
async def after_act(table):
    table.do.gain(1)  # `table.do.gain(...)` does nothing without `await`
--
@hookimpl
def after_act(table):
    table.do.gain(1)  # in an `async def` hook
--
@hookimpl
async def after_act():
    Say("x")  # unless the hook awaits it
--
async def pay(table): await table.do.gain(1)
@hookimpl
async def after_act(table):
    if pay(table): return  # `pay(...)` does nothing without `await`
--
from random import choice
@hookimpl
async def after_act(table):
    await table.do.gain(choice([1, 2]))  # take chance from `table.pick`
--
x = (  # SyntaxError
--
import no_such_module  # ModuleNotFoundError
--
raise SystemExit(3)  # SystemExit: 3
--
@hookimpl
def set_options(): return {"gaol": 1}  # did you mean `goal`?
--
@hookimpl
def set_options(): return {"goal": 10}  # from 1 to 9
--
@hookimpl
def set_options(): return {"goal": 1.5}  # must be a whole number
--
@hookimpl
def set_options(): return ["goal"]  # return a dict
--
@hookimpl
def add_options(): return {"tip": 1}  # return a list of Option
--
@hookimpl
def add_options(): return Option("my tip", 1)  # one word
--
@hookimpl
def add_options(): return Option("tip", 1, within=5)  # two numbers
--
@hookimpl
def add_scripts(): return ["tiiny.tale"]  # did you mean `tiny.tale`?
--
@hookimpl
def add_bots(): return {"a": 3}  # bot makers
--
@hookimpl
def add_bots(): return {"a,b": print}  # a name is made of
--
def twice(n) -> int: return n  # annotate `n`
@hookimpl
def add_functions(): return [twice]
--
@hookimpl
def add_functions(): return [lambda: 1]  # write this one with `def`
--
@hookimpl
def check_game(): return False  # return what is wrong as text
--
import asyncio
@hookimpl
async def after_act(table):
    await asyncio.gather(*(table.say(x) for x in table.seats))  # `asyncio.gather` cannot be used
--
from asyncio import gather
@hookimpl
async def after_act(table):
    await gather(table.say("a"), table.say("b"))  # `gather` cannot be used
"""

IN_PLAY = """
@hookimpl
def after_act():
    return 1 / 0  # hook `after_act`: ZeroDivisionError: division by zero
--
def helper():
    return {}["x"]  # hook `after_act`: KeyError
@hookimpl
def after_act(): return helper()
--
@hookimpl
def after_act(): return "draw 1"  # expected steps
--
@hookimpl
def after_act(): return (Say("x") for _ in "ab")  # return a list of steps
--
@hookimpl
def offer_in_act(): return Say("x")  # expected offers
--
@hookimpl
def modify_worth(value): return value / 2  # must be a number, not `1.5`
--
@hookimpl
def modify_worth(value): pass  # to change nothing, return `value`
--
@hookimpl
def modify_worth(value): return 10**20  # past the limit
--
@hookimpl
def forbid_lay(): return "yes"  # must be True or False
--
@hookimpl
def modify_worth(event): return event.card.worth  # this never ends
--
@hookimpl
def after_gain(): return Do("gain", 0)  # this never ends
--
@hookimpl
def after_act():
    return [
        Say("fine"),
        Do("gian", 1),  # hook `after_act`: there is no action `gian`; did you mean `gain`?
    ]
--
@hookimpl
def after_act(event): return event.who.draw(1)  # write `await table.do.draw(...)`
--
@hookimpl
def after_act(): return Do("draw", 1, who=None)  # `who` is None here, and a card cannot go to
--
@hookimpl
def after_act(): return Do("gain")  # `gain` needs its `amount`
--
@hookimpl
def after_act(): return Do("gain", "one")  # the amount of `gain` must be a number
--
@hookimpl
def after_act(): return Do("gain", 1, "p1", 3)  # too many arguments
--
@hookimpl
def after_act(): return Do("gain", 1, amount=1)  # given twice
--
@hookimpl
def after_act(): return Do("gain", amonut=1)  # did you mean `amount`?
--
@hookimpl
def after_act(table): return Do("move", table.deck[0], to="pile")  # write `destination=`
--
@hookimpl
def after_act(table): return Do("move", table.deck[0], "pille")  # did you mean `pile`?
--
@hookimpl
def after_act(): return Do("roll", 0)  # a die cannot have 0 sides
--
@hookimpl
def after_act(): return Do("roll", 6, then="die")  # did you mean `answer_die`?
@hookimpl
def answer_die(): pass
--
@hookimpl
def after_act(): return Do("roll", 6, then="answer_die")
@hookimpl
def answer_die(): return Do("roll", 6, then="answer_die")  # this never ends
--
@hookimpl
def after_act(): return Set("pionts", 1)  # did you mean `points`?
--
@hookimpl
def after_act(): return Set("points", 1)  # say which with `of=seat`
--
@hookimpl
def after_act(): return Set("points", 1, of="p1")  # `of` must be a seat or a card
--
@hookimpl
def after_act(): return Set("notes", "one")  # must be a list
--
@hookimpl
def after_act(): return Result(1)  # Result belongs in
--
@hookimpl
def after_act(): return Remember("seen", {1})  # cannot be remembered
--
@hookimpl
def after_act(): return Remember(None, 1)  # a key must be
--
@hookimpl
def after_act(): return Say(1.5)  # what is said must be
--
@hookimpl
def offer_in_act(): return Offer("say", {"a", "b"})  # is a set, whose order can differ
--
@hookimpl
def offer_in_act(): return Offer("two words")  # a label is one word
--
@hookimpl
def after_act(): return Ask(None, "Who?", Offer("me"))  # this asks `none`
--
@hookimpl
def after_act(table): table.dekc  # the table has no `dekc`; did you mean `deck`?
--
@hookimpl
def after_act(table): table.hand  # a seat does
--
@hookimpl
def after_act(event): event.card  # this event has no `card`; it has cause, who
--
@hookimpl
def after_act(table): table.deck[0].is_a("Tokn")  # did you mean `Token`?
--
@hookimpl
def after_act(event): event.who == "p1"  # compare its `.name`
--
@hookimpl
def after_act(event): event.who.points = 9  # a hook cannot change the game
--
@hookimpl
def after_act(table): table.deck.pop()  # a hook cannot change the game
--
@hookimpl
def after_act(table): table.notes.append("x")  # a hook cannot change the game
--
@hookimpl
def after_act(data): data["x"] = 1  # a hook cannot change the game
--
@hookimpl
async def after_act(table, event):
    if table.ask(event.who, "Sure?", ["yes"]) == "yes":  # does nothing without `await`
        await table.do.gain(1)
--
@hookimpl
async def after_act(table, event):
    t = table
    while event.who.points < 5:
        try: t.do.gain(1)  # does nothing without `await`
        except Exception: pass
--
@hookimpl
async def after_act(table): table.pick(table.deck).name  # does nothing without `await`
--
@hookimpl
def after_act(table): return table.say("x")  # belongs in an `async def` hook
--
@hookimpl
async def after_act(): return [Say("x")]  # must `await` each step
--
async def pay(): pass
@hookimpl
def after_act(): return pay()  # make this hook an `async def`
--
import asyncio
@hookimpl
async def after_act():
    await asyncio.sleep(1)  # a hook can await only the table
--
import asyncio
@hookimpl
async def after_act():
    await asyncio.sleep(0)  # a hook can await only the table
--
@hookimpl
async def after_act(table):
    while True: await table.do.gain(0)  # this never ends
--
@hookimpl
async def after_act(table):
    while True: pass  # seconds without awaiting anything
--
@hookimpl
async def after_gain(table): await table.do.gain(0)  # this never ends
--
@hookimpl
async def after_act(table): await table.proceed()  # belongs in an `instead_of_...` hook
--
@hookimpl
async def instead_of_gain(): return "two"  # must be a number
--
@hookimpl
async def after_act(table): await table.ask(table.seats, "?", ["a"])  # use `table.ask_each`
--
@hookimpl
async def after_act(table): await table.ask(table.p1, "?", "yes")  # must be a list
--
@hookimpl
async def after_act(table): await table.ask(table.p1, "?", [" "])  # can be read and typed
--
@hookimpl
async def after_act(table): await table.ask(table.p1, "?", [1], label="a b")  # one word
--
@hookimpl
async def after_act(table): await table.ask_each(["p1", "p1"], "?", [1])  # only once
--
@hookimpl
def after_act(): return Do("roll", 6, then=lambda die: None)  # cannot be a nested function
--
async def go(die, more): pass
@hookimpl
def after_act(): return Do("roll", 6, then=go)  # nothing gives `go` its `more`
--
@hookimpl(wrapper=True)
def after_act():  # must reach `yield` exactly once
    yield
    yield
--
@hookimpl(wrapper=True)
async def after_act(table):  # must reach `yield` exactly once
    if table.pile and False: yield
--
@hookimpl
def after_act(): return Say("x")
@hookimpl(wrapper=True, specname="after_act")
def around(): yield  # return what `yield` gave
--
@hookimpl
def after_act(): return 1 / 0  # hook `after_act`: ZeroDivisionError
@hookimpl(wrapper=True, specname="after_act")
def around(): return (yield)
--
def wrong() -> int: return "1"  # hook `wrong`: the result must be a number
@hookimpl
def add_functions(): return wrong
@hookimpl
def after_act(table): table.wrong
"""


def cases(text):
    found = text.strip().split("\n--\n")
    return pytest.mark.parametrize(
        "code", found, ids=[each.split("  # ")[1][:40] for each in found]
    )


def assert_blamed(error, code):
    lines = enumerate(code.split("\n"), 2)
    line, text = next((number, text) for number, text in lines if "  # " in text)
    fault = error.value.diagnostics[0]
    assert (fault.path, fault.line, fault.excerpt) == ("rule.py", line, text)
    assert fault.message.startswith("plugin `rule`")
    assert text.split("  # ")[1] in fault.message


@cases(AT_LOAD)
def test_found_at_load(tiny, code):
    with pytest.raises(talespin.ScriptError) as error:
        tiny(code)
    assert_blamed(error, code)


@cases(IN_PLAY)
def test_found_in_play(tiny, stacked, monkeypatch, code):
    monkeypatch.setattr(talespin.limits, "STEPS", 20_000)
    monkeypatch.setattr(talespin.limits, "HOOK_SECONDS", 0.1 if "seconds" in code else 5)
    game = tiny(code)
    with pytest.raises(talespin.ScriptError) as error:
        stacked(game).choose("lay Cat")
    assert_blamed(error, code)


def test_a_file_with_no_hooks(tiny):
    with pytest.raises(talespin.ScriptError, match=r"rule\.py:1:1: .* it has no hooks"):
        tiny("def helper(): pass")


def test_a_scripts_own_fault_stays_at_its_line(tiny, stacked):
    state = stacked(tiny('@hookimpl\ndef after_act(): return Do("halve")'))
    with pytest.raises(talespin.ScriptError, match="divides by zero") as error:
        state.choose("rest")
    fault = error.value.diagnostics[0]
    assert fault.path == "tiny.tale"
    assert fault.notes[-1] == "by way of plugin `rule`, hook `after_act`, rule.py:3"


def test_a_seat_kept_in_a_python_variable_is_refused_in_a_clone(tiny, stacked):
    state = stacked(
        tiny("""
        kept = []
        @hookimpl
        def before_act(event): kept.append(event.who)
        @hookimpl
        def after_act(): return Do("gain", 1, who=kept[0])
        """)
    )
    with pytest.raises(talespin.ScriptError, match="not in global variables"):
        state.clone().choose("rest")


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("def choose(self, situation): return 'fold'", "the bot `odd` chose `'fold'`"),
        ("def choose(self, situation): return 1 / 0", "rule.py:4:5: error: plugin `rule`"),
        ("pass", "has no method `choose"),
    ],
)
def test_a_faulty_bot(tiny, stacked, bot, message):
    game = tiny(
        f"class Odd:\n    def __init__(self, generator, setting): pass\n    {bot}\n"
        "@hookimpl\ndef add_bots(): return {'odd': Odd}"
    )
    with pytest.raises(talespin.ScriptError, match=re.escape(message)):
        make_bot("odd", game, "p1", 0).choose(Situation(stacked(game)))


def test_slow_python_does_not_count_as_an_endless_script(tiny, write, monkeypatch):
    monkeypatch.setattr(time, "spent", 0, raising=False)
    monkeypatch.setattr(time, "thread_time", lambda: time.spent)
    write("busy.tale", "before act:\n  repeat 999: gain slow(0)")
    code = """
        import time
        def slow(amount: int) -> int:
            time.spent += 10
            return amount
        @hookimpl
        def add_functions(): return [slow]
        @hookimpl
        def after_gain(): slow(0)
        """
    assert tiny(code, "busy.tale").start(1).decision
    assert time.spent == 999 * 20
