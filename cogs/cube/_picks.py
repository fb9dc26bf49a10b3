"""Take the picks for a new cube, in whichever way they were given."""

from typing import Any

import discord

from bot.cube._curating.jobs import split_shorthand
from cogs.common import Chat, Given, take_list
from cogs.cube import building
from cogs.cube.options import settings_from
from data.cards import Game
from data.lists import Deck


async def take_picks(
    chat: Chat,
    options: dict[str, Any],
    name: str | None,
    *,
    picks: str | None,
    file: discord.Attachment | None,
    deck: str | None,
) -> None:
    shorthand: tuple[str, ...] = ()
    text = picks and picks.replace(";", "\n")
    if text and not (file or deck):
        shorthand, text = await chat.run(split_shorthand, chat.catalogs(Game.MAGIC), text)

    async def build(chat: Chat, given: Given) -> None:
        await building.build(chat, given.deck, await settings_from(chat, options), name, shorthand)

    if shorthand and not text:
        await build(chat, Given(Deck(Game.MAGIC, ())))
    else:
        title = "Cards you want"
        await take_list(chat, build, title=title, deck=deck, file=file, text=text, game=Game.MAGIC)
