"""Changes to a cube by hand. Each returns a new cube, and remembers its cuts for a rebuild."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rapidfuzz import process, utils

from bot.cube.model import MAX_PICKS, Cube, CubeCard, Source
from data.cards import Catalog, name_key
from data.errors import UserError


def card_in(cube: Cube, name: str, catalog: Catalog) -> CubeCard:
    """The cube's card of this name, which the catalog need not know."""
    known = catalog.find(name)
    for card in cube.cards:
        if known and (card.card_id == known.id or card.name == known.name):
            return card
    return cube.cards[cube.names.index(named(name, cube.names, "in the cube"))]


def named(typed: str, names: Collection[str], where: str) -> str:
    """The one of `names` that was typed, whole or by its front face."""
    key = name_key(typed)
    for name in names:
        if key in (name_key(name), name_key(name.split(" // ")[0])):
            return name
    near = process.extractOne(
        typed[:150], list(names), processor=utils.default_process, score_cutoff=80
    )
    hint = f"Did you mean {near[0]}?" if near else "Choose from the list that appears as you type."
    raise UserError(f"{typed[:150]} is not {where}. {hint}")


def changed(cube: Cube, adds: Sequence[CubeCard] = (), cuts: Iterable[CubeCard] = ()) -> Cube:
    """The cube with `cuts` out and `adds` in. A card that someone chose is a pick from then on."""
    cards, kept_out = list(cube.cards), list(cube.cuts)
    for cut in cuts:
        cards.remove(cut)
        kept_out.append(cut.name)
    cards += [replace(add, source=Source.PICK, because=()) for add in adds]
    if not 0 < len(cards) <= MAX_PICKS:
        raise UserError(f"That would leave {len(cards):,} cards. A cube holds 1 to {MAX_PICKS:,}.")
    present = {card.name for card in cards}
    return replace(
        cube,
        cards=tuple(cards),
        cuts=tuple(name for name in dict.fromkeys(kept_out) if name not in present),
        left_out=tuple(pick for pick in cube.left_out if pick.name not in present),
    )
