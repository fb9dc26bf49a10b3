"""/cost, /compare and /account, and lists that arrive in messages."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Deckwise
from bot.cost.prices import parse_budget
from bot.cost.quote import Options, parse_day
from cogs.common import (
    Chat,
    Given,
    Interaction,
    answer,
    deck_names,
    guarded,
    list_in,
    read,
    saved_deck,
    take_list,
)
from cogs.cost import accounts
from cogs.cost.accounts import Holdings
from cogs.cost.answers import Question, price
from cogs.cost.ranking import rank
from data.cards import Game
from data.errors import UserError

_WILDCARDS = "Wildcards in hand, like: 3 rare, 1 mythic"
_COLLECTION = "Your collection, exported from a tracker or a deck site"
_PRIVATE = "Answer only you, counting your remembered account"
_HOW = (
    "Send me a decklist as text or a file, mentioning me if we are in a server, "
    "and I'll say what it costs. `/help` shows what else I do."
)


class Cost(commands.Cog):
    account = app_commands.Group(name="account", description="What you have on Arena, kept private")

    def __init__(self, bot: Deckwise) -> None:
        self._bot = bot
        self._menu = app_commands.ContextMenu(name="Deck cost", callback=self.cost_of_message)

    async def cog_load(self) -> None:
        self._bot.tree.add_command(self._menu)

    async def cog_unload(self) -> None:
        self._bot.tree.remove_command(self._menu.name, type=self._menu.type)

    @app_commands.command(description="What a deck costs in Arena boosters and on paper")
    @app_commands.describe(
        deck="A saved deck. Give no list, and a form opens to paste one",
        file="An export from Arena or any deck site",
        text="A short list, or a ydke:// link",
        sideboard="Count the sideboard. Yes, if you leave it out",
        wildcards=_WILDCARDS,
        collection=_COLLECTION,
        have="A saved deck that you own, to price the step from it",
        budget="Your chance of finishing on, say: 60 packs, 9200 gems or $50",
        as_of="Ignore printings after this day, like 2021-04-23",
        private=_PRIVATE,
    )
    @app_commands.rename(text="list")
    @app_commands.autocomplete(deck=deck_names, have=deck_names)
    @guarded
    async def cost(
        self,
        interaction: Interaction,
        deck: str | None = None,
        file: discord.Attachment | None = None,
        text: str | None = None,
        sideboard: bool = True,
        wildcards: str | None = None,
        collection: discord.Attachment | None = None,
        have: str | None = None,
        budget: str | None = None,
        as_of: str | None = None,
        private: bool | None = None,
    ) -> None:
        personal = bool(wildcards or collection)
        chat = Chat.of(interaction, private=personal if private is None else private)
        options = Options(sideboard, parse_day(as_of) if as_of else None)
        spending = parse_budget(budget) if budget else None
        holdings = Holdings.typed(wildcards, collection)
        owned = await saved_deck(chat, have, Game.MAGIC) if have else None

        async def then(chat: Chat, given: Given) -> None:
            await price(chat, Question(given, options, owned, spending), holdings)

        await take_list(chat, then, title="What does it cost?", deck=deck, file=file, text=text)

    @app_commands.command(description="Rank the saved decks by cost, or price the step between two")
    @app_commands.describe(
        have="A saved deck that you own",
        want="The saved deck to get. Leave it out to rank them all",
        matching="Rank only decks with this in their name",
        private=_PRIVATE,
    )
    @app_commands.autocomplete(have=deck_names, want=deck_names)
    @guarded
    async def compare(
        self,
        interaction: Interaction,
        have: str | None = None,
        want: str | None = None,
        matching: str | None = None,
        private: bool = False,
    ) -> None:
        chat = Chat.of(interaction, private=private)
        if want and matching:
            raise UserError("Name one deck to get, or rank those that match, but not both.")
        owned = await saved_deck(chat, have, Game.MAGIC) if have else None
        if want:
            await price(chat, Question(await saved_deck(chat, want), have=owned))
        else:
            await rank(chat, owned, matching or "")

    @account.command(name="set", description="Remember your wildcards and cards, privately")
    @app_commands.describe(
        wildcards=_WILDCARDS,
        collection=f"{_COLLECTION}. It replaces the cards remembered",
        deck="A saved deck that you own, to add to the cards remembered",
    )
    @app_commands.autocomplete(deck=deck_names)
    @guarded
    async def set_account(
        self,
        interaction: Interaction,
        wildcards: str | None = None,
        collection: discord.Attachment | None = None,
        deck: str | None = None,
    ) -> None:
        chat = Chat.of(interaction, private=True)
        if not (wildcards or collection or deck):
            await accounts.ask(chat, accounts.remember_and_show)
            return
        holdings = Holdings.typed(wildcards, collection)
        if deck:
            holdings = replace(holdings, deck=(await saved_deck(chat, deck, Game.MAGIC)).deck)
        await accounts.remember_and_show(chat, holdings)

    @account.command(name="show", description="See what is remembered of your Arena account")
    @guarded
    async def show_account(self, interaction: Interaction) -> None:
        await accounts.show(Chat.of(interaction, private=True))

    @account.command(name="clear", description="Forget your wildcards and cards")
    @app_commands.describe(only="Both, if you leave it out")
    @guarded
    async def clear_account(
        self, interaction: Interaction, only: Literal["wildcards", "cards"] | None = None
    ) -> None:
        await accounts.clear(Chat.of(interaction, private=True), only)

    @guarded
    async def cost_of_message(self, interaction: Interaction, message: discord.Message) -> None:
        if not (source := list_in(message)):
            raise UserError("That message has no list. Pick one with a decklist as text or a file.")
        await _price_list(Chat.of(interaction), source)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        # A reply to the bot pings it too, so look for a mention that was typed.
        me = self._bot.user
        called = message.guild is None or (me is not None and me.id in message.raw_mentions)
        if not called or message.author.bot or message.is_system():
            return
        chat, source = Chat(self._bot, message), list_in(message)
        await answer(chat, lambda: _price_list(chat, source) if source else chat.send(_HOW))


async def _price_list(chat: Chat, source: str | discord.Attachment) -> None:
    await price(chat, Question(Given(await read(chat, source))))
