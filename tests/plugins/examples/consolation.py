"""After a dogfight, the defender may take a Cargo from the discards."""

from talespin.hooks import Ask, Do, Offer, hookimpl


@hookimpl
def after_dogfight(table):
    if cargo := [card for card in table.discards if card.is_a("Cargo")]:
        take = Offer("take", cargo, then="answer_take")
        return Ask(table.defender, "Take a Cargo?", take, Offer("pass"))
    return None


@hookimpl
def answer_take(table, answer):
    return Do("move", answer, table.defender.hand)
