import pytest

import talespin
from talespin import text

RULESET = """
    ruleset tiny:
      players 1
    enum Side: blue, deep_red
    keyword mechanic
    field side: Side
    field keywords: [Keyword]
    field weight: Number within -9..9
    field max_load: Number
    field sharp: Flag
    field tags: [Text]
    variable gold of each seat: Number
    window dawn
    window dusk
    ability use: timed
    ability roll: numbered 1..6
    kind Tool:
      fields [side, keywords, weight, max_load, sharp, tags], abilities [use, roll], stays in play
    kind BigRock
    action earn(amount: Number, for who: Seat): set who.gold += amount
    """


@pytest.fixture
def load(write, tmp_path):
    """Load a tiny game whose cards are a file, given as its text or its bytes."""
    ruleset = write("tiny.tale", RULESET)

    def load_file(content, name="cards.csv", **more):
        path = tmp_path / name
        if content is not None:
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return talespin.load(ruleset, base=path, **more)

    return load_file


@pytest.fixture
def cards(load):
    return lambda *arguments, **more: text.describe_cards(load(*arguments, **more))


@pytest.fixture
def faults(load):
    def refused(*arguments):
        with pytest.raises(talespin.ScriptError) as caught:
            load(*arguments)
        return caught.value.diagnostics

    return refused
