"""/cube suggest: what to add and what to cut, ready to be put to a vote."""

import discord

from bot.cube._curating import jobs, wording
from cogs.common import Chat, Reply, View
from cogs.common._pictures import send_then_cards
from cogs.common._told import told_embed
from cogs.cube.saving import SavedCube
from cogs.cube.vote import offer_refresh
from data.cards import Game


async def show_suggestions(chat: Chat, cube: SavedCube, count: int) -> None:
    catalogs, model = chat.catalogs(Game.MAGIC), chat.bot.settings.embedding_model
    found = await chat.run(jobs.suggest_changes, catalogs, cube.cube, count, model)
    name = cube.saved.name
    adds, cuts = ([each.name for each in side] for side in (found.adds, found.cuts))
    view = None
    if adds and isinstance(chat.source, discord.Interaction) and chat.source.guild_id:
        view = View().button(
            "Put these to a vote", lambda click: offer_refresh(click, name, adds=adds, cuts=cuts)
        )
    reply = Reply(embed=told_embed(wording.suggestions_told(name, found)), view=view)
    await send_then_cards(chat, reply, [*adds, *cuts])
