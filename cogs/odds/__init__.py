"""Will I draw it?"""

from bot.client import Deckwise
from cogs.odds._mana import Mana
from cogs.odds.cog import Odds


async def setup(bot: Deckwise) -> None:
    await bot.add_cog(Odds())
    await bot.add_cog(Mana())
