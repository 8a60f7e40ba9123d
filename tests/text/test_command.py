import json

import pytest

CARDS = """
    ruleset tiny:
      players 1
    keyword old, new
    field keywords: [Keyword]
    field weight: Number
    field sharp: Flag
    ability use
    kind Thing: abstract, fields [keywords, weight]
    kind Tool is Thing: abilities [use], fields [sharp]
    kind Rock is Thing
    kind Place
    card "Pick [bold]" is Tool:
      weight = 2, sharp = true, keywords = [old, new], flavour = "Mind your toes."
      use: extra_turn
    card "Pebble" is Rock: copies = 3, keywords = [old]
    card "Mine" is Place
    """


@pytest.fixture
def cards(run, write):
    write("tiny.tale", CARDS)
    return lambda *arguments: run("cards", "tiny.tale", *arguments)


def test_the_listing(cards):
    assert cards().out.split("\n") == [
        "Pick [bold] (Tool)",
        "  weight 2, sharp, keywords [old, new]",
        "  Use: Take an extra turn after this one.",
        "  ~ Mind your toes.",
        "",
        "Pebble (Rock, 3 copies)",
        "  keywords [old]",
        "",
        "Mine (Place)",
        "",
        "3 cards, 5 counting copies",
        "",
    ]


@pytest.mark.parametrize(
    ("flags", "names"),
    [
        (["--kind", "thing"], ["Pick [bold]", "Pebble"]),
        (["--kind", "Rock", "--kind", "Place"], ["Pebble", "Mine"]),
        (["--search", "EXTRA TURN"], ["Pick [bold]"]),
        (["--where", "keywords=old", "--where", "weight=0"], ["Pebble"]),
        (["--where", "sharp=no"], []),
        (["--where", "name=mine"], ["Mine"]),
    ],
)
def test_filters(cards, flags, names):
    assert [card["name"] for card in json.loads(cards("--json", *flags).out)] == names


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        (["--kind", "Toll"], 1, "did you mean `Tool`?"),
        (["--where", "wieght=1"], 1, "did you mean `weight`?"),
        (["--where", "weight=lots"], 1, "`lots` is not a whole number"),
        (["--where", "weight"], 2, "FIELD=VALUE"),
        (["--json", "--csv"], 2, "not both"),
    ],
)
def test_a_wrong_call(cards, flags, status, message):
    ran = cards(*flags)
    assert (ran.status, ran.out) == (status, "")
    assert message in ran.err


def test_only_lists_what_was_added_or_changed(cards, write):
    write("mine.tale", 'card "Axe" is Tool: weight = 3\namend card "Pebble": weight = 1')
    listed = json.loads(cards("--cards", "mine.tale", "--only", "--json").out)
    assert [card["name"] for card in listed] == ["Pebble", "Axe"]
