"""After a dogfight, every seat secretly picks a card to discard for a new one."""

from talespin import hookimpl


@hookimpl
async def after_dogfight(table):
    picks = await table.ask_each(table.seats, "Swap which?", lambda seat: seat.hand, label="swap")
    for seat, card in picks.items():
        if card:
            await table.do.move(card, table.discards)
            await table.do.draw(1, who=seat)
