"""Build a cube around some picks."""

from collections.abc import Iterable

import numpy as np

from bot.cube import filling, placing, scoring, templates, themes
from bot.cube.index import Index, Rows, prepare
from bot.cube.indexing import slot_codes
from bot.cube.model import MAX_PICKS, Cube, CubeCard, CubeSettings, LeftOut, Source, Theme
from bot.cube.quotas import Plan
from bot.cube.restrictions import check_catalog, never_drafted, refusal
from data.cards import Card, Catalog
from data.errors import UserError


def build(
    catalog: Catalog,
    picks: Iterable[str],
    settings: CubeSettings,
    cuts: Iterable[str] = (),
    model: str = "",
) -> Cube:
    """A cube of the template's shape that holds the picks, and none of the cuts.

    Picks stay even if they break the restrictions, which govern filler. With no picks at all,
    strength alone fills the cube. The order of the picks makes no difference.
    """
    cuts = tuple(cuts)
    check_catalog(catalog, settings.restrictions)
    template = templates.template_cards(catalog, settings)
    slots = np.array([slot_codes(slot) for slot in templates.slots_for(template, settings.size)])
    wanted, left_out = _find(catalog, list(picks), cuts)
    index = prepare(catalog)

    rows = index.rows(wanted)
    no_slot = placing.place(index.slots(rows), index.strength[rows], slots, settings)
    left_out += [LeftOut(wanted[number].name, reason) for number, reason in no_slot.items()]
    kept = [card for number, card in enumerate(wanted) if number not in no_slot]
    rows = index.rows(kept)

    labels = themes.group(index, rows, settings.themes, settings.seed)
    shares = templates.role_shares(template)
    plan = Plan(index, settings, slots, shares, template is not None, rows, labels)
    kept_out = (*cuts, *(wanted[number].name for number in no_slot))
    allowed = index.allowed(settings.restrictions, kept, kept_out)
    scores = scoring.score(index, rows, labels, allowed, settings, len(slots), model)
    filler, usable = filling.fill(plan, scores, allowed)

    cards, found = _describe(plan, kept, filler, scores.theme[filler])
    return Cube(
        cards,
        found,
        tuple(left_out),
        tuple(filling.unfilled(plan, filler, usable, cuts)),
        settings,
        cuts,
        scores.embedding,
        tuple(_notes(index, settings, kept, filler, scores.habits)),
    )


def _find(
    catalog: Catalog, names: list[str], cuts: Iterable[str]
) -> tuple[list[Card], list[LeftOut]]:
    """The different cards that can be picks, in the catalog's order, and the names that cannot."""
    names = list(dict.fromkeys(names))
    if len(names) > MAX_PICKS:
        raise UserError(
            f"That is {len(names):,} picks, and the limit is {MAX_PICKS:,}. Send fewer."
        )
    cut = {card.name for card in map(catalog.find, cuts) if card}
    cards, left_out = {}, {}
    for name in names:
        card = catalog.find(name)
        if card is None:
            left_out[name] = "not a known card"
        elif reason := never_drafted(card) or (card.name in cut and "cut from this cube"):
            left_out[card.name] = reason
        else:
            cards[card.name] = card
    if names and not cards and not any(map(catalog.find, names)):
        raise UserError("None of the picks is a known Magic card. Write one a line, like: Opt")
    return [cards[name] for name in sorted(cards)], [LeftOut(*pair) for pair in left_out.items()]


def _describe(
    plan: Plan, kept: list[Card], filler: Rows, filler_themes: Rows
) -> tuple[tuple[CubeCard, ...], tuple[Theme, ...]]:
    index = plan.index
    rows, labels = (
        np.concatenate([plan.picks, filler]),
        np.concatenate([plan.labels, filler_themes]),
    )
    found = [Theme(themes.NO_THEME)]
    if kept:
        groups = [np.flatnonzero(plan.labels == label) for label in range(plan.labels.max() + 1)]
        names = themes.name_themes(
            index,
            [plan.picks[group] for group in groups],
            [filler[filler_themes == label] for label in range(len(groups))],
        )
        found = [
            Theme(name, tuple(kept[n].name for n in g[themes.typical_first(index, plan.picks[g])]))
            for name, g in zip(names, groups, strict=True)
        ]
    because = [()] * len(kept) + scoring.brought_by(index, filler, plan.picks)
    cards = [
        CubeCard(
            card.name,
            card.id,
            Source.PICK if n < len(kept) else Source.FILL,
            found[labels[n]].name,
            because[n],
        )
        for n, card in enumerate(kept + index.cards(filler))
    ]
    order = np.lexsort((rows, index.mana_value[rows], index.section[rows]))
    return tuple(cards[n] for n in order), tuple(found)


def _notes(
    index: Index, settings: CubeSettings, kept: list[Card], filler: Rows, habits: tuple[str, ...]
) -> Iterable[str]:
    restrictions = settings.restrictions
    if outside := [f"{c.name} ({why})" for c in kept if (why := refusal(c, restrictions))]:
        more = f" and {len(outside) - 3} more" if len(outside) > 3 else ""
        yield f"Kept as picks, though outside the restrictions: {', '.join(outside[:3])}{more}."
    if unknown := sum(not index.catalog.find(name) for name in settings.template_cards):
        yield f"The template's unknown cards ({unknown}) have no slots."
    if restrictions.max_price is not None and (unpriced := index.unpriced[filler].sum()):
        yield f"No price is known for {unpriced} of the filler cards, so the cap let them in."
    if len(filler) and habits and not (restrictions.arena_only or restrictions.rarity):
        shown = [habit for habit in habits if not (" or " in habit and "commons" in habits)]
        yield f"Nearly all the picks are {' and '.join(shown)}, so the filler leans that way."
