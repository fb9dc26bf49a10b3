"""Saved decks."""

from bot.client import Deckwise
from cogs.decks.cog import Decks


async def setup(bot: Deckwise) -> None:
    await bot.add_cog(Decks())
