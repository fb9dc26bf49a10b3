"""Get the content behind an attachment or a link, for a worker to read."""

import discord

from cogs.common.chat import Chat
from data._links.sites import DeckLink, Fetched, only_a_link
from data.lists import check_size


async def fetched(chat: Chat, source: str | discord.Attachment) -> str | bytes | Fetched:
    """What `read_list` takes. This defers, unless it refuses at once."""
    if isinstance(source, discord.Attachment):
        check_size(source.size)
        await chat.begin()
        return await source.read()
    if link := only_a_link(source):
        return await fetch(chat, link)
    await chat.begin()
    return source


async def fetch(chat: Chat, link: DeckLink, *, fresh: bool = False) -> Fetched:
    chat.bot._links.check_open(link)
    await chat.begin()
    return await chat.bot._links.fetch_for(chat.user.id, link, fresh=fresh)
