"""Cubes, and the community votes that make them."""

from bot.client import Deckwise
from cogs.cube.cog import Cubes


async def setup(bot: Deckwise) -> None:
    await bot.add_cog(Cubes())
