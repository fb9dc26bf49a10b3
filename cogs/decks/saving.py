"""Saving a deck, by command or by the Save button on a reply about a pasted list."""

import discord

from bot.decks import summary
from cogs.common import Chat, Given, Reply, View, add_reading_notes
from cogs.common.packed import Packed
from cogs.common.shelf import ask_for_name, change_embed, changes_file, undo_button
from cogs.decks.conditions import add_moved_odds
from data.cards import Game
from data.lists import Deck
from data.store import Change
from data.store.decks import MOST_LINES, deck_to_json


async def save_deck(chat: Chat, name: str, deck: Deck) -> None:
    shelf = chat.bot.store.decks
    change = await shelf.save(chat.caller, name, deck_to_json(deck), summary(deck))
    shown = change_embed(change)
    await annotate(chat, change, shown)
    add_reading_notes(shown, deck)
    view = undo_button(shelf, change, annotate)
    magic = deck.game is Game.MAGIC
    await chat.send(Reply(embed=shown, files=changes_file(change), view=view, uses_cards=magic))


async def annotate(chat: Chat, change: Change, shown: discord.Embed) -> None:
    """Add what else a change of version means."""
    await add_moved_odds(chat, change, shown)


def add_save_button(view: View, given: Given) -> View:
    """Offer to save a list that was pasted or attached. Whoever presses it owns the deck."""
    if given.saved or len(given.deck.entries) > MOST_LINES:
        return view
    deck, title = Packed(given.deck), given.deck.title

    async def save(chat: Chat, name: str) -> None:
        await save_deck(chat, name, deck.open())

    return view.button(
        "Save", lambda click: ask_for_name(click, click.bot.store.decks, save, title)
    )
