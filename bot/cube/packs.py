"""Deal a cube into packs."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from data.errors import UserError

T = TypeVar("T")
PACK_SIZE = 15


def deal(
    cards: Sequence[T], rng: Random, players: int = 1, packs: int = 1, size: int = PACK_SIZE
) -> list[list[list[T]]]:
    """Each player's packs, from one shuffle, so that no card is dealt twice."""
    if min(players, packs, size) < 1:
        raise UserError("The numbers of players, packs and cards in a pack must be 1 or more.")
    if (needed := players * packs * size) > len(cards):
        raise UserError(
            f"That takes {needed:,} cards, and the cube has {len(cards):,}. "
            "Deal fewer or smaller packs."
        )
    dealt = iter(rng.sample(cards, needed))
    return [[[next(dealt) for _ in range(size)] for _ in range(packs)] for _ in range(players)]
