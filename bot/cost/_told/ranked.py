"""A deck's line in a ranking."""

from bot.cost import wording
from bot.cost.jobs import Ranked


def cost_line(ranked: Ranked) -> str:
    quote = ranked.quote
    if quote is None:
        return ranked.problem
    today, baseline, paper = quote.today, quote.baseline, quote.paper
    if quote.paper_format or not (today and baseline):
        if paper.buy and not paper.dearest:
            return "No price known"
        partial = " (partial)" * bool(paper.unpriced_to_buy)
        return f"{wording.dollars(paper.to_buy)} on paper{partial}"
    parts = ["over " * bool(today.failed and today.price) + wording.boosters(today)]
    if today.price and today.boosters:
        parts.append(
            wording.dollars(today.price.usd) if today.price.gems else wording.price(today.price)
        )
    parts.append(f"baseline {wording.boosters(baseline).rpartition(' ')[0]}")
    return " · ".join(parts) + " (partial)" * quote.partial
