import pytest

RULESET = """
    ruleset tiny:
      players 1

    field weight: Number
    field motto: Text
    kind Thing: fields [weight, motto]
    phase only: end_game []
"""


@pytest.fixture
def ruleset():
    return RULESET


@pytest.fixture
def print_tiny(run, write):
    """Print cards in a ruleset that loads at once."""
    header = write("tiny.tale", RULESET)

    def print_cards(cards, *flags, file="set/cards.tale"):
        write(file, cards)
        return run("print", header, "--cards", "set", *flags)

    return print_cards
