"""Build a cube around some picks."""

from collections import Counter
from collections.abc import Iterable

from bot.cube.model import Cube, CubeCard, CubeSettings, LeftOut, Source, Theme, Unfilled
from bot.cube.restrictions import refusal
from bot.cube.shape import Section, section
from bot.cube.templates import room
from data.cards import Catalog


def build(
    catalog: Catalog,
    picks: Iterable[str],
    settings: CubeSettings,
    cuts: Iterable[str] = (),
    model: str = "",
) -> Cube:
    """A cube of the template's shape that holds the picks, and none of the cuts."""
    cuts = tuple(cuts)
    free = Counter(room(catalog, settings))
    found = {name: catalog.find(name) for name in picks}
    chosen = {c: Source.PICK for c in found.values() if c and c.name not in cuts}
    names = tuple(card.name for card in chosen)
    size = free.total()
    free.subtract(map(section, chosen))
    for card in sorted(catalog.cards(), key=lambda card: card.edhrec_rank or 10**6):
        wanted = len(chosen) < size and free[section(card)] > 0 and card not in chosen
        if wanted and card.name not in cuts and not refusal(card, settings.restrictions):
            chosen[card] = Source.FILL
            free[section(card)] -= 1
    order = sorted(chosen, key=lambda c: (list(Section).index(section(c)), c.mana_value, c.name))
    return Cube(
        tuple(CubeCard(c.name, c.id, chosen[c], "Good cards") for c in order),
        (Theme("Good cards", names),),
        tuple(LeftOut(name, "not a known card") for name, card in found.items() if not card),
        tuple(Unfilled(s, n, "any", "too few cards") for s, n in free.items() if n > 0),
        settings,
        cuts,
    )
