"""/deck: the decks that a server keeps."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot._answers.decks import exported, legality_of
from bot.decks import curve, curve_chart
from cogs.common import (
    Chat,
    Given,
    Interaction,
    Reply,
    code_block,
    deck_names,
    escape,
    file_name,
    guarded,
    saved_deck,
    shelf,
    take_list,
)
from cogs.common._told import send_then_chart
from cogs.decks.render import deck_reply
from cogs.decks.saving import _with_update, annotate, save_deck
from cogs.decks.tags import TagCommands
from data.cards import Game
from data.lists import Format, formats_for

_FORMATS = [
    app_commands.Choice(name=format.label, value=format.value)
    for format in (
        *formats_for(Game.MAGIC),
        Format.COCKATRICE,
        Format.FORGE,
        *formats_for(Game.YUGIOH),
    )
]
_NAME = "A saved deck"
_NAMED = (Format.COCKATRICE, Format.FORGE)  # these programs list a deck by the name in its file
_INLINE = 1750  # an export this short is shown as well, since a phone cannot open a file


class Decks(TagCommands, commands.GroupCog, group_name="deck", group_description="Saved decks"):
    @app_commands.command(description="Save a deck, or a new version of one")
    @app_commands.describe(
        name="What to call it",
        file="An export from any deck site. Leave it out to paste instead",
        text="A short list, a link to a deck site, or a ydke:// link",
    )
    @app_commands.rename(text="list")
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def save(
        self,
        interaction: Interaction,
        name: str,
        file: discord.Attachment | None = None,
        text: str | None = None,
    ) -> None:
        async def save(chat: Chat, given: Given) -> None:
            await save_deck(chat, name, given.deck)

        chat = Chat.of(interaction)
        await chat.bot.store.decks.check_can_save(chat.caller, name)
        await take_list(chat, save, title="Save a deck", file=file, text=text)

    @app_commands.command(description="Show a deck by card type")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def show(self, interaction: Interaction, name: str) -> None:
        chat = Chat.of(interaction)
        given = await saved_deck(chat, name)
        assert given.saved
        legality = await chat.bot.look_up(legality_of, given.deck, chat.catalogs())
        reply = deck_reply(given.saved, given.deck, legality)
        reply = _with_update(chat, reply, given.saved, given.deck)
        if shape := curve(given.deck):
            await send_then_chart(chat, reply, curve_chart, shape)
        else:
            await chat.send(reply)

    @app_commands.command(name="list", description="List the decks saved here")
    @guarded
    async def list_decks(self, interaction: Interaction) -> None:
        chat = Chat.of(interaction)
        await shelf.show_list(chat, chat.bot.store.decks, "Add one with `/deck save`.")

    @app_commands.command(
        description="Export a deck for Arena, MTGO, Cockatrice, Forge or Yu-Gi-Oh!"
    )
    @app_commands.describe(name=_NAME, format="Arena or .ydk, if you leave it out")
    @app_commands.autocomplete(name=deck_names)
    @app_commands.choices(format=_FORMATS)
    @guarded
    async def export(self, interaction: Interaction, name: str, format: str | None = None) -> None:
        chat = Chat.of(interaction)
        given = await saved_deck(chat, name)
        assert given.saved
        game = given.deck.game
        chosen = Format(format) if format else formats_for(game)[0]
        deck = replace(given.deck, title=given.saved.name) if chosen in _NAMED else given.deck
        text, notes = await chat.run_briefly(exported, deck, chosen, chat.catalogs(game))
        heading = f"**{escape(given.saved.name)}** as {chosen.label}"
        content = "\n".join([heading, *map(escape, notes)])
        if len(content) + len(text) <= _INLINE and chosen.extension == "txt":
            # A ydke link must be copied exactly, and holds nothing that a user wrote.
            block = (
                f"```\n{text.strip()}\n```" if chosen is Format.YDKE else code_block(text.strip())
            )
            content += f"\n{block}"
        files = [(file_name(given.saved.name, chosen.extension), text)]
        await chat.send(Reply(content, files=files, uses_cards=game is Game.MAGIC))

    @app_commands.command(description="List a deck's versions")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def history(self, interaction: Interaction, name: str) -> None:
        chat = Chat.of(interaction)
        await shelf.show_history(chat, chat.bot.store.decks, name)

    @app_commands.command(description="Go back to an earlier version of a deck")
    @app_commands.describe(name=_NAME, version="The one before, if you leave it out")
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def undo(
        self, interaction: Interaction, name: str, version: app_commands.Range[int, 1] | None = None
    ) -> None:
        chat = Chat.of(interaction)
        await shelf.undo(chat, chat.bot.store.decks, name, version, annotate)

    @app_commands.command(description="Rename a deck")
    @app_commands.describe(name=_NAME, new_name="What to call it")
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def rename(self, interaction: Interaction, name: str, new_name: str) -> None:
        chat = Chat.of(interaction)
        await shelf.rename(chat, chat.bot.store.decks, name, new_name)

    @app_commands.command(description="Delete a deck, after asking")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def delete(self, interaction: Interaction, name: str) -> None:
        chat = Chat.of(interaction)
        await shelf.ask_to_delete(chat, chat.bot.store.decks, name)
