"""The chance of having finished a deck after so many boosters."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.charts import style
from bot.charts.chart import Chart
from bot.cost import wording
from bot.cost.cache import Cache
from bot.cost.quote import Estimate, Quote

_charts: Cache[Chart] = Cache(16)


def finish_chart(quote: Quote, affordable: int | None = None) -> Chart | None:
    """None if there is no curve to draw: nothing to open, or no trial that finished."""
    today, baseline = quote.today, quote.baseline
    if not (today and baseline and today.mean):
        return None
    return _charts.get((today, baseline, affordable), lambda: _draw(today, baseline, affordable))


def _draw(today: Estimate, baseline: Estimate, affordable: int | None) -> Chart:
    curves = [("Today", today, style.BLUE), ("Baseline", baseline, style.ORANGE)]
    curves = [curve for curve in curves if curve[1].mean]
    first = min(sum(not done for done in estimate.finished) for _, estimate, _ in curves)
    last = max(len(estimate.finished) for _, estimate, _ in curves)
    if affordable is not None and affordable <= 2 * last:  # further off, it would crush the curves
        first, last = min(first, affordable), max(last, affordable)
    margin = max((last - first) // 12, 2)
    boosters = range(max(first - margin, 0), min(last + margin, today.most_boosters) + 1)

    # Fixed margins, since working them out would take as long as the drawing.
    with style.figure(2.7, layout=None) as figure:
        axes = figure.add_axes((0.125, 0.2, 0.825, 0.66))
        for layer, (label, estimate, color) in enumerate(curves):
            chances = [estimate.chance_within(n) for n in boosters]
            axes.plot(boosters, chances, color=color, label=label, zorder=3 - layer / 2)
        if affordable is not None and affordable in boosters:
            _mark(axes, affordable, today.chance_within(affordable))
        axes.set(xlim=(boosters[0], boosters[-1]), ylim=(-0.02, 1.04), yticks=(0, 0.5, 1))
        axes.xaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.set_xlabel("Boosters opened")
        axes.set_title("Chance of having the deck", y=1.02)
        style.percent_axis(axes)
        rises = today.chance_within(boosters[-1]) > 0.5
        axes.legend(
            loc="lower right" if rises else "upper left",
            handlelength=1,
            borderaxespad=0.1,
            labelspacing=0.2,
        )
        alt = " ".join(
            "{}: 10% by {}, half by {} and 90% by {}.".format(label, *wording.luck(estimate))
            for label, estimate, _ in curves
        )
        return style.finish(figure, f"The chance of having the deck, by boosters opened. {alt}")


def _mark(axes: Axes, boosters: int, chance: float) -> None:
    axes.vlines(boosters, 0, chance, color=style.MUTED, linewidth=1.2, linestyles="dashed")
    axes.plot(boosters, chance, "o", color=style.INK, label="Your budget", zorder=4)
