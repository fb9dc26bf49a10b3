"""Changes to a cube that keep its shape."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from bot.cube import filling, scoring, themes
from bot.cube.index import Floats, Index, Rows, prepare
from bot.cube.model import Cube, CubeCard, Replacement, Source
from bot.cube.placing import slot_costs
from bot.cube.roles import Role
from data.cards import Catalog
from data.errors import UserError

_ALIKE = 4  # what the same text is worth, in the units of a card's score
_SHORTLIST = 300
# Far beyond any slot's cost, so that these come first.
_VOTED, _PICKED = -1e6, 1e4


def replacements(
    catalog: Catalog, cube: Cube, name: str, limit: int = 5, model: str = ""
) -> tuple[Replacement, ...]:
    """The best cards to take the place of one, within the cube's restrictions and cuts.

    They fit its slot and its job, read like it, and suit the cube.
    """
    old, cards = catalog.find(name), cube.known_cards(catalog)
    if old is None:
        raise UserError(f"{name[:150]} is not a known card, so nothing is like it. Cut it instead.")
    if old not in cards:
        raise UserError(f"{old.name} is not in the cube.")
    index = prepare(catalog)
    picks, labels, names = _themed(index, cube)
    row, rest = index.rows([old]), [card for card in cards if card != old]
    allowed = index.allowed(cube.settings.restrictions, rest, (*cube.cuts, old.name))
    unmet = filling.unsupported(index, index.rows(rest), len(cards))
    pool = np.flatnonzero(allowed & ~filling.needing(index, unmet))
    scores = scoring.score(index, picks, labels, allowed, cube.settings, len(cards), model)
    merit = scores.value[pool] - _mismatch(index, pool, row, cube)[:, 0]
    best = np.argsort(-merit, kind="stable")[:_SHORTLIST]
    alike = scoring.cosines(index, pool[best], row, model)[:, 0].clip(0, 1)
    order = np.argsort(-merit[best] - _ALIKE * alike, kind="stable")[:limit]
    rows = pool[best[order]]
    return tuple(
        Replacement(
            CubeCard(card.name, card.id, Source.FILL, names[theme], because), round(float(cos), 3)
        )
        for card, theme, because, cos in zip(
            index.cards(rows),
            scores.theme[rows],
            scoring.brought_by(index, rows, picks),
            alike[order],
            strict=True,
        )
    )


def pair_cuts(
    catalog: Catalog, cube: Cube, adds: Sequence[str], voted: Iterable[str] = (), model: str = ""
) -> tuple[tuple[CubeCard, CubeCard | None], ...]:
    """Each add, as a pick with its theme, and the card of the cube that it should replace.

    Cards in `voted` go first, then the filler in the closest slot; a pick goes only if its section
    has no filler left. Adds that are unknown or already in the cube are skipped. The cut is None
    only if the cube has run out of cards.
    """
    known = [(each, card) for each in cube.cards if (card := each.card(catalog))]
    present = {card for _, card in known}
    new = [card for card in dict.fromkeys(map(catalog.find, adds)) if card and card not in present]
    if not new:
        return ()
    index = prepare(catalog)
    rows, old = index.rows(new), index.rows(card for _, card in known)
    wanted_out = set(map(catalog.find, voted))
    costs = _mismatch(index, rows, old, cube)
    costs += 2 * _PICKED * (index.section[rows, None] != index.section[old])
    costs += [
        _VOTED if card in wanted_out else _PICKED * (each.source is Source.PICK)
        for each, card in known
    ]
    # Among equal slots, the weaker card goes, and the one that the add makes redundant.
    costs += 0.2 * index.strength[old] - 0.5 * scoring.cosines(index, rows, old, model)
    cuts = {add: known[cut][0] for add, cut in zip(*linear_sum_assignment(costs), strict=True)}
    picks, labels, names = _themed(index, cube)
    nearest = np.zeros(len(rows), np.intp)
    if len(picks):
        nearest = (index.text[rows] @ themes.centroids(index, picks, labels)).argmax(axis=1)
    return tuple(
        (CubeCard(card.name, card.id, Source.PICK, names[nearest[n]]), cuts.get(n))
        for n, card in enumerate(new)
    )


def _mismatch(index: Index, new: Rows, old: Rows, cube: Cube) -> Floats:
    """The slot's cost, and more for another colour pair or for losing or gaining removal."""
    costs = slot_costs(index.slots(new), index.slots(old), cube.settings)
    costs += 0.75 * cube.settings.w_color * (index.colors[new, None] != index.colors[old])
    costs += (index.roles[new, None] ^ index.roles[old]) & Role.REMOVAL > 0
    return costs


def _themed(index: Index, cube: Cube) -> tuple[Rows, Rows, list[str]]:
    """The picks' rows, the number of each one's theme, and the themes' names."""
    picks = {
        card: each.theme
        for each in cube.cards
        if each.source is Source.PICK and (card := each.card(index.catalog))
    }
    names = list(dict.fromkeys(picks.values())) or [cube.cards[0].theme if cube.cards else ""]
    labels = np.array([names.index(theme) for theme in picks.values()], np.intp)
    return index.rows(picks), labels, names
