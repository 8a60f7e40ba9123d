"""Computer players. They know no game, and see only what their seat may."""

from talespin.bots.interface import Bot, BotMaker, Situation, ask
from talespin.bots.registry import bot_names, make_bot

__all__ = ["Bot", "BotMaker", "Situation", "ask", "bot_names", "make_bot"]
