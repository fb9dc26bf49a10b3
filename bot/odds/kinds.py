"""Sort a deck into the kinds of card that one condition can tell apart."""

from collections import Counter
from dataclasses import dataclass, replace

from bot.odds.condition import Condition, terms
from bot.odds.groups import Group, Pool
from bot.odds.limits import MAX_KINDS, TooBig
from data.tags import DrawEffect

OTHER = "other"


@dataclass(frozen=True, slots=True)
class Kind:
    name: str  # its groups, as in "starter/extender"
    copies: int
    piles: int = 0
    effects: frozenset[DrawEffect] = frozenset()
    full: bool = False  # one card, of which the rules allow no more


def sort_into_kinds(condition: Condition, pool: Pool, draw_spells: bool) -> list[Kind]:
    """The last kind is always the cards that play no part, even if there are none."""
    named = [term.group for term in terms(condition)]
    marked = [group for group in pool.groups.values() if group.effect and draw_spells]
    groups = list(dict.fromkeys(named + marked))
    sorts: dict[tuple[int, ...], int] = {}
    for index in range(len(pool.piles)):
        within = tuple(at for at, group in enumerate(groups) if group.piles >> index & 1)
        sorts[within] = sorts.get(within, 0) | 1 << index
    rest = sorts.pop((), 0)
    if len(sorts) > MAX_KINDS:
        raise TooBig(
            f"That splits the deck into {len(sorts)} kinds of card, and the limit is {MAX_KINDS}. "
            "Use fewer groups, or give cards that do the same job one name."
        )
    # Where a named card is counted by itself, what is left of its groups is "other land", say.
    split = {
        tuple(at for at in key if not groups[at].is_card)
        for key in sorts
        if any(groups[at].is_card for at in key)
    }
    kinds = [
        _kind([groups[at] for at in key], sorts[key], pool, f"{OTHER} " if key in split else "")
        for key in sorted(sorts)
    ]
    names = Counter(kind.name for kind in kinds)
    kinds = [
        replace(kind, name=f"{kind.name} ({max(kind.effects)})")
        if names[kind.name] > 1 and kind.effects
        else kind
        for kind in kinds
    ]
    return [*kinds, Kind(OTHER, sum(pile.copies for pile in pool.members(rest)), rest)]


def _kind(groups: list[Group], piles: int, pool: Pool, prefix: str) -> Kind:
    members = list(pool.members(piles))
    card = next((group.name for group in groups if group.is_card), "")
    names = dict.fromkeys(part for group in groups for part in group.name.split("/"))
    return Kind(
        name=card or prefix + "/".join(names),
        copies=sum(pile.copies for pile in members),
        piles=piles,
        effects=frozenset(group.effect for group in groups if group.effect),
        full=bool(card) and members[0].full,
    )
