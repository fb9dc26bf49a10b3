"""Will I draw it?"""

from bot.client import Deckwise
from cogs.odds.cog import Odds


async def setup(bot: Deckwise) -> None:
    await bot.add_cog(Odds())
