"""/deck tag and its relatives: groups, draw-spell marks and saved conditions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import discord
from discord import app_commands
from discord.ext import commands

from bot.odds.decks import deck_pool
from bot.odds.groups import Pool, draw_effect
from bot.odds.tagging import check_tag_name, known_tag, named_cards, one_group, taggable
from cogs.common import (
    Chat,
    Interaction,
    Modal,
    Reply,
    clip,
    deck_names,
    embed,
    escape,
    guarded,
    listing,
    open_deck,
    paged,
    plural,
    saved_deck,
    suggesting,
)
from cogs.decks.conditions import condition_lines
from data.cards import name_key
from data.errors import UserError
from data.lists import Board, Deck
from data.store import Saved
from data.store.shelf import LONGEST_NAME, clean_name
from data.tags import Tag

_NAME = "A saved deck"
_PER_MENU, _MOST_MENUS = 25, 5
_PER_PAGE = 8


@dataclass(frozen=True, slots=True)
class _Editing:
    saved: Saved
    deck: Deck
    tags: Sequence[Tag]
    pool: Pool  # with the side deck

    def tag(self, name: str) -> Tag | None:
        return next((tag for tag in self.tags if name_key(tag.name) == name_key(name)), None)


async def _deck_in_options(chat: Chat) -> Saved:
    assert isinstance(chat.source, discord.Interaction)
    name = str(chat.source.namespace.name or "")
    return (await chat.bot.store.decks.load(chat.caller.place, name)).saved


@suggesting
async def _tag_names(chat: Chat, typed: str) -> list[str]:
    tags = await chat.bot.store.tags.of(await _deck_in_options(chat))
    return [tag.name for tag in tags if typed.casefold() in tag.name.casefold()]


@suggesting
async def _condition_names(chat: Chat, typed: str) -> list[str]:
    conditions = await chat.bot.store.tags.conditions(await _deck_in_options(chat))
    return [each.name for each in conditions if typed.casefold() in each.name.casefold()]


class TagCommands(commands.Cog):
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
        tag = clean_name(known_tag(tag, editing.deck, editing.tags)[:LONGEST_NAME])
        check_tag_name(tag, editing.pool)
        if cards is None:
            await chat.show_modal(_picker(editing, tag))
        else:
            await _retag(
                chat, editing, tag, await chat.bot.look_up(named_cards, cards, editing.pool)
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
        if not (known := editing.tag(known_tag(tag, editing.deck, editing.tags))):
            raise UserError(
                f"“{editing.saved.name}” has no tag “{tag[:60]}” made with /deck tag. "
                "A tag that came with the list goes when you save the list without it."
            )
        gone = known.cards
        if cards is not None:
            gone = await chat.bot.look_up(named_cards, cards, editing.pool)
        await _retag(chat, editing, known.name, (), gone)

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
        tag = (editing.tag(tag) or one_group(tag, editing.pool)).name
        await chat.bot.store.tags.edit(
            chat.caller, editing.saved, tag, lambda old: replace(old, effect=effect)
        )
        does = f"{effect}. `/combo` plays it when a hand fails" if effect else "is not a draw spell"
        await chat.send(f"In **{escape(editing.saved.name)}**, **{escape(tag)}** {does}.")

    @app_commands.command(description="Show a deck's tags, draw spells and saved conditions")
    @app_commands.describe(name=_NAME)
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def tags(self, interaction: Interaction, name: str) -> None:
        chat = Chat.of(interaction)
        store = chat.bot.store
        loaded = await store.decks.load(chat.caller.place, name)
        deck, made = await open_deck(chat, loaded), await store.tags.of(loaded.saved)
        pool = await chat.bot.look_up(deck_pool, deck, made)
        exported = (tag for entry in deck.board(Board.MAIN) for tag in entry.tags)
        names = {name_key(tag): tag for tag in (*(tag.name for tag in made), *exported)}
        fields = [_describe(pool, tag) for tag in names.values()]
        conditions = await condition_lines(chat, loaded)
        types = ", ".join(
            f"{pool.copies(group)} {group.name}"
            for key, group in pool.groups.items()
            if group.piles and not group.is_card and key not in names
        )
        count = max(1, -(-len(fields) // _PER_PAGE))

        def page(number: int) -> Reply:
            hint = "" if fields else "No tags yet. Add one with `/deck tag`."
            footer = f"Types work as tags too: {types}." if types else ""
            shown = embed(f"Tags of {escape(loaded.saved.name)}", hint, footer)
            for heading, text in fields[number * _PER_PAGE :][:_PER_PAGE]:
                shown.add_field(name=heading, value=text, inline=False)
            if conditions and not number:
                shown.add_field(name="Saved conditions", value=listing(conditions), inline=False)
            return Reply(embed=shown, uses_cards=False)

        await chat.send(paged(chat, count, page))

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
    made = await chat.bot.store.tags.of(given.saved)
    return _Editing(
        given.saved, given.deck, made, await chat.bot.look_up(taggable, given.deck, made)
    )


async def _retag(
    chat: Chat, editing: _Editing, name: str, added: Sequence[str], removed: Sequence[str] = ()
) -> None:
    def change(old: Tag) -> Tag:
        cards = [card for card in old.cards if card not in removed]
        kept = tuple(dict.fromkeys([*cards, *added]))
        return Tag(old.name, kept, old.effect if kept else None)

    now = await chat.bot.store.tags.edit(chat.caller, editing.saved, name, change)
    deck = escape(editing.saved.name)
    if not now.cards:
        await chat.send(f"**{deck}** has no tag **{escape(now.name)}** now.")
        return
    pool = await chat.bot.look_up(deck_pool, editing.deck, [now])
    heading, text = _describe(pool, now.name)
    footer = "Tags stay with the deck when you save a new version."
    await chat.send(Reply(embed=embed(f"{heading} in {deck}", text, footer), uses_cards=False))


def _describe(pool: Pool, name: str) -> tuple[str, str]:
    group = pool.groups.get(name_key(name))
    if not (group and group.piles):
        return f"{escape(name)}: no cards", "None of its cards is in the main deck."
    cards = (f"{pile.copies} {escape(pile.card)}" for pile in pool.members(group.piles))
    mark = f"Draw spell: {group.effect}.\n" if group.effect else ""
    text = mark if mark and group.is_card else mark + listing(cards, 450)
    return f"{escape(group.name)}: {plural(pool.copies(group), 'card')}", text.strip()


def _picker(editing: _Editing, name: str) -> Modal:
    cards = sorted(pile.card for pile in editing.pool.piles)
    if len(cards) > _PER_MENU * _MOST_MENUS:
        raise UserError("This deck has too many cards to pick from. Name them in the cards option.")
    chosen = (editing.tag(name) or Tag(name)).cards
    menus: list[discord.ui.Select[Modal]] = []

    async def done(chat: Chat) -> None:
        picked = [cards[int(value)] for menu in menus for value in menu.values]
        await _retag(chat, editing, name, picked, removed=cards)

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
