"""/privacy, and deleting a server's data some time after the bot is removed from it."""

import gzip
import json
import logging

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.client import Deckwise
from cogs.common import Chat, Interaction, Reply, View, confirm, embed, guarded
from data.errors import Unavailable
from data.store import KEPT_AFTER_LEAVING

log = logging.getLogger(__name__)

_LARGEST_PLAIN = 4 * 1024 * 1024  # well inside the 10 MB that Discord takes
_STORED = f"""\
Only what you ask me to keep, with your Discord user id:
- decks and cubes that you save, with their versions, tags and conditions
- the Arena wildcards and collection that you have me remember
- your nominations and ballots in a cube vote, kept secret and unlinked from you at the count

Questions about odds and cost are not stored, and I read no messages but those sent to me.

A server's data is deleted {KEPT_AFTER_LEAVING.days} days after I'm removed from it."""
_DELETING = (
    "Delete your decks on every server, your remembered account, your ballots, and the cubes "
    "that you keep in DMs? Cubes that you saved on a server stay there without your id. "
    "This cannot be undone."
)


class Privacy(commands.Cog):
    def __init__(self, bot: Deckwise) -> None:
        self.bot = bot

    @app_commands.command(description="What Deckwise stores, and how to export or delete yours")
    @guarded
    async def privacy(self, interaction: Interaction) -> None:
        view = View().button("Export my data", _export)
        view.button("Delete my data", _ask_to_delete, discord.ButtonStyle.danger)
        shown = embed("What Deckwise stores", _STORED)
        if url := self.bot.settings.privacy_url:
            view.add_item(discord.ui.Button(label="Full policy", url=url))
        await Chat.of(interaction, private=True).send(
            Reply(embed=shown, view=view, uses_cards=False)
        )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._sweep.is_running():
            self._sweep.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_remove")
    async def _on_coming_or_going(self, guild: discord.Guild) -> None:
        await self._sweep()

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        if not self.bot.is_ready():  # until then, a server that is missing may only be late
            return
        try:
            await self.bot.store.note_servers([guild.id for guild in self.bot.guilds])
            if gone := await self.bot.store.forget_departed_servers():
                log.info("Deleted the data of %d servers that removed the bot.", gone)
        except Unavailable as error:
            log.warning("Departed servers will be looked at again later. %s", error)

    async def cog_unload(self) -> None:
        self._sweep.cancel()


async def _export(chat: Chat) -> None:
    chat.private = True
    await chat.begin()
    kept = {"user": str(chat.user.id)} | await chat.bot.store.export_user(chat.user.id)
    file = await chat.bot.look_up(_as_file, kept)
    await chat.send(Reply("All that I keep about you.", files=[file], uses_cards=False))


def _as_file(kept: dict[str, object]) -> tuple[str, bytes]:
    content = json.dumps(kept, indent=1).encode()
    if len(content) > _LARGEST_PLAIN:
        return "deckwise.json.gz", gzip.compress(content)
    return "deckwise.json", content


async def _ask_to_delete(chat: Chat) -> None:
    async def delete(click: Chat) -> str:
        await click.bot.store.forget_user(click.user.id)
        return "Your data is deleted."

    chat.private = True
    await chat.send(confirm(chat, _DELETING, "Delete", delete))
