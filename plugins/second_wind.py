"""In solitaire, the discards are shuffled into a new deck, once."""

from talespin.hooks import Data, Do, Remember, Say, Steps, Table, hookimpl


# Only solitaire has `deck_runs_out`. An optional hook is left out of a game without its action.
@hookimpl(optionalhook=True)
def instead_of_deck_runs_out(table: Table, data: Data) -> Steps | None:
    if data.get("used") or not table.discards:
        return None
    return [
        Remember("used", True),
        Say("Second wind! The discards are shuffled into a new deck."),
        *(Do("move", card, table.deck) for card in table.discards),
        Do("shuffle", table.deck),
    ]
