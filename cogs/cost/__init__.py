"""What a deck costs, on Arena and on paper."""

from bot.client import Deckwise
from cogs.cost.cog import Cost
from data.arena import load_arena


async def setup(bot: Deckwise) -> None:
    load_arena(bot.settings.home)  # a host hears of a fault in their arena.toml at the start
    await bot.add_cog(Cost(bot))
