"""The job that draws a price's chart."""

from pathlib import Path

from bot.cost import wording
from bot.cost.jobs import Charted
from bot.cost.prices import Budget, boosters_for
from bot.cost.quote import Quote
from data.arena import load_arena


def chart_quote(quote: Quote, home: Path, budget: Budget | None) -> Charted:
    from bot.charts.cost import finish_chart

    if not (budget and quote.today):
        return Charted(quote, finish_chart(quote))
    affordable = boosters_for(budget, load_arena(home))
    said = wording.budget(budget, affordable, quote.today)
    return Charted(quote, finish_chart(quote, affordable), said)
