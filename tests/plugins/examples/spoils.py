"""The victor of a dogfight draws a card for each cargo that the defender has."""

from talespin import hookimpl
from talespin.types.standard import Dogfight, Table


@hookimpl
async def after_dogfight(table: Table, event: Dogfight) -> None:
    await table.do.draw(len(event.rival.hold), who=event.result)
