"""Build a cube around some picks."""

from collections.abc import Iterable

from bot.cube._building.drawing_up import Brief, draw_up
from bot.cube._knowledge.lore import lore_of
from bot.cube.model import Cube, CubeSettings
from data.cards import Catalog


def build(
    catalog: Catalog,
    picks: Iterable[str],
    settings: CubeSettings,
    cuts: Iterable[str] = (),
    model: str = "",
) -> Cube:
    """A cube of the template's shape that holds the picks, and none of the cuts.

    Picks stay even if they break the restrictions, which govern filler. An archetype's name or a
    creature type stands for its usual cards. With no picks at all, the cube is of staples. The
    order of the picks makes no difference.
    """
    return draw_up(lore_of(catalog), Brief(tuple(picks), settings, tuple(cuts)), model)
