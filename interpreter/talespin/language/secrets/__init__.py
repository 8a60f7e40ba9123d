"""Finds the lines at which a game's scripts may keep a secret, by an analysis of information flow.

A secret arises from a choice, from chance, or from the face of a card that may be unseen. It ends
when the script announces it: in the log, in a public variable, or by moving the card. One that is
still there when a routine pauses is *held*, and one that reaches a hidden variable or a lasting
effect is *stored*. `resample` plays the game again from before any such secret arose.

To find a secret where there is none only makes `resample` slower, so doubt counts as a secret.
"""
