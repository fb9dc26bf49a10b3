"""A playtest's chart."""

from collections.abc import Sequence

from bot.charts.chart import Chart
from bot.draft._decks import colour_words
from bot.draft._playtest import SELDOM, PairTrial


def pairs_chart(pairs: Sequence[PairTrial]) -> Chart:
    from bot.charts._plots import BarRow, Rows, draw
    from bot.charts.style import BLUE, ORANGE

    rows = []
    for pair in pairs:
        fails = pair.archetype and pair.together < SELDOM
        note = f"{pair.share:.0%}" + (", no plan built" if fails else "")
        label = f"{pair.colors} {pair.archetype}".strip()
        rows.append(BarRow(label, pair.share, note, ORANGE if fails else BLUE))
    shares = ", ".join(f"{colour_words(pair.colors)} {pair.share:.0%}" for pair in pairs)
    alt = f"Bar chart of each colour pair's share of the bots' decks: {shares}."
    return draw(alt, Rows("Share of the bots' two-colour decks", rows))
