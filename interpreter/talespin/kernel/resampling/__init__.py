"""Draws a game that one seat cannot tell from the true one (determinisation), for bots that search.

If the only secrets are the faces of cards, `cards` deals those again. Otherwise `worlds` goes back
to a point that held no other secret, and `solver` searches for another way from there to here.

A seat observes its view, its log, its own choices and each card's moves. It observes another seat's
choice, or a roll, only by what follows. So in a drawn game:

- An unseen card is any that shuffles and hidden moves could have brought there, unless a script
  has said otherwise with `rule_out`. Nothing is inferred from which choice a seat preferred, or
  from what a choice, a search or a line of the log implies about unseen cards.
- A choice or a roll that was not announced is drawn anew, with all that was worked out from it.
  What was announced about it, such as the sum of two dice, still holds.
- Every result is possible, but they do not always come in the true proportions.

The second way is slower, and fails when very few outcomes fit. A script avoids it by announcing a
choice at once, with `say` or a public variable. A card chosen from a hand must move before the
`say`, since the log does not name an unseen card.

A plugin's Python is not analysed, so its questions and picks are always drawn anew, and its own
Python variables never are. If it uses `Remember` or `Set`, and also asks, picks or looks at an
unseen card, each game is played again from that point, which can be a hundred times slower.
"""
