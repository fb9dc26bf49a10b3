"""/cube playtest: bots draft a cube, and what nobody wanted goes to a vote."""

from functools import partial

import discord
from discord import app_commands

from bot._answers.draft import pairs_chart
from bot.draft import _playtest_told as told
from bot.draft._playtest import adds_and_cuts, playtest
from cogs.common import Chat, Interaction, Reply, View, guarded
from cogs.common._told import send_then_chart, table_button, told_embed
from cogs.cube.saving import cube_names, load_cube
from cogs.cube.vote import offer_refresh
from data.cards import Game

_ROWS = 60  # of a table behind a button


@app_commands.command(name="playtest", description="Have bots draft a cube, and see what goes last")
@app_commands.describe(name="A saved cube")
@app_commands.autocomplete(name=cube_names)
@guarded
async def playtest_command(interaction: Interaction, name: str) -> None:
    chat = Chat.of(interaction)
    found = await load_cube(chat, name)
    job = partial(playtest, picks=found.cube.picks)
    test = await chat.run_briefly(job, chat.catalogs(Game.MAGIC), found.cube.names)
    people = await chat.bot.store.drafts.sightings(found.saved.id)
    ranked, view = test.least_wanted(people), View()
    if chat.caller.place != chat.user.id:
        vote = partial(_put_to_a_vote, found.saved.id, [card.name for card in ranked[: told.CUTS]])
        view.button("Vote on these cuts", vote, discord.ButtonStyle.primary)
    table_button(view, "Archetypes", told.pairs_table(test), told.pairs_note(test))
    table_button(view, "Least wanted", told.cards_table(ranked[:_ROWS], people), told.CARDS_NOTE)
    table_button(view, "Taken last", told.order_table(test.cards[:_ROWS]), told.ORDER_NOTE)
    if favourites := test.peoples_favourites(people)[:_ROWS]:
        table_button(view, "People's picks", told.cards_table(favourites, people), told.CARDS_NOTE)
    shown = told_embed(told.playtest_told(found.saved.name, test, people))
    await send_then_chart(chat, Reply(embed=shown, view=view), pairs_chart, test.pairs)


async def _put_to_a_vote(cube_id: int, cuts: list[str], chat: Chat) -> None:
    chat.private = True
    loaded = await chat.bot.store.cubes.load_by_id(chat.caller.place, cube_id)
    catalogs, model = chat.catalogs(Game.MAGIC), chat.bot.settings.embedding_model
    adds, cuts = await chat.run(adds_and_cuts, catalogs, loaded.body, cuts, model)
    await offer_refresh(chat, loaded.saved.name, adds=adds, cuts=cuts)
