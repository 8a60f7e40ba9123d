"""`tryfirst`, `trylast` and wrappers, among plugins and scripts."""

import textwrap

import pytest

import talespin
from support.invariants import check_game
from support.playing import choose


@pytest.fixture
def load(tiny, write):
    """Load the tiny game with these plugins, in order. One without `def` is a script."""

    def load(*texts):
        names = []
        for number, text in enumerate(map(textwrap.dedent, texts)):
            names.append(f"p{number}.{'py' if 'def ' in text else 'tale'}")
            write(names[-1], ("from talespin.hooks import *\n" if "def " in text else "") + text)
        return talespin.load("tiny.tale", plugins=names)

    return load


def says(word, option="", hook="after_act", is_async=False):
    if is_async:
        return f"@hookimpl({option})\nasync def {hook}(table): await table.say('{word}')"
    return f"@hookimpl({option})\ndef {hook}(): return Say('{word}')"


def story(state, *choices):
    return " ".join(choose(state, *choices).log())


@pytest.mark.parametrize("is_async", [False, True])
def test_first_and_last_go_around_the_order_given(load, stacked, is_async):
    options = {"a": "trylast=True", "b": "", "c": "tryfirst=True", "d": "trylast=True", "e": ""}
    plugins = [says(word, option, is_async=is_async) for word, option in options.items()]
    scripts = [f'after act: say "{number}"' for number in range(3)]
    game = load(scripts[0], *plugins[:2], scripts[1], *plugins[2:], scripts[2])
    assert story(stacked(game), "rest") == "0 c b 1 e a d 2"


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [("", "", "b"), ("tryfirst=True", "", "a"), ("", "trylast=True", "a")],
)
def test_the_first_replacement_to_be_tried_wins(load, stacked, first, second, winner):
    game = load(says("a", first, "instead_of_act"), says("b", second, "instead_of_act", True))
    assert stacked(game).log()[0] == winner


ADD = "@hookimpl\ndef modify_worth(value): return value + 1"
DOUBLE = "@hookimpl(wrapper=True)\ndef modify_worth(): return 2 * (yield)"


@pytest.mark.parametrize(
    ("plugins", "worth"),
    [
        ((DOUBLE,), 6),
        ((DOUBLE, ADD, ADD), 10),
        ((ADD, DOUBLE, "modify worth: value + 5"), 13),
        ((DOUBLE, DOUBLE.replace("2 *", "1 +"), ADD), 9),
        ((DOUBLE.replace("True", "True, tryfirst=True"), DOUBLE.replace("2 *", "1 +"), ADD), 10),
        ((DOUBLE.replace("()", "(value)").replace("2 *", "value +"), ADD), 7),
        ((ADD, "@hookimpl(hookwrapper=True)\ndef modify_worth(): (yield).force_result(9)"), 9),
    ],
)
def test_a_wrapper_gets_the_modified_value(load, stacked, plugins, worth):
    assert stacked(load(*plugins)).value("worth", "Cat", "p1") == worth


def test_a_wrapper_gets_what_a_hook_raises(load, stacked):
    rescue = """
        @hookimpl(wrapper=True)
        def modify_worth():
            try: return (yield)
            except ZeroDivisionError: return 42
        """
    assert stacked(load(ADD + " / 0", rescue)).value("worth", "Cat", "p1") == 42


def test_a_wrapper_overrules_a_ban_and_filters_offers(load, stacked):
    inner = """
        @hookimpl
        def forbid_lay(event): return event.card.name == "Ant"
        @hookimpl
        def offer_in_act(): return [Offer("sing", then=Remember("sang", 1)), Offer("dance")]
        @hookimpl
        def modify_score(data): return len(data)
        """
    outer = """
        @hookimpl(wrapper=True)
        def forbid_lay(): return not (yield)
        @hookimpl(wrapper=True)
        def offer_in_act():
            return [x for offers in (yield) for x in offers if x.label != "dance"] + [Offer("hum")]
        """
    state = stacked(load(inner, outer))
    assert state.decision.choices == ("lay Ant", "rest", "sing", "hum")
    state.choose("sing")
    assert state.scores["p1"] == 1


@pytest.mark.parametrize(
    ("returned", "told"),
    [("(yield)", "a b"), ("[Say('<'), *(yield), Say('>')]", "< a b >"), ("(yield)[1:]", "b")],
)
def test_a_plain_wrapper_can_change_the_steps(load, stacked, returned, told):
    wrapper = f"@hookimpl(wrapper=True)\ndef after_act(): return {returned}"
    assert story(stacked(load(says("a"), wrapper, says("b"))), "rest") == told


ASKS = """
    @hookimpl
    async def after_act(table, event):
        await table.do.gain(await table.ask(event.who, "How many?", [1, 2]))
    """
AROUND = """
    @hookimpl(wrapper=True)
    async def after_act(table, event):
        before = event.who.points
        await table.say(await table.ask(event.who, "Go?", ["go"]))
        try:
            yield
        finally:
            await table.say(f"+{event.who.points - before}")
    """


@pytest.mark.parametrize("option", ["wrapper", "hookwrapper"])
def test_wrappers_go_around_hooks_that_pause(load, stacked, option, recwarn):
    plain = f"""
        @hookimpl({option}=True)
        def after_act(event):
            result = yield
            assert event.who.points
            return result
        """
    game = load(says("a"), plain, AROUND, ASKS, says("b"))
    assert story(stacked(game), "rest", "go", "choose 2") == "go a b +2"
    assert check_game(game, 1).steps == 18
    assert not recwarn


def test_a_wrapper_goes_around_an_action_or_its_replacement(load, stacked):
    around = """
        @hookimpl(wrapper=True)
        async def instead_of_gain(table):
            await table.say(f"={(yield)}")
        """
    passes = "@hookimpl(wrapper=True)\ndef instead_of_gain(): return (yield)"
    more = "@hookimpl\ndef instead_of_gain(event): return Do('gain', event.amount + 1)"
    twice = (
        "@hookimpl\nasync def instead_of_gain(table, event): await table.do.gain(event.amount * 2)"
    )
    for plugins, told in (
        ((around,), "=3 p1 gained 3."),
        ((passes,), "p1 gained 3."),
        ((more, twice), "p1 gained 7."),
        ((more, passes, twice), "p1 gained 7."),
        ((around, twice, more), "=8 p1 gained 8."),
    ):
        assert story(stacked(load(*plugins)), "lay Cat") == told
