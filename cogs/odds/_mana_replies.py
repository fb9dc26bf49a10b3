"""A deck's mana as messages: the verdict first, and the rest behind buttons."""

import discord

from bot._answers import mana as jobs
from bot._mana import told
from bot._mana.colours_told import LAND_RULES, tell_mana
from bot._mana.mending.told import tell_advice, tell_built
from bot._mana.mending.wishes import LandWishes
from bot._mana.results import ManaReport
from cogs.common import Chat, Given, Reply, View, add_reading_notes, embed, escape
from cogs.common._told import detail_button, lines_button, told_embed
from cogs.common.packed import Packed
from cogs.decks.saving import add_save_button
from data.cards import Game
from data.lists import Deck


def report_reply(report: ManaReport, given: Given) -> Reply:
    summary = told.tell_report(report)
    shown = told_embed(summary)
    add_reading_notes(shown, given.deck)
    deck, opening, view = Packed(given.deck), report.opening, View()

    async def advise(click: Chat) -> None:
        catalogs = click.catalogs(Game.MAGIC)
        found = await click.run(
            jobs.advice, deck.open(), catalogs, opening.on_draw, opening.mulligans
        )
        await click.send(Reply(embed=told_embed(tell_advice(found))))

    if report.spells:
        view.button("Advice", advise, discord.ButtonStyle.primary)
        view.button("Build my lands", lambda click: send_lands(click, deck.open(), LandWishes()))
        spells = [escape(told.spell_line(each)) for each in report.spells]
        lines_button(view, "Every spell", spells, "\n".join, summary.assumptions)
    if report.colours.spells:
        colours = tell_mana(report.colours)
        rows = colours.table.rows if colours.table else ()
        heads = [
            colours.headline,
            *colours.lines,
            *(x for _, each in colours.sections for x in each),
        ]
        lines = [escape(line) for line in heads]
        lines += [
            f"**{chance}** {escape(name)} · {cost} · target {aim}"
            for name, cost, chance, aim in rows
        ]
        lines_button(view, "Colours", lines, "\n".join, colours.assumptions)
    lines_button(view, "Lands", [*map(escape, told.card_lines(report))], "\n".join, LAND_RULES)
    method = "\n\n".join(map(escape, told.method(report)))
    detail_button(view, "Method", lambda _: Reply(embed=embed("Method", method), uses_cards=False))
    return Reply(embed=shown, view=add_save_button(view, given))


async def send_lands(chat: Chat, deck: Deck, wishes: LandWishes) -> None:
    built = await chat.run(jobs.lands, deck, chat.catalogs(Game.MAGIC), wishes)
    shown = told_embed(tell_built(built))
    add_reading_notes(shown, deck)
    await chat.send(Reply(embed=shown, files=[("deck.txt", built.text)]))
