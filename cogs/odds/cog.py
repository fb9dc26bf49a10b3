"""/odds and /combo."""

from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.odds import asking
from bot.odds.charting import chart
from bot.odds.combo import combo_odds
from bot.odds.decks import deck_odds
from bot.odds.draws import answer, is_quick
from bot.odds.question import NotNumbers, Question, parse_question
from cogs.common import (
    Chat,
    Given,
    Interaction,
    Reply,
    View,
    add_reading_notes,
    deck_names,
    guarded,
    report,
    take_list,
)
from cogs.common._told import send_then_chart
from cogs.decks.conditions import add_condition_button, saved_condition
from cogs.decks.saving import add_save_button
from cogs.odds import render
from data.cards import Game
from data.errors import UserError
from data.tags import Tag

_LIST_OPTIONS = {"deck": "A saved deck", "file": "A decklist file", "text": "A pasted decklist"}


class Odds(commands.Cog):
    @app_commands.command(description="The chance of drawing a card")
    @app_commands.describe(
        question="Deck, copies, drawn: 40 9 5, or 40 ? 5 90%. With a deck: a card, tag or type",
        **_LIST_OPTIONS,
    )
    @app_commands.rename(text="list")
    @app_commands.autocomplete(deck=deck_names)
    @guarded
    async def odds(
        self,
        interaction: Interaction,
        question: str,
        deck: str | None = None,
        file: discord.Attachment | None = None,
        text: str | None = None,
    ) -> None:
        async def of_deck(chat: Chat, given: Given) -> None:
            tags = await _tags(chat, given)
            result = await chat.bot.look_up(deck_odds, question, given.deck, tags)
            reply = render.deck_odds_reply(result, add_save_button(View(), given))
            await send_then_chart(chat, _with_notes(reply, given), chart, result)

        async def from_list(chat: Chat) -> None:
            await take_list(chat, of_deck, title="Your deck", deck=deck, file=file, text=text)

        chat = Chat.of(interaction)
        if deck or file or text:
            numbers = None
            with suppress(UserError):
                numbers = parse_question(question)
            await (_of_numbers(chat, numbers) if numbers else from_list(chat))
            return
        try:
            await _of_numbers(chat, parse_question(question))
        except NotNumbers as error:
            hint = UserError(f"{error.message}\nFor a card or a tag, add the deck option.")
            await report(chat, hint, View().button("Paste a deck", from_list))

    @app_commands.command(description="The chance that a hand works, and what to change")
    @app_commands.describe(
        want="starter and (extender or 2 trap) and no brick; or a saved condition's name",
        groups="In place of a deck: 12 starter, 8 extender, 3 starter/extender, 3 pot draws 2",
        size="With groups: cards in the deck. 40 if you leave it out",
        hand="Cards in the opening hand, if not the game's 5 or 7",
        shared="Let one card count for several terms",
        mulligan_to="The fewest cards you would keep, under the London rule",
        draw_spells="Set to False to leave marked draw spells unplayed",
        **_LIST_OPTIONS,
    )
    @app_commands.rename(text="list")
    @app_commands.autocomplete(deck=deck_names)
    @guarded
    async def combo(
        self,
        interaction: Interaction,
        want: str,
        groups: str | None = None,
        deck: str | None = None,
        size: int | None = None,
        hand: int | None = None,
        shared: bool | None = None,
        mulligan_to: int | None = None,
        draw_spells: bool | None = None,
        file: discord.Attachment | None = None,
        text: str | None = None,
    ) -> None:
        options = asking.Options(size, hand, shared, mulligan_to, draw_spells)

        async def of_deck(chat: Chat, given: Given) -> None:
            tags, view = await _tags(chat, given), add_save_button(View(), given)
            saved = given.saved and await saved_condition(chat, given.saved, want)
            asked = await chat.bot.look_up(asking.of_deck, saved or want, given.deck, tags, options)
            result = await chat.run_briefly(combo_odds, asked.condition, asked.pool, asked.deal)
            if given.saved:
                add_condition_button(view, given.saved, asked)
            reply = render.combo_reply(result, view, uses_cards=given.deck.game is Game.MAGIC)
            await chat.send(_with_notes(reply, given))

        chat = Chat.of(interaction)
        if groups is None and (size is None or deck or file or text):
            await take_list(chat, of_deck, title="Your deck", deck=deck, file=file, text=text)
        elif deck or file or text:
            raise UserError("Give either typed groups or a deck, not both.")
        else:
            asked = await chat.bot.look_up(asking.of_groups, want, groups or "", options)
            result = await chat.run_briefly(combo_odds, asked.condition, asked.pool, asked.deal)
            await chat.send(render.combo_reply(result, View(), uses_cards=False))


async def _of_numbers(chat: Chat, question: Question) -> None:
    result = answer(question) if is_quick(question) else await chat.run(answer, question)
    await send_then_chart(chat, render.answer_reply(result), chart, result)


async def _tags(chat: Chat, given: Given) -> list[Tag]:
    return await chat.bot.store.tags.of(given.saved) if given.saved else []


def _with_notes(reply: Reply, given: Given) -> Reply:
    assert reply.embed
    add_reading_notes(reply.embed, given.deck)
    return reply
