"""A block must be stronger than the attack, not just equal to it."""

from talespin.hooks import Event, Table, hookimpl


@hookimpl
def modify_can_block(table: Table, event: Event, value: bool) -> bool:
    if not value or event.card.lucky:
        return value
    block: int = table.strength(event.card, event.who)
    attack: int = table.strength(table.attacking, table.attacker)
    return block > attack
