"""Charts of draw odds and of mana."""

from collections.abc import Sequence
from fractions import Fraction

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from bot.charts.chart import Chart
from bot.charts.style import (
    BLUE,
    FAINT,
    INK,
    MANA,
    MUTED,
    ORANGE,
    figure,
    finish,
    percent_axis,
    short,
)
from bot.odds.decks import DeckOdds
from bot.odds.draws import Answer, Odds
from bot.odds.mana import CostSources, ManaBase, colour_name
from bot.odds.percent import percent

_LABELLED_BARS = 8
_MOST_BARS = 60


def draw_counts(odds: Odds) -> Chart:
    counts, want = odds.counts(_MOST_BARS), odds.draw.want
    chances = [odds.exactly(count) for count in counts]
    most = odds.draw.drawn if want.most is None else want.most
    with figure(2.5) as drawing:
        axes = drawing.subplots()
        colours = [BLUE if want.least <= count <= most else FAINT for count in counts]
        bars = axes.bar(counts, list(map(float, chances)), color=colours)
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
        if len(counts) <= _LABELLED_BARS:
            axes.bar_label(bars, list(map(percent, chances)), padding=2, fontsize=11)
            axes.set(xticks=counts, yticks=[])
        else:
            percent_axis(axes)
        title = f"Copies in {odds.draw.drawn:,} cards (blue: {want})"
        axes.set(title=title, ylim=(0, float(max(chances)) * 1.2))
        listed = ", ".join(f"{n}: {percent(odds.exactly(n))}" for n in odds.counts(_LABELLED_BARS))
        return finish(drawing, f"Bar chart of the chance of each number of copies. {listed}.")


def draw_range(answer: Answer) -> Chart:
    part, target = answer.question.varied, answer.question.target
    assert part
    values = [getattr(row.draw, part) for row in answer.rows]
    chances = [row.chance for row in answer.rows]
    with figure(2.7) as drawing:
        axes = drawing.subplots()
        _line(axes, values, chances, BLUE)
        if target:
            _aim(axes, target, getattr(answer.odds.draw, part), answer.odds.chance)
        axes.set(title=f"Chance of {answer.odds.draw.want}", xlabel=part.label.capitalize())
        alt = f"from {percent(chances[0])} at {values[0]} to {percent(chances[-1])} at {values[-1]}"
        return finish(drawing, f"Line chart of the chance by {part.label}: {alt}.")


def draw_turns(result: DeckOdds) -> Chart:
    turns, play, draw = zip(*result.by_turn, strict=True)
    with figure(3.0) as drawing:
        axes = drawing.subplots()
        _line(axes, turns, play, BLUE, "On the play")
        _line(axes, turns, draw, ORANGE, "On the draw")
        axes.set(title=f"{short(result.name, 22)}: {result.odds.draw.want}", xlabel="By turn")
        drawing.legend(loc="outside lower center", ncols=2)
        listed = "; ".join(f"{turn}: {percent(a)}, {percent(b)}" for turn, a, b in result.by_turn)
        return finish(drawing, f"Line chart by turn, on the play and on the draw. {listed}.")


def draw_sources(result: CostSources) -> Chart:
    sources = range(max(0, result.sources - 8), len(result.curve))
    with figure(2.7) as drawing:
        axes = drawing.subplots()
        _line(axes, sources, result.curve[sources[0] :], BLUE)
        _aim(axes, result.target, result.sources, result.curve[result.sources])
        colour = f"{colour_name(result.needs[0].colours)} " if result.together else ""
        axes.set(
            title=f"{short(result.cost.text)} on curve", xlabel=f"{colour}sources".capitalize()
        )
        return finish(
            drawing,
            f"Line chart of the chance by sources, which reaches its target at {result.sources}.",
        )


def draw_colours(result: ManaBase) -> Chart:
    colours = result.colours[:10][::-1]
    names = ["/".join(colour_name(c).capitalize() for c in each.colours) for each in colours]
    with figure(1.1 + 0.4 * len(colours)) as drawing:
        axes = drawing.subplots()
        have, need = [c.sources for c in colours], [c.needed for c in colours]
        axes.barh(names, need, 0.7, fill=False, edgecolor=ORANGE, hatch="///", linewidth=0)
        axes.barh(names, have, 0.7, color=[MANA.get(c.colours, MUTED) for c in colours])
        for row, colour in enumerate(colours):
            label = f"  {colour.sources}, need {colour.needed}"
            ink = ORANGE if colour.short else INK
            axes.text(max(colour.sources, colour.needed), row, label, va="center", color=ink)
        widest = max([1, *have, *need])
        axes.set(title="Sources of each colour", xticks=[], xlim=(0, widest * 1.5))
        axes.spines["bottom"].set_visible(False)
        listed = ", ".join(f"{colour_name(c.colours)} {c.sources} of {c.needed}" for c in colours)
        return finish(drawing, f"Bar chart of sources against those needed: {listed}.")


def _line(
    axes: Axes, values: Sequence[int], chances: Sequence[Fraction], colour: str, label: str = ""
) -> None:
    axes.plot(values, list(map(float, chances)), "o-", color=colour, label=label, markersize=5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    percent_axis(axes)
    # Whole percentages, and none beyond what a chance can be.
    axes.autoscale()
    low, high = axes.get_ylim()
    ticks = MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]).tick_values(
        low * 100 - 1, high * 100 + 1
    )
    axes.set_yticks([tick / 100 for tick in ticks if 0 <= tick <= 100])


def _aim(axes: Axes, target: Fraction, value: int, chance: Fraction) -> None:
    axes.axhline(float(target), color=ORANGE, linewidth=1.2, linestyle="--")
    axes.plot([value], [float(chance)], "o", color=ORANGE, markersize=10)
