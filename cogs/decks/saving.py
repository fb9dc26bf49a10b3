"""Saving a deck, by command or by the Save button on a reply about a pasted list."""

import discord

from bot.decks import summary
from cogs.common import Chat, Given, Modal, Reply, View, add_reading_notes, clip
from cogs.common.shelf import change_embed, undo_button
from data.cards import Game
from data.lists import Deck
from data.store import Change
from data.store.decks import deck_to_json
from data.store.shelf import LONGEST_NAME


async def save_deck(chat: Chat, name: str, deck: Deck) -> None:
    shelf = chat.bot.store.decks
    change = await shelf.save(chat.caller, name, deck_to_json(deck), summary(deck))
    shown = change_embed(change)
    await annotate(chat, change, shown)
    add_reading_notes(shown, deck)
    view = undo_button(shelf, change, annotate)
    await chat.send(Reply(embed=shown, view=view, uses_cards=deck.game is Game.MAGIC))


async def annotate(chat: Chat, change: Change, shown: discord.Embed) -> None:
    """Add what else a change of version means."""


def add_save_button(view: View, given: Given) -> View:
    """Offer to save a list that was pasted or attached. Whoever presses it owns the deck."""
    if given.saved:
        return view
    deck = given.deck

    async def ask_for_name(click: Chat) -> None:
        name: discord.ui.TextInput[Modal] = discord.ui.TextInput(
            custom_id="name",
            default=clip(deck.title, LONGEST_NAME) or None,
            max_length=LONGEST_NAME,
        )
        form = Modal("Save this deck", lambda chat: save_deck(chat, name.value, deck))
        form.ask("Name", name, "Using a saved deck's name makes a new version of it.")
        await click.show_modal(form)

    return view.button("Save", ask_for_name)
