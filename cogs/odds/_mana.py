"""/mana."""

from dataclasses import replace

import discord
from discord import app_commands
from discord.ext import commands

from bot._mana import colours_told as wording
from bot.odds.charting import chart
from bot.odds.mana import CostSources, ManaBase, check_cost, check_deck, cost_sources, mana_base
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
    take_list,
)
from cogs.common._told import lines_button, send_then_chart, told_embed
from cogs.decks.saving import add_save_button
from data.cards import Game
from data.errors import UserError

_LIST_OPTIONS = {"deck": "A saved deck", "file": "A decklist file", "text": "A pasted decklist"}


class Mana(commands.Cog):
    @app_commands.command(description="Whether a Magic deck has its colours on curve")
    @app_commands.describe(
        cost="In place of a deck: a cost such as 1CC or 1WU, for the sources that it needs",
        size="With a cost: cards in the library. 60 if you leave it out; 99 for Commander",
        lands="With a cost: lands in the deck. 25 in 60 if you leave it out",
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
    ) -> None:
        async def of_deck(chat: Chat, given: Given) -> None:
            check_deck(given.deck)
            base = await chat.run(mana_base, given.deck)
            reply = mana_reply(base, add_save_button(View(), given))
            assert reply.embed
            add_reading_notes(reply.embed, given.deck)
            await (send_then_chart(chat, reply, chart, base) if base.colours else chat.send(reply))

        chat = Chat.of(interaction)
        if (cost, size, lands) == (None, None, None):
            await take_list(
                chat, of_deck, title="Your deck", deck=deck, file=file, text=text, game=Game.MAGIC
            )
        elif cost is None or deck or file or text:
            raise UserError("Give either a deck, or a cost such as 1CC with any size and lands.")
        else:
            needed = await chat.run(cost_sources, *check_cost(cost, size, lands))
            await send_then_chart(chat, cost_reply(needed), chart, needed)


def cost_reply(result: CostSources) -> Reply:
    return Reply(embed=told_embed(wording.tell_cost(result)), uses_cards=False)


def mana_reply(result: ManaBase, view: View) -> Reply:
    told = wording.tell_mana(result)
    shown = told_embed(replace(told, table=None))
    rows = told.table.rows if told.table else ()
    spells = [f"**{chance}** {escape(name)} · {cost}" for name, cost, chance, _ in rows]
    if spells:
        worst = "\n".join(spells[:5])
        shown.add_field(name="Colours on curve, worst first", value=worst, inline=False)
    if spells[5:]:
        aimed = [f"{line} · target {row[-1]}" for line, row in zip(spells, rows, strict=True)]
        lines_button(view, "Every spell", aimed, "\n".join, told.assumptions)
    # Command Tower's five colours say little in a deck of two.
    used = set("C").union(*(colour.colours for colour in result.colours))
    lands = []
    for land in result.lands:
        always = "".join(c for c in land.colours if c in used)
        some = "".join(c for c in land.colours_at_best if c in used and c not in always)
        made = ", and ".join(filter(None, (always, some and f"{some} for some spells")))
        lands.append(f"{land.copies} {escape(land.name)}: {made or 'none of these colours'}")
    lines_button(view, "Lands", lands, "\n".join, wording.LAND_RULES)
    return Reply(embed=shown, view=view)
