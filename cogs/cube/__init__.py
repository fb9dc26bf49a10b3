"""Cubes, and the community votes that make them."""

from bot.client import Deckwise
from cogs.cube.cog import Cubes
from cogs.cube.vote import add_votes


async def setup(bot: Deckwise) -> None:
    cubes = Cubes()
    assert cubes.app_command
    await add_votes(bot, cubes.app_command)
    await bot.add_cog(cubes)
