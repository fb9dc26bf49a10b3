"""Split a section's cards into pages."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

T = TypeVar("T")
PER_PAGE = 25  # as many as a menu can offer


def even_pages(cards: Sequence[T]) -> list[Sequence[T]]:
    """As few pages as hold the cards, with none much shorter than another."""
    count = -(-len(cards) // PER_PAGE)
    ends = (len(cards) * n // count for n in range(1, count + 1))
    return [cards[start:end] for start, end in pairwise((0, *ends))]
