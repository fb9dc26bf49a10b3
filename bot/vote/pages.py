"""A vote's candidates, a section and a page at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from bot.cube.shape import Section
from data.store.vote_records import Candidate

PER_PAGE = 25  # as many as a menu can offer


@dataclass(frozen=True, slots=True)
class Page:
    section: Section
    cut: bool
    part: int  # of the section, from 1
    parts: int
    cards: tuple[Candidate, ...]


def pages_of(candidates: Iterable[Candidate]) -> list[Page]:
    """Adds and then cuts, by section and mana value, on pages of even length."""
    groups: dict[tuple[bool, str], list[Candidate]] = defaultdict(list)
    for card in sorted(candidates, key=attrgetter("mana_value", "name")):
        groups[card.cut, card.section].append(card)
    pages = []
    for cut in (False, True):
        for section in Section:
            cards = groups[cut, section.value]
            # A vetoed card keeps its place, or a veto would move others to a page already read.
            count = -(-len(cards) // PER_PAGE)
            runs = (
                cards[len(cards) * n // count : len(cards) * (n + 1) // count] for n in range(count)
            )
            kept = [live for run in runs if (live := tuple(c for c in run if not c.vetoed))]
            pages += [Page(section, cut, n, len(kept), run) for n, run in enumerate(kept, 1)]
    return pages
