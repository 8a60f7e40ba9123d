"""Finds where a card can be, and where it can lie when an action, value or choice is given it.

It follows one `Sort` of card through every body, by abstract interpretation. A name, parameter,
variable or result has the places that the card could be in if it is that card, and none if it
cannot be. A body is read again whenever something that it uses has grown.

The sets err on the large side, with one exception. A card in a variable that is `during` or `reset
each` some action is taken to stay where it was stored.

`solver.CardPlaces` is the entry point. It fills in the `sets` by reading each body with
`statements` and `expressions`, which judge tests with `conditions`.
"""
