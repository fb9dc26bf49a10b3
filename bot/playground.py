"""The real bot in a simulated Discord, served as a page on this computer."""

import asyncio
import logging
import signal
import tempfile
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import discord
import simcord

from bot.client import create_bot
from bot.config import Settings
from bot.hosting import warm_up
from bot.logs import start_logging
from data.errors import ConfigError

# Every card here is in the sample catalog too.
_DECK = """4 Arclight Phoenix
4 Crackling Drake
4 Goblin Electromancer
4 Opt
4 Shock
4 Lava Coil
4 Chart a Course
4 Radical Idea
4 Lightning Strike
4 Steam Vents
4 Sulfur Falls
8 Island
8 Mountain"""
_PICKS = (
    "Teferi, Hero of Dominaria; Llanowar Elves; Risen Reef; Legion Warboss; Cruel Celebrant; "
    "Ravenous Chupacabra; History of Benalia; Siege-Gang Commander; Murmuring Mystic; "
    "Priest of Forgotten Gods; Ajani's Pridemate; Wildgrowth Walker"
)
_NOMINEES = (
    "Lyra Dawnbringer; Seal Away; Opt; Brineborn Cutthroat; Cast Down; Knight of the Ebon Legion; "
    "Lava Coil; Rekindling Phoenix; Steel Leaf Champion; Hydroid Krasis; Icy Manipulator; "
    "Karn, Scion of Urza; Steam Vents; Field of the Dead"
)


async def serve_playground(settings: Settings, port: int | None, open_browser: bool) -> None:
    start_logging(settings.token, logging.WARNING)
    # A store of its own: the playground must not touch a real server's, nor outlast the visit.
    with tempfile.TemporaryDirectory(prefix="deckwise-") as folder:
        bot = create_bot(replace(settings, store_folder=Path(folder), offline=True, token=""))
        env = simcord.Env(bot, shard_count=1, settle_timeout=settings.job_seconds * 2)
        env.backend.bot_user.name = "Deckwise"
        print("Setting the table…", flush=True)
        await env.start()
        try:
            await warm_up(bot)
            channel, visitors = await _set_the_table(env)
            await _show(
                env.preview(channel, viewers=visitors, layout="channel", port=port), open_browser
            )
        finally:
            await env.shutdown()


async def _show(preview: simcord.Preview, open_browser: bool) -> None:
    try:
        async with preview:
            print(f"The playground is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
            if open_browser:
                await asyncio.to_thread(webbrowser.open, preview.url)
            closed = asyncio.create_task(preview.wait_closed())
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, closed.cancel)
            await asyncio.wait([closed])
    except (OSError, simcord.SetupError) as error:
        raise ConfigError(f"The page could not be served ({error}). Try another --port.") from error


async def _set_the_table(
    env: simcord.Env,
) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    guild = env.create_guild("Deckwise playground")
    channel = guild.create_text_channel(
        "cards", topic="Type / for commands. Try /help, or cast a ballot and then /cube vote close"
    )
    hosts = guild.create_role("Organisers", permissions=discord.Permissions(manage_guild=True))
    you = guild.add_member(env.create_user("you"), roles=[hosts])
    player = guild.add_member(env.create_user("player"))

    await player.slash(channel, "deck save", name="Phoenix", list=_DECK)
    await player.slash(channel, "cube build", picks=_PICKS, name="Starter", size=180)
    await player.slash(channel, "cost", deck="Phoenix")
    await player.slash(channel, "odds", question="40 9 5")
    await _open_a_vote(env, channel, hosts)
    return channel, [you, player]


async def _open_a_vote(
    env: simcord.Env, channel: simcord.ChannelHandle, hosts: simcord.RoleHandle
) -> None:
    """Leave a vote taking ballots, with one cast, so that closing it always gives a cube."""
    organiser = env.guild.add_member(env.create_user("organiser"), roles=[hosts])
    await organiser.slash(channel, "cube vote start", name="Friday cube", size=180, winners=10)
    await organiser.slash(channel, "cube vote nominate", card=f"{_PICKS}; {_NOMINEES}")
    asked = await organiser.slash(channel, "cube vote close")
    assert asked.response
    await organiser.click(asked.response, label="Close")
    ballot = await organiser.slash(channel, "cube vote ballot")
    assert ballot.response
    await organiser.click(ballot.response, label="All")
