"""A defender draws a card before the fight, and a roll of 1 counts as a 6."""

from talespin import hookimpl


@hookimpl
async def before_contest(table):
    await table.do.draw(1, who=table.defender)


@hookimpl
async def after_window_die_rolled(table):
    if table.die == 1:
        await table.set("die", 6)
