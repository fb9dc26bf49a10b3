"""Odds as messages: the answer first, a table that fits a phone, and the rest behind buttons."""

from dataclasses import replace

from bot.odds import wording
from bot.odds.combo import ComboOdds
from bot.odds.decks import DeckOdds
from bot.odds.draws import Answer
from cogs.common import Chat, Reply, View, embed
from cogs.common._told import detail_button, grid, table_button, told_embed
from data.cards import Game

_FIRST_ROWS = 8
_COLUMNS = 4


def answer_reply(answer: Answer) -> Reply:
    view = None
    if answer.rows and answer.question.target is None:
        counts = answer.counts
        parts = [counts[at : at + _COLUMNS] for at in range(0, len(counts), _COLUMNS)]

        def every_count(click: Chat) -> Reply:
            tables = (wording.range_table(answer, part, wanted=False) for part in parts)
            shown = embed("Exactly so many", "\n".join(map(grid, tables)), "No mulligans.")
            return Reply(embed=shown, uses_cards=False)

        view = detail_button(View(), "Every count", every_count)
    return Reply(embed=told_embed(wording.tell_answer(answer)), view=view, uses_cards=False)


def deck_odds_reply(result: DeckOdds, view: View) -> Reply:
    magic = result.game is Game.MAGIC
    if magic:
        table_button(view, "By turn", wording.turns_table(result), "No mulligans.")
    return Reply(embed=told_embed(wording.tell_deck_odds(result)), view=view, uses_cards=magic)


def combo_reply(result: ComboOdds, view: View, *, uses_cards: bool) -> Reply:
    told = wording.tell_combo(result)
    if told.table and len(told.table.rows) > _FIRST_ROWS:
        table_button(view, "Every change", told.table, told.assumptions)
        told = replace(told, table=replace(told.table, rows=told.table.rows[:_FIRST_ROWS]))
    return Reply(embed=told_embed(told), view=view, uses_cards=uses_cards)
