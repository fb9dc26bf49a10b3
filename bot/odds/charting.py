"""Chart an answer, for scripts. The job itself is in `bot._answers.odds`."""

from importlib import import_module

from bot.charts.chart import Chart
from bot.odds.decks import DeckOdds
from bot.odds.draws import Answer
from bot.odds.mana import CostSources, ManaBase

Charted = Answer | DeckOdds | CostSources | ManaBase


def chart(result: Charted) -> Chart:
    # By name, since an engine does not import the charts that import it.
    drawn: Chart = import_module("bot._answers.odds").chart(result)
    return drawn
