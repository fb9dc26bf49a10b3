"""A cube's shape against its template, and a map of its themes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from bot.charts.chart import Chart
from bot.charts.style import BLUE, FAINT, INK, MANA, MUTED, SERIES, figure, finish, short
from bot.cube.model import Analysis
from bot.cube.shape import TOP_OF_CURVE, Section, Shape

_SECTIONS = {
    **{Section(color): (color, shade) for color, shade in MANA.items()},
    Section.GOLD: ("Gold", "#e3b94d"),
    Section.COLORLESS: ("C", MUTED),
    Section.LANDS: ("Land", "#b08968"),
}
_KINDS = {
    "creature": "Crea",
    "instant": "Inst",
    "sorcery": "Sorc",
    "artifact": "Artf",
    "enchantment": "Ench",
    "planeswalker": "PW",
    "battle": "Batl",
    "land": "Land",
}
_ROW_HEIGHT = 1.3


def draw_shape(shape: Shape, wanted: Shape, template: str, rarity: bool = False) -> Chart:
    """Bars for the cube, and a line across each for the template at the same size."""
    scale = shape.size / max(wanted.size, 1)
    kinds = {k: label for k, label in _KINDS.items() if shape.types[k] or wanted.types[k]}
    costs = {n: f"{n}+" if n == TOP_OF_CURVE else str(n) for n in shape.curve}
    rows: list[tuple[str, Mapping[Any, str], Mapping[Any, int], Mapping[Any, int]]] = [
        ("Colour", {s: label for s, (label, _) in _SECTIONS.items()}, shape.colors, wanted.colors),
        ("Type", kinds, shape.types, wanted.types),
        ("Mana value", costs, shape.curve, wanted.curve),
    ]
    if rarity:
        labels = {each: each.capitalize() for each in shape.rarities}
        rows.append(("Rarity", labels, shape.rarities, wanted.rarities))
    # Laid out by hand: measuring four panels' text would double the time that this takes.
    height = _ROW_HEIGHT * len(rows) + 0.1
    with figure(height, layout=None) as drawing:
        drawing.subplots_adjust(0.03, 0.32 / height, 0.97, 1 - 0.34 / height, hspace=0.72)
        alt = []
        for axes, (title, names, ours, theirs) in zip(
            drawing.subplots(len(rows)), rows, strict=True
        ):
            counts, marks = [ours[k] for k in names], [theirs[k] * scale for k in names]
            shades = [shade for _, shade in _SECTIONS.values()] if title == "Colour" else [BLUE]
            _bars(axes, title, list(names.values()), counts, marks, shades)
            pairs = (f"{getattr(k, 'label', k)} {ours[k]} ({theirs[k] * scale:.0f})" for k in names)
            alt.append(f"{title}: {', '.join(pairs)}.")
        key = Line2D([], [], color=INK, linewidth=2, label=short(template, 26))
        drawing.legend(handles=[key], loc="upper right", fontsize=11, borderaxespad=0.2)
        return finish(drawing, f"Cards in the cube, and in brackets the template. {' '.join(alt)}")


def _bars(
    axes: Axes,
    title: str,
    labels: Sequence[str],
    counts: Sequence[int],
    marks: Sequence[float],
    shades: Sequence[str],
) -> None:
    places = range(len(labels))
    axes.bar(places, counts, 0.62, color=shades)
    axes.hlines(marks, [x - 0.44 for x in places], [x + 0.44 for x in places], INK, linewidth=2)
    top = max(1, *counts, *marks)
    for x, count, mark in zip(places, counts, marks, strict=True):
        # On its own bar, unless the template's line is in the way.
        foot = count if mark - count > top * 0.5 else max(count, mark)
        axes.text(x, foot + top * 0.12, str(count), ha="center", fontsize=11)
    axes.set_xticks(places, labels)
    axes.set(yticks=[], ylim=(0, top * 1.38), xlim=(-0.55, len(labels) - 0.45))
    axes.set_title(title, y=1, pad=4)


def draw_map(analysis: Analysis) -> Chart:
    sizes = Counter(point.theme for point in analysis.points).most_common()
    with figure(3.9 + 0.25 * len(sizes)) as drawing:
        axes = drawing.subplots()
        for index, (theme, size) in enumerate(sizes):
            points = [point for point in analysis.points if point.theme == theme]
            axes.scatter(
                [point.x for point in points],
                [point.y for point in points],
                s=22,
                color=SERIES[index % len(SERIES)] if theme else FAINT,
                marker="o^s"[index // len(SERIES) % 3],
                linewidths=0,
                label=f"{short(theme or 'No theme', 34)} ({size})",
            )
        axes.set_title("Cards that read alike lie close")
        axes.set_axis_off()
        drawing.legend(loc="outside lower left", markerscale=2, labelspacing=0.3, handletextpad=0.2)
        themes = "; ".join(f"{theme or 'no theme'}, {size} cards" for theme, size in sizes)
        return finish(drawing, f"A map of the cards, coloured by theme: {themes}.")
