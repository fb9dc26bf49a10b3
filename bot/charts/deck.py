"""A deck's mana curve."""

from collections.abc import Sequence

from bot.charts.chart import Chart
from bot.charts.style import BLUE, ORANGE, figure, finish


def draw_curve(creatures: Sequence[int], others: Sequence[int], average: float) -> Chart:
    labels = [*map(str, range(len(creatures) - 1)), f"{len(creatures) - 1}+"]
    totals = [a + b for a, b in zip(creatures, others, strict=True)]
    with figure(2.6) as drawing:
        axes = drawing.subplots()
        axes.bar(labels, creatures, color=BLUE, label="Creatures")
        top = axes.bar(labels, others, bottom=creatures, color=ORANGE, label="Other spells")
        axes.bar_label(top, [str(total or "") for total in totals], padding=2)
        axes.set(title=f"Mana curve: average {average:.1f}", yticks=[], ylim=(0, max(totals) * 1.2))
        drawing.legend(loc="outside lower center", ncols=2)
        counts = ", ".join(f"{n} at {cost}" for cost, n in zip(labels, totals, strict=True) if n)
        return finish(drawing, f"Bar chart of spells by mana value: {counts}.")
