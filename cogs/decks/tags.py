"""/deck tag and its relatives: groups, marks and saved conditions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.odds._tuning import tags as tagging
from bot.odds._tuning.tags import Retagging, ShownTag
from bot.odds.groups import draw_effect
from cogs.common import (
    Chat,
    Interaction,
    Modal,
    Reply,
    View,
    clip,
    deck_names,
    embed,
    escape,
    guarded,
    listing,
    open_deck,
    paged,
    saved_deck,
    suggesting,
)
from cogs.decks._offers import add_offers
from cogs.decks._testing import TestingCommands
from cogs.decks._working import read_names
from cogs.decks.conditions import condition_lines, conditions_naming
from data.errors import UserError
from data.lists import Board, Deck
from data.store import Saved
from data.store.shelf import LONGEST_NAME, clean_name
from data.tags import Tag

T = TypeVar("T")

_NAME = "A saved deck"
_PER_MENU, _MOST_MENUS = 25, 5
_PER_PAGE = 8


@dataclass(frozen=True, slots=True)
class _Editing:
    saved: Saved
    deck: Deck
    tags: Sequence[Tag]

    async def read(self, chat: Chat, job: Callable[..., T], name: str, *text: Any) -> T:
        typed = "".join([name, *filter(None, text)])
        return await read_names(chat, self.deck, typed, job, self.deck, self.tags, name, *text)


async def _deck_in_options(chat: Chat) -> Saved:
    assert isinstance(chat.source, discord.Interaction)
    name = str(chat.source.namespace.name or "")
    return (await chat.bot.store.decks.load(chat.caller.place, name)).saved


@suggesting
async def _tag_names(chat: Chat, typed: str) -> list[str]:
    tags = await chat.bot.store.tags.of(await _deck_in_options(chat))
    made = (tag for tag in tags if tag.cards or tag.effect or tag.searches)
    return [tag.name for tag in made if typed.casefold() in tag.name.casefold()]


@suggesting
async def _condition_names(chat: Chat, typed: str) -> list[str]:
    conditions = await chat.bot.store.tags.conditions(await _deck_in_options(chat))
    return [each.name for each in conditions if typed.casefold() in each.name.casefold()]


class TagCommands(TestingCommands):
    """Part of the /deck cog."""

    @app_commands.command(description="Name a group of a deck's cards, for /odds and /combo")
    @app_commands.describe(
        name=_NAME,
        tag="Such as starter, hand trap or brick",
        cards="Names to add, or parts of names, with commas between. Leave it out to pick them",
    )
    @app_commands.autocomplete(name=deck_names, tag=_tag_names)
    @guarded
    async def tag(
        self, interaction: Interaction, name: str, tag: str, cards: str | None = None
    ) -> None:
        chat, tag = Chat.of(interaction), clean_name(tag)
        editing = await _to_edit(chat, name)
        if cards is None:
            _check_pickable(editing.deck)
        change = await editing.read(chat, tagging.adding, tag, cards)
        change = replace(change, name=clean_name(change.name[:LONGEST_NAME]))
        await (
            chat.show_modal(_picker(editing, change))
            if cards is None
            else _retag(chat, editing, change)
        )

    @app_commands.command(description="Take a tag off some cards, or remove it")
    @app_commands.describe(name=_NAME, tag="The tag", cards="Leave it out to remove the whole tag")
    @app_commands.autocomplete(name=deck_names, tag=_tag_names)
    @guarded
    async def untag(
        self, interaction: Interaction, name: str, tag: str, cards: str | None = None
    ) -> None:
        chat = Chat.of(interaction)
        editing = await _to_edit(chat, name)
        await _retag(chat, editing, await editing.read(chat, tagging.removing, tag, cards))

    @app_commands.command(name="draw-spell", description="Mark a tag or a card as a draw spell")
    @app_commands.describe(
        name=_NAME,
        tag="A tag or a card. With neither number, its mark is removed",
        draws="It draws this many cards, as Pot of Desires draws 2",
        looks_at="It looks at this many and keeps one, as Ponder looks at 3",
    )
    @app_commands.autocomplete(name=deck_names, tag=_tag_names)
    @guarded
    async def draw_spell(
        self,
        interaction: Interaction,
        name: str,
        tag: str,
        draws: int | None = None,
        looks_at: int | None = None,
    ) -> None:
        chat = Chat.of(interaction)
        if draws is not None and looks_at is not None:
            raise UserError("Give either draws or looks_at, not both.")
        cards = looks_at if draws is None else draws
        effect = None if cards is None else draw_effect(cards, keeps_one=draws is None)
        editing = await _to_edit(chat, name)
        tag = (await editing.read(chat, tagging.to_mark, tag)).name
        await chat.bot.store.tags.edit(
            chat.caller, editing.saved, tag, lambda old: replace(old, effect=effect)
        )
        does = f"{effect}. `/combo` plays it when a hand fails" if effect else "is not a draw spell"
        await chat.send(f"In **{escape(editing.saved.name)}**, **{escape(tag)}** {does}.")

    @app_commands.command(description="Mark a card or a tag as one that searches the deck")
    @app_commands.describe(
        name=_NAME,
        tag="The card or tag that searches, such as rota",
        finds="Cards, tags or words like level 4 or lower warrior. Leave it out to remove the mark",
    )
    @app_commands.autocomplete(name=deck_names, tag=_tag_names)
    @guarded
    async def searcher(
        self, interaction: Interaction, name: str, tag: str, finds: str | None = None
    ) -> None:
        chat = Chat.of(interaction)
        editing = await _to_edit(chat, name)
        mark = await editing.read(chat, tagging.to_mark, tag, finds or "")
        await chat.bot.store.tags.edit(
            chat.caller, editing.saved, mark.name, lambda old: replace(old, searches=mark.searches)
        )
        targets = listing(map(escape, mark.searches), 800, " or ")
        does = f"searches {targets}. A hand that fails plays it" if targets else "is not a searcher"
        await chat.send(f"In **{escape(editing.saved.name)}**, **{escape(mark.name)}** {does}.")

    @app_commands.command(description="Show a deck's tags, marks and saved conditions")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def tags(self, interaction: Interaction, name: str) -> None:
        chat = Chat.of(interaction)
        loaded = await chat.bot.store.decks.load(chat.caller.place, name)
        saved, deck = loaded.saved, await open_deck(chat, loaded)
        made = await chat.bot.store.tags.of(saved)
        found = await read_names(chat, deck, "", tagging.overview, deck, made)
        conditions = await condition_lines(chat, loaded)

        def page(number: int) -> Reply:
            hint = "" if found.tags else "No tags yet. Add one with `/deck tag`."
            footer = f"Types work as tags too: {found.types}." if found.types else ""
            footer += f" {found.more:,} more tags are not shown." * bool(found.more)
            shown = embed(f"Tags of {escape(saved.name)}", hint, footer)
            for tag in found.tags[number * _PER_PAGE :][:_PER_PAGE]:
                shown.add_field(name=escape(tag.heading), value=_body(tag), inline=False)
            if conditions and not number:
                shown.add_field(name="Saved conditions", value=listing(conditions), inline=False)
            view = add_offers(View(), saved, found.offers) if found.offers else None
            return Reply(embed=shown, view=view, uses_cards=False)

        await chat.send(paged(chat, max(1, -(-len(found.tags) // _PER_PAGE)), page))

    @app_commands.command(name="drop-condition", description="Remove a condition saved with a deck")
    @app_commands.describe(name=_NAME, condition="The condition's name")
    @app_commands.autocomplete(name=deck_names, condition=_condition_names)
    @guarded
    async def drop_condition(self, interaction: Interaction, name: str, condition: str) -> None:
        chat = Chat.of(interaction)
        deck = (await chat.bot.store.decks.load(chat.caller.place, name)).saved
        await chat.bot.store.tags.drop_condition(chat.caller, deck, condition)
        await chat.send(f"Removed **{escape(clip(condition, 60))}** from **{escape(deck.name)}**.")


async def _to_edit(chat: Chat, name: str) -> _Editing:
    given = await saved_deck(chat, name)
    assert given.saved
    chat.bot.store.decks.check_can_change(chat.caller, given.saved)
    return _Editing(given.saved, given.deck, await chat.bot.store.tags.of(given.saved))


async def _retag(chat: Chat, editing: _Editing, change: Retagging) -> None:
    store, deck = chat.bot.store.tags, escape(editing.saved.name)
    now = await store.edit(chat.caller, editing.saved, change.name, change.apply)
    if not now.cards:
        using = listing(
            map(escape, await conditions_naming(chat, editing.saved, now.name)), 900, "; "
        )
        warning = f" Careful: these saved conditions still name it: {using}." if using else ""
        await chat.send(f"**{deck}** has no tag **{escape(now.name)}** now.{warning}")
        return
    tag = await replace(editing, tags=[now]).read(chat, tagging.shown_tag, now.name)
    footer = "Tags stay with the deck when you save a new version."
    shown = embed(f"{escape(tag.heading)} in {deck}", _body(tag), footer)
    await chat.send(Reply(embed=shown, uses_cards=False))


def _body(tag: ShownTag) -> str:
    marks = (clip(escape(mark), 150) for mark in tag.marks)
    return "\n".join([*marks, listing(map(escape, tag.cards), 450)]).strip()


def _check_pickable(deck: Deck) -> None:
    if len(deck.counts(Board.MAIN, Board.SIDE)) > _PER_MENU * _MOST_MENUS:
        raise UserError("This deck has too many cards to pick from. Name them in the cards option.")


def _picker(editing: _Editing, change: Retagging) -> Modal:
    cards, name = sorted(editing.deck.counts(Board.MAIN, Board.SIDE)), change.name
    chosen = change.apply(tagging.stored(name, editing.tags)).cards
    menus: list[discord.ui.Select[Modal]] = []

    async def done(chat: Chat) -> None:
        picked = [cards[int(value)] for menu in menus for value in menu.values]
        await _retag(chat, editing, replace(change, added=(*picked,), removed=(*cards,)))

    form = Modal(f"Tag: {name}", done)
    for start in range(0, len(cards), _PER_MENU):
        part = cards[start : start + _PER_MENU]
        options = [
            discord.SelectOption(label=clip(card, 100), value=str(at), default=card in chosen)
            for at, card in enumerate(part, start)
        ]
        menus.append(
            discord.ui.Select(
                custom_id=f"cards{len(menus) + 1}",
                options=options,
                min_values=0,
                max_values=len(options),
                required=False,
            )
        )
        span = f"{clip(part[0], 20)} to {clip(part[-1], 20)}"
        form.ask("Cards with this tag" if part == cards else span, menus[-1])
    return form
