"""Changes to a cube that keep its shape."""

from collections.abc import Iterable, Sequence

from bot.cube.model import Cube, CubeCard, Replacement, Source
from bot.cube.restrictions import refusal
from bot.cube.shape import Slot, section
from data.cards import Catalog
from data.errors import UserError


def replacements(
    catalog: Catalog, cube: Cube, name: str, limit: int = 5, model: str = ""
) -> tuple[Replacement, ...]:
    """The best cards to take the place of one, within the cube's restrictions and cuts."""
    old = catalog.find(name)
    if not old or old.name not in cube.names:
        raise UserError(f"{name} is not in the cube.")
    taken = {*cube.names, *cube.cuts}
    return tuple(
        Replacement(CubeCard(c.name, c.id, Source.FILL), 0)
        for c in catalog.cards()
        if Slot.of(c) == Slot.of(old)
        and c.name not in taken
        and not refusal(c, cube.settings.restrictions)
    )[:limit]


def pair_cuts(
    catalog: Catalog, cube: Cube, adds: Sequence[str], voted: Iterable[str] = (), model: str = ""
) -> tuple[tuple[CubeCard, CubeCard | None], ...]:
    """Each add, as a pick with its theme, and the card of the cube that it should replace.

    Cards in `voted` go first, then the filler in the closest slot. Adds that are unknown or
    already in the cube are skipped. The cut is None only if the cube has run out of cards.
    """
    voted, left = set(voted), list(cube.cards)
    pairs = []
    for add in filter(None, map(catalog.find, adds)):
        if add.name not in cube.names:
            same = {c.name for c in cube.known_cards(catalog) if section(c) is section(add)}
            left.sort(key=lambda c: (c.name in voted, c.name in same, c.source is Source.FILL))
            pairs.append((CubeCard(add.name, add.id), left.pop() if left else None))
    return tuple(pairs)
