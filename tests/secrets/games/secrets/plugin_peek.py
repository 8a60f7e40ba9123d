"""The plugin notes the top card's rank. The answer is 6 if the card no longer agrees."""

from talespin.hooks import Do, Remember, hookimpl


@hookimpl
def before_phase_play(table):
    return Do("stock", table.deck, 3)


@hookimpl
def before_guess(table):
    return Remember("rank", table.deck[0].rank)


@hookimpl
def after_guess(table, data):
    return Do("answer", data["rank"] if data["rank"] == table.deck[0].rank else 6)
