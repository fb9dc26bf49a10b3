"""/mana and /lands."""

import discord
from discord import app_commands
from discord.ext import commands

from bot._answers import mana as jobs
from bot._answers.odds import chart
from bot._mana.asking import is_name
from bot._mana.colours_told import tell_cost
from bot._mana.formats import FORMATS
from bot._mana.mending.wishes import MOST_LANDS, LandWishes
from bot._mana.report import check_mana, mana_report
from bot.odds.mana import check_cost, cost_sources
from cogs.common import Chat, Given, Interaction, Reply, deck_names, guarded, take_list
from cogs.common._told import send_then_chart, told_embed
from cogs.odds._mana_replies import report_reply, send_lands
from data.cards import Game
from data.errors import UserError

_LIST_OPTIONS = {"deck": "A saved deck", "file": "A decklist file", "text": "A pasted decklist"}


class Mana(commands.Cog):
    @app_commands.command(description="Whether a Magic deck casts its spells on curve")
    @app_commands.describe(
        cost="In place of a deck: a card's name, or a cost such as 1CC, for the sources it needs",
        size="With a cost: cards in the library. 60 if you leave it out; 99 for Commander",
        lands="With a cost: lands in the deck. 25 in 60 if you leave it out",
        draw="With a deck: on the draw, not on the play",
        mulligans="With a deck: False keeps every opening seven",
        **_LIST_OPTIONS,
    )
    @app_commands.rename(text="list")
    @app_commands.autocomplete(deck=deck_names)
    @guarded
    async def mana(
        self,
        interaction: Interaction,
        cost: str | None = None,
        deck: str | None = None,
        size: int | None = None,
        lands: int | None = None,
        file: discord.Attachment | None = None,
        text: str | None = None,
        draw: bool = False,
        mulligans: bool = True,
    ) -> None:
        async def of_deck(chat: Chat, given: Given) -> None:
            check_mana(given.deck)
            report = await chat.run(mana_report, given.deck, draw, mulligans)
            await send_then_chart(chat, report_reply(report, given), jobs.chart, report)

        chat = Chat.of(interaction)
        if (cost, size, lands) == (None, None, None):
            return await take_list(
                chat, of_deck, title="Your deck", deck=deck, file=file, text=text, game=Game.MAGIC
            )
        if cost is None or deck or file or text:
            raise UserError("Give either a deck, or a cost such as 1CC with any size and lands.")
        if draw or not mulligans:
            raise UserError(
                "Draw and mulligans go with a deck. A cost follows Karsten's own rules."
            )
        if is_name(cost):
            catalogs = chat.catalogs(Game.MAGIC)
            name, needed = await chat.run_briefly(jobs.card_sources, cost, size, lands, catalogs)
        else:
            name, needed = "", await chat.run(cost_sources, *check_cost(cost, size, lands))
        reply = Reply(embed=told_embed(tell_cost(needed, name)), uses_cards=bool(name))
        await send_then_chart(chat, reply, chart, needed)

    @app_commands.command(name="lands", description="Build the lands for a list of Magic spells")
    @app_commands.describe(
        format="Told from the list if you leave it out",
        rares="For Arena: the most rare and mythic wildcards to spend",
        usd="For paper: the most dollars to spend",
        owned="Use your saved collection: only its lands, or with a cap, those for free",
        count="How many lands. If you leave it out, they fill the deck",
        **_LIST_OPTIONS,
    )
    @app_commands.rename(text="list")
    @app_commands.choices(
        format=[app_commands.Choice(name=each.label, value=key) for key, each in FORMATS.items()]
    )
    @app_commands.autocomplete(deck=deck_names)
    @guarded
    async def build(
        self,
        interaction: Interaction,
        deck: str | None = None,
        file: discord.Attachment | None = None,
        text: str | None = None,
        format: str = "",
        rares: app_commands.Range[int, 0, 1000] | None = None,
        usd: app_commands.Range[float, 0, 1_000_000] | None = None,
        owned: bool = False,
        count: app_commands.Range[int, 1, MOST_LANDS] | None = None,
    ) -> None:
        chat = Chat.of(interaction)
        cards = (await chat.bot.store.accounts.load(chat.user.id)).owned if owned else None
        if owned and not cards:
            raise UserError(
                "You have no saved collection. Add one with /account set, and try again."
            )
        wishes = LandWishes(format, count, rares, usd, cards)
        await take_list(
            chat,
            lambda chat, given: send_lands(chat, given.deck, wishes),
            title="Your spells",
            deck=deck,
            file=file,
            text=text,
            game=Game.MAGIC,
        )
