"""Odds as messages: the answer first, a table that fits a phone, and the rest behind buttons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import discord

from bot.odds import wording
from bot.odds.combo import ComboOdds
from bot.odds.decks import DeckOdds
from bot.odds.draws import Answer
from bot.odds.mana import CostSources, ManaBase
from bot.odds.wording import Table, Told
from cogs.common import Chat, Reply, View, clip, code_block, embed, escape, listing, paged
from data.cards import Game

T = TypeVar("T")

_WIDTH = 30  # characters of a code block that a phone shows on one line
_FIRST_ROWS = 8
_PAGE_ROWS = 20
_COLUMNS = 4


def answer_reply(answer: Answer) -> Reply:
    view = None
    if answer.rows and answer.question.target is None:
        counts = answer.counts
        parts = [counts[at : at + _COLUMNS] for at in range(0, len(counts), _COLUMNS)]

        def every_count(click: Chat) -> Reply:
            tables = (wording.range_table(answer, part, wanted=False) for part in parts)
            shown = embed("Exactly so many", "\n".join(map(_grid, tables)), "No mulligans.")
            return Reply(embed=shown, uses_cards=False)

        view = _detail(View(), "Every count", every_count)
    return Reply(embed=_embed(wording.tell_answer(answer)), view=view, uses_cards=False)


def deck_odds_reply(result: DeckOdds, view: View) -> Reply:
    magic = result.game is Game.MAGIC
    if magic:
        _table_button(view, "By turn", wording.turns_table(result), "No mulligans.")
    return Reply(embed=_embed(wording.tell_deck_odds(result)), view=view, uses_cards=magic)


def combo_reply(result: ComboOdds, view: View, *, uses_cards: bool) -> Reply:
    told = wording.tell_combo(result)
    if told.table and len(told.table.rows) > _FIRST_ROWS:
        _table_button(view, "Every change", told.table, told.assumptions)
        told = replace(told, table=replace(told.table, rows=told.table.rows[:_FIRST_ROWS]))
    return Reply(embed=_embed(told), view=view, uses_cards=uses_cards)


def cost_reply(result: CostSources) -> Reply:
    return Reply(embed=_embed(wording.tell_cost(result)), uses_cards=False)


def mana_reply(result: ManaBase, view: View) -> Reply:
    told = wording.tell_mana(result)
    shown = _embed(replace(told, table=None))
    rows = told.table.rows if told.table else ()
    spells = [f"**{chance}** {escape(name)} · {cost}" for name, cost, chance, _ in rows]
    if spells:
        worst = "\n".join(spells[:5])
        shown.add_field(name="Colours on curve, worst first", value=worst, inline=False)
    if spells[5:]:
        aimed = [f"{line} · target {row[-1]}" for line, row in zip(spells, rows, strict=True)]
        _lines_button(view, "Every spell", aimed, "\n".join, told.assumptions)
    # Command Tower's five colours say little in a deck of two.
    used = set("C").union(*(colour.colours for colour in result.colours))
    lands = []
    for land in result.lands:
        always = "".join(c for c in land.colours if c in used)
        some = "".join(c for c in land.colours_at_best if c in used and c not in always)
        made = ", and ".join(filter(None, (always, some and f"{some} for some spells")))
        lands.append(f"{land.copies} {escape(land.name)}: {made or 'none of these colours'}")
    _lines_button(view, "Lands", lands, "\n".join, wording.LAND_RULES)
    return Reply(embed=shown, view=view)


def _embed(told: Told) -> discord.Embed:
    texts = [
        listing((clip(escape(line), 400) for line in lines), 900)
        for lines in (told.lines, *(lines for _, lines in told.sections))
    ]
    if told.table:
        texts[-1] += f"\n{_grid(told.table)}"
    shown = embed(escape(told.headline), texts[0], told.assumptions)
    for (heading, _), text in zip(told.sections, texts[1:], strict=True):
        shown.add_field(name=heading, value=text, inline=False)
    return shown


def _grid(table: Table) -> str:
    """Figures set right. A first column of names is set left, and wraps onto a line of its own."""
    rows = [table.headings, *table.rows]
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    gap = 2 if first + sum(others) + 2 * len(others) <= _WIDTH else 1
    named = not all(row[0].isdecimal() for row in table.rows)
    room = min(first, _WIDTH - sum(others) - gap * len(others)) if named else first
    lines = []
    for name, *cells in rows:
        if len(name) > room:
            lines.append(clip(name, _WIDTH))
            name = ""
        figures = (cell.rjust(width + gap) for cell, width in zip(cells, others, strict=True))
        lines.append((name.ljust(room) if named else name.rjust(room)) + "".join(figures))
    return code_block("\n".join(lines))


def _detail(view: View, label: str, make: Callable[[Chat], Reply]) -> View:
    async def show(click: Chat) -> None:
        click.private = True
        await click.send(make(click))

    return view.button(label, show)


def _table_button(view: View, label: str, table: Table, footer: str) -> None:
    _lines_button(
        view, label, table.rows, lambda rows: _grid(Table(table.headings, (*rows,))), footer
    )


def _lines_button(
    view: View, label: str, rows: Sequence[T], show: Callable[[Sequence[T]], str], footer: str
) -> None:
    def page(number: int) -> Reply:
        text = show(rows[number * _PAGE_ROWS :][:_PAGE_ROWS])
        return Reply(embed=embed(label, text, footer), uses_cards=False)

    _detail(view, label, lambda click: paged(click, -(-len(rows) // _PAGE_ROWS), page))
