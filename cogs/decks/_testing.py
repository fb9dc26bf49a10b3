"""/deck hand, /deck side and /deck small-world: trying a deck out without changing it."""

from collections.abc import Sequence
from functools import partial
from random import randrange

from discord import app_commands
from discord.ext import commands

from bot.odds._tuning import bridging, dealing, siding
from cogs.common import (
    Chat,
    Given,
    Interaction,
    Reply,
    View,
    add_reading_notes,
    deck_names,
    escape,
    guarded,
    saved_deck,
    take_list,
)
from cogs.common._pictures import send_then_cards
from cogs.common._told import lines_button, told_embed
from cogs.common.packed import Packed
from cogs.decks.conditions import saved_condition
from data.cards import Game
from data.tags import SavedCondition, Tag

_NAME = "A saved deck"
_WANT = "A condition, such as starter and hand trap"
Wants = Sequence[SavedCondition | str]


class TestingCommands(commands.Cog):
    """Part of the /deck cog."""

    @app_commands.command(description="Deal a sample hand, and see which conditions it meets")
    @app_commands.describe(name=_NAME, want=f"{_WANT}. The saved ones, if you leave it out")
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def hand(self, interaction: Interaction, name: str, want: str | None = None) -> None:
        chat = Chat.of(interaction)
        given = await saved_deck(chat, name)
        await show_hand(chat, Packed((given, await wants_of(chat, given, want))))

    @app_commands.command(description="See what siding does to a deck's odds")
    @app_commands.describe(
        name=_NAME,
        coming="The cards that come in: 3 droll, 1 nibiru",
        going="The cards that go out",
        want=f"{_WANT}. The saved ones, if you leave it out",
    )
    @app_commands.rename(coming="in", going="out")
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def side(
        self, interaction: Interaction, name: str, coming: str, going: str, want: str | None = None
    ) -> None:
        chat = Chat.of(interaction)
        given = await saved_deck(chat, name)
        tags, wants = await tags_of(chat, given), await wants_of(chat, given, want)
        lists = (coming, going)
        sided = await chat.run_briefly(siding.side, given.deck, tags, lists, wants, chat.catalogs())
        await chat.send(Reply(embed=told_embed(siding.tell_sided(sided)), uses_cards=False))

    @app_commands.command(name="small-world", description="Find a deck's best Small World bridges")
    @app_commands.describe(
        name=f"{_NAME}. Leave it out to paste or attach one",
        want="What to search for, such as starter, to see the odds",
    )
    @app_commands.autocomplete(name=deck_names)
    @guarded
    async def small_world(
        self, interaction: Interaction, name: str | None = None, want: str | None = None
    ) -> None:
        show = partial(_show_bridges, want)
        await take_list(Chat.of(interaction), show, title="Your Yu-Gi-Oh! deck", deck=name)


async def _show_bridges(want: str | None, chat: Chat, given: Given) -> None:
    wanted = (await wants_of(chat, given, want))[0] if want else None
    found = await chat.run_briefly(bridging.bridge, given.deck, await tags_of(chat, given), wanted)
    view, shown = View(), told_embed(bridging.tell_bridged(found))
    if lines := [escape(bridging.bridge_line(each, bool(want))) for each in found.bridges[:40]]:
        lines_button(view, "Every bridge", lines, "\n\n".join, "Best first.")
    add_reading_notes(shown, given.deck)
    await chat.send(Reply(embed=shown, view=view, uses_cards=False))


async def tags_of(chat: Chat, given: Given) -> list[Tag]:
    return await chat.bot.store.tags.of(given.saved) if given.saved else []


async def wants_of(chat: Chat, given: Given, want: str | None) -> Wants:
    """The condition that was typed or named, or else all that are saved."""
    if not given.saved:
        return [want] if want else []
    if want:
        return [await saved_condition(chat, given.saved, want) or want]
    return await chat.bot.store.tags.conditions(given.saved)


async def show_hand(
    chat: Chat, packed: Packed[tuple[Given, Wants]], seed: int | None = None, more: int = 0
) -> None:
    given, wants = packed.open()
    shuffle = randrange(2**32) if seed is None else seed
    tags, player = await tags_of(chat, given), chat.user.id
    hand = await chat.run_briefly(dealing.deal, given.deck, tags, wants, shuffle, more)

    async def again(click: Chat, seed: int | None, more: int) -> None:
        click.replace = click.user.id == player
        click.private = not click.replace
        await show_hand(click, packed, seed, more)

    view = View().button("Deal again", lambda click: again(click, None, 0))
    view.button(
        "Draw a card", lambda click: again(click, shuffle, more + 1), disabled=not hand.can_draw
    )
    shown = told_embed(dealing.tell_hand(hand))
    reply = Reply(embed=shown, view=view, uses_cards=hand.game is Game.MAGIC)
    await send_then_cards(chat, reply, [name for name, _ in hand.cards], game=hand.game)
