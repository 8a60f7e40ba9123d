"""Each player may once shuffle the opening hand into the deck and draw a new one."""

from talespin.hooks import Ask, Do, Event, Offer, Say, Steps, Table, hookimpl


@hookimpl
def after_deal_hand(event: Event) -> Steps | None:
    if not event.who.hand:
        return None
    keep, redraw = Offer("keep"), Offer("mulligan", then="answer_mulligan")
    return Ask(event.who, "Keep this hand, or take a mulligan?", keep, redraw)


@hookimpl
def answer_mulligan(table: Table, event: Event) -> Steps:
    seat = event.who
    return [
        Say(f"{seat} takes a mulligan."),
        *(Do("move", card, table.deck) for card in seat.hand),
        Do("shuffle", table.deck),
        Do("draw", len(seat.hand), who=seat),
    ]
