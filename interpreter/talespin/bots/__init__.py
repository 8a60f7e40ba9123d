"""Computer players. They know no game, and see only what their seat may.

A bot has its seat's view, and imagined games that the seat cannot tell from the true one.
`kernel.resampling` draws those, and says what they take into account. A bot's random generator is
seeded from the game's seed and its seat. Its state is not saved, so a resumed bot may choose
differently.
"""

from talespin.bots.interface import Bot, BotMaker, Situation, ask
from talespin.bots.registry import bot_names, make_bot

__all__ = ["Bot", "BotMaker", "Situation", "ask", "bot_names", "make_bot"]
