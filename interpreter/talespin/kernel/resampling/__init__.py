"""Draws a game that one seat cannot tell from the true one (determinisation), for bots that search.

If the only secrets are the faces of cards, `cards` deals those again. Otherwise `worlds` goes back
to a point that held no other secret, and `solver` searches for another way from there to here.
"""
