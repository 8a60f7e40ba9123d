import re

import pytest

import talespin
from talespin import text

RULESET = """
    ruleset tiny:
      players 1
    zone hand of each seat: seen by owner
    variable gold of each seat: Number
    field sharp: Flag
    ability use
    kind Tool: abilities [use], fields [sharp], stays in play
    action earn(amount: Number, for who: Seat): set who.gold += amount
    phase main:
      ask who:
        wield card in who.hand: run use of card
        wait: nothing
    """


@pytest.fixture
def load(write):
    def load_with(cards, ruleset=""):
        path = write("tiny.tale", RULESET + ruleset)
        return talespin.load(path, base=write("cards.tale", cards))

    return load_with


def test_a_game_with_no_phrases_still_gets_text(load):
    game = load("""
        card "Pick" is Tool:
          use:
            earn 2
            for card in you.hand where it.sharp: earn 1 for active
          after earn if who != you: set you.gold -= amount
          forbid wield if card == this
        """)
    assert text.card_text(game, "Pick").split("\n") == [
        "Use: Earn 2. For each sharp card in your hand, the player whose turn it is earns 1.",
        "After another player earns a number, reduce your gold by that number.",
        'Players cannot choose "wield" for this card.',
    ]


def test_the_latest_phrase_wins(load):
    game = load(
        """
        phrase action earn: "take {amount|coin|coins}, then smile"
        phrase increase gold: "{who} mints {value|coin|coins}"
        card "Pick" is Tool:
          use:
            earn 1 for p1
            set you.gold += 2
        """,
        'phrase action earn: "gain {amount} gold"\n    phrase ability use: ""',
    )
    assert text.card_text(game, "Pick") == "Player 1 takes 1 coin, then smiles. Mint 2 coins."


def test_a_phrase_does_not_carry_over_to_an_action_that_hides_its_own(load):
    game = load(
        """
        action earn(amount: Number): nothing
        card "Pick" is Tool:
          use: earn 2
        """,
        'phrase action earn: "gain {amount} gold"',
    )
    assert text.card_text(game, "Pick") == "Use: Earn 2."


def test_a_phrase_is_about_what_its_own_layer_sees(load):
    game = load("""
        value active: 2
        card "Pick" is Tool:
          use:
            if active == you.gold: earn 1
        """)
    assert text.card_text(game, "Pick") == "Use: If the active is equal to your gold, earn 1."


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (
            ["earn max(each(n in 1..5 where n > 2, n * n))"],
            "Earn the highest of "
            "(for each number from 1 to 5 that is greater than 2, it times it).",
        ),
        (
            ["ask you:", "  pick card in you.hand if any(you.hand, it.sharp): reveal card"],
            "If there is a sharp card in your hand, reveal a card in your hand.",
        ),
        (
            ["let found = []", "set found += you.hand", "reveal first(found)"],
            "Note the cards in your hand, then reveal the first noted card.",
        ),
        (["for you in opponents: earn 1"], "Each opponent earns 1."),
    ],
    ids=["an item after a filter", "an inner it", "a type that comes later", "another you"],
)
def test_a_name_means_what_the_checker_found(load, lines, expected):
    game = load('card "Pick" is Tool:\n  use:' + "".join(f"\n    {line}" for line in lines))
    assert text.card_text(game, "Pick") == f"Use: {expected}"


def test_abilities_are_worded_after_those_whose_names_they_read(load):
    game = load(
        """
        card "Pick" is Kit:
          finish: earn more
          work:
            let more = some + 1
          prepare:
            let some = you.gold
        """,
        """ability prepare
    ability work: follows prepare
    ability finish: follows work
    kind Kit: abilities [prepare, work, finish]""",
    )
    assert text.card_text(game, "Pick").split("\n") == [
        "Prepare: Let X be your gold.",
        "Work: Let Y be X plus 1.",
        "Finish: Earn Y.",
    ]


