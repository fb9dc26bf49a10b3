"""Running as a service: connecting, and an orderly stop."""

import asyncio
import base64
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import Deckwise
from bot.workers import load_libraries
from data.errors import ConfigError, Unavailable

log = logging.getLogger(__name__)

DRAIN_SECONDS = 24  # hosts kill a process 30 seconds after asking it to stop
WHERE_TOKENS_ARE = "https://discord.com/developers/applications, under Bot, Reset Token"
_WRONG_TOKEN = f"DISCORD_TOKEN is not a valid bot token.\nGet a new one at {WHERE_TOKENS_ARE}."


async def serve(bot: Deckwise) -> None:
    """Run the bot until it is asked to stop, then let it finish what it is answering."""
    stop = asyncio.Event()
    for name in ("SIGTERM", "SIGINT", "SIGHUP"):
        with suppress(AttributeError, NotImplementedError):  # Windows has only Ctrl-C
            asyncio.get_running_loop().add_signal_handler(getattr(signal, name), stop.set)
    async with bot:
        running = asyncio.create_task(_connect(bot))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        if running.done():
            return running.result()
        log.info("Stopping, with %d answers to finish.", len(bot.answering))
        await bot.drain(DRAIN_SECONDS)
        running.cancel()


async def _connect(bot: Deckwise) -> None:
    token = bot.settings.token
    try:
        await bot.login(token)
        bot.upkeep.tend(bot.clock(), check=True)
        gc.freeze()  # or each full collection would pause the loop to walk every imported module
        await asyncio.gather(bot.connect(), warm_up(bot))
    except discord.LoginFailure as error:
        raise ConfigError(_WRONG_TOKEN) from error
    except (OSError, ValueError, aiohttp.ClientError, discord.HTTPException) as error:
        if not _shaped_like_a_token(token):
            raise ConfigError(_WRONG_TOKEN) from error
        reason = str(error).replace(token, "[token]")
        raise Unavailable(f"Discord could not be reached ({reason}). Try again later.") from error


async def warm_up(bot: Deckwise) -> None:
    """Start the workers and load their libraries, so that the first user does not wait on it."""
    jobs = (bot.jobs.run(load_libraries) for _ in bot.jobs.workers)
    await asyncio.gather(*jobs, return_exceptions=True)


def _shaped_like_a_token(token: str) -> bool:
    """A token has three parts, of which the first is the bot's id in base 64."""
    parts = token.split(".")
    try:
        return len(parts) == 3 and base64.urlsafe_b64decode(parts[0] + "===").isdigit()
    except ValueError:
        return False
