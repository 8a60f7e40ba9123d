"""The plugin makes a value depend on the top card, and the script keeps that value."""

from talespin.hooks import hookimpl


@hookimpl
def modify_omen(table):
    return table.deck[0].rank