FAULTY = """
    phrase earn: "x"  # 8: write `phrase action earn`
    phrase acton earn: "x"  # 8: did you mean `action`?
    phrase zzzzz: "x"  # 8: as in `phrase action NAME`
    phrase action ern: "x"  # 15: there is no action `ern`; did you mean `earn`?
    phrase action earn: "gain {amont}"  # 27: no gap `amont`; did you mean `amount`?
    phrase action earn: "gain {amount"  # 27: this `{` has no partner
    phrase action earn: "gain {amount|coins}"  # 27: a gap is
    phrase action earn: "gain {who|a|b}"  # 27: must be a number, and `who` is a seat
    phrase action earn to hand: "x"  # 20: `earn` does not take `to`
    phrase action earn for nobody: "x"  # 24: there is no name `nobody`
    phrase zone hand of me: "x"  # 21: expected `:` before `me`
    phrase kind Tool: "{card}"  # 20: it can have none
    phrase event earn: "{zzz} earns"  # 21: it can have cause, amount, who
    phrase choice weild: "x"  # 15: did you mean `wield`?
    phrase word nothing_at_all: "x"  # 13: there is no keyword
    phrase help aim: "Get {gold}."  # 23: no gap `gold`
    card "Pick" is Tool:
      use: earn 2
    """


def test_each_faulty_phrase_is_reported_where_it_is(load):
    game = load(FAULTY)
    expected = re.findall(r"# (\d+): (.*)", FAULTY)
    faults = text.check_phrases(game)
    assert [(fault.line, fault.column) for fault in faults] == [
        (line, int(column)) for line, (column, _) in enumerate(expected, 1)
    ]
    for fault, (_, message) in zip(faults, expected, strict=True):
        assert message in fault.message
    assert text.card_text(game, "Pick").startswith("Use: Gain")


@pytest.mark.parametrize("command", [["check"], ["cards", "--cards"]])
def test_commands_report_a_faulty_phrase(run, write, command):
    ran = run(*command, write("mine.tale", 'phrase action draw: "take {amont}"').name)
    assert ran.status == 1
    assert "mine.tale:1:27: error: this phrase has no gap `amont`" in ran.out + ran.err


def test_a_later_layer_replaces_adds_and_drops_topics_of_help(load):
    ruleset = """
    option goal = 1
    option banned = ["Saw", "Axe"]
    phrase help aim: "Win."
    phrase help tools: "Hold a tool."
    phrase help luck: "Hope."
    """
    cards = """
        phrase help bans: "Leave out {banned}."
        phrase help tools: ""
        phrase help aim:
          "Earn {goal|coin|coins},"
          "and win."
        """
    game = load(cards, ruleset)
    assert text.check_phrases(game) == []
    assert text.how_to_play(game) == [
        "Earn 1 coin, and win.",
        "Hope.",
        "Leave out Saw and Axe.",
    ]


def test_a_fixed_value_of_any_type_reads_as_its_value(load):
    ruleset = """
    option goal = 2 * 3
    option evens = each(n in 1..3, n * 2)
    option easy = goal > 4
    option opener = first(every_seat)
    phrase help aim: "{opener} needs {goal|coin|coins}, in lots of {evens}. Easy: {easy}."
    """
    cards = """
        card "Saw" is Tool:
          text = "Cuts " + "wood."
        card "Pick" is Tool:
          use: earn goal + named("Saw").copies * -2 for opener
        """
    game = load(cards, ruleset)
    assert text.how_to_play(game) == ["player 1 needs 6 coins, in lots of 2, 4 and 6. Easy: true."]
    assert [card["text"] for card in text.describe_cards(game)] == [
        "Cuts wood.",
        "Use: The opener earns the goal plus (Saw's copies times -2).",
    ]


def nested(form, depth, innermost):
    return nested(form, depth - 1, form.format(innermost)) if depth else innermost


@pytest.mark.parametrize(
    ("line", "opening"),
    [
        (f"if {nested('(if {} then true else false)', 30, 'this.sharp')}: earn 1", "Too intricate"),
        (f"earn {nested('twice({})', 40, '1')}", "Too intricate"),
        (f"earn {nested('abs({})', 80, '1')}", "Use: Earn 1 (ignoring"),
    ],
    ids=["a condition said twice", "a gap filled twice", "deep and no more"],
)
def test_text_that_doubles_with_each_level_is_given_up(load, line, opening):
    twice = 'value twice(n: Number): n + n\nphrase value twice: "{n} plus {n}"\n'
    game = load(f'{twice}card "Pick" is Tool:\n  use:\n    {line}')
    assert text.card_text(game, "Pick").startswith(opening)
