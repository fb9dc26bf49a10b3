"""What a deck costs, on Arena and on paper."""

from bot.client import Deckwise
from cogs.cost.cog import Cost
from data._master_duel import load_duel_rates
from data.arena import load_arena


async def setup(bot: Deckwise) -> None:
    # A host hears of a fault in their own rates at the start.
    load_arena(bot.settings.home)
    load_duel_rates(bot.settings.home)
    await bot.add_cog(Cost(bot))
