"""The themes of any list of cards, and a map of them."""

from collections.abc import Iterable, Mapping

from bot.cube.model import Analysis, Cube, CubeCard, CubeSettings, Point, Theme
from bot.cube.shape import Section, section
from data.cards import Catalog


def analyze(
    catalog: Catalog,
    names: Iterable[str],
    themes: int | None = None,
    seed: int = 0,
    known_themes: Mapping[str, str] | None = None,
    model: str = "",
) -> Analysis:
    """Group cards into themes, and place them on a map where like cards lie close.

    For a saved cube, pass `known_themes` (card name to theme name) to keep its own themes.
    """
    found = {name: catalog.find(name) for name in names}
    points = tuple(
        Point(
            c.name,
            (known_themes or {}).get(c.name) or section(c).label,
            list(Section).index(section(c)) / 7,
            min(c.mana_value / 7, 1),
        )
        for c in found.values()
        if c
    )
    return Analysis(
        tuple(map(Theme, dict.fromkeys(point.theme for point in points))),
        points,
        tuple(name for name, card in found.items() if not card),
    )


def adopt(catalog: Catalog, names: Iterable[str], settings: CubeSettings, model: str = "") -> Cube:
    """An existing list as a cube, with themes. Every line stays, as a pick, even if unknown."""
    names = list(names)
    found = analyze(catalog, names, settings.themes, settings.seed, model=model)
    themes = {point.name: point.theme for point in found.points}
    cards = tuple(
        CubeCard(c.name, c.id, theme=themes[c.name]) if (c := catalog.find(n)) else CubeCard(n)
        for n in names
    )
    return Cube(cards, found.themes, settings=settings)
