"""A vote's candidates, a section and a page at a time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter

from bot.cube.paging import even_pages
from bot.cube.shape import Section
from data.store.vote_records import Candidate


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
            # A vetoed card keeps its place, or a veto would move others to a page already read.
            runs = even_pages(groups[cut, section.value])
            kept = [live for run in runs if (live := tuple(c for c in run if not c.vetoed))]
            pages += [Page(section, cut, n, len(kept), run) for n, run in enumerate(kept, 1)]
    return pages
