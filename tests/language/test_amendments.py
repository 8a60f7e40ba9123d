import talespin
from talespin.language.check.declarations import cards
from talespin.language.syntax import nodes


def test_an_amendment_replaces_only_the_numbers_and_windows_that_it_names(write):
    script = write(
        "cat.tale",
        """
        card "Cat" is Passenger:
          maneuver = 2
          roll 1..6: draw 1
          after pack: draw 1
        card "Nap" is Action:
          maneuver = 2
          play when die_rolled, responding: draw 1
        amend card "Cat":
          roll 3: fly 3
          remove after pack
        amend card "Nap": play when responding: draw 2
        """,
    )
    loaded = talespin.load(cards=[script]).symbols.cards
    lines = [line.node for name in ("Cat", "Nap") for line in loaded[name].lines]
    assert all(isinstance(line, nodes.Ability) for line in lines)
    expected = [[1, 2, 4, 5, 6], [3], ["die_rolled"], ["responding"]]
    assert [cards.selectors(line) for line in lines] == expected
