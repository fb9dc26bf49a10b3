"""How many lands Frank Karsten's 2022 regression gives a deck."""

from collections.abc import Sequence

from bot._mana.reading import read_mana
from data.cards import Card

_CHEAP = 2


def formula(cards: Sequence[tuple[Card, int]], size: int, *, companion: bool = False) -> float:
    """For a library of `size`. It was fitted to 60 cards, and other sizes are scaled from that."""
    spells = [(card, copies) for card, copies in cards if not card.is_land]
    count = sum(copies for _, copies in spells)
    average = sum(min(card.mana_value, 16) * copies for card, copies in spells) / max(1, count)
    cheap = sum(n for card, n in spells if (s := read_mana(card).spell) and s.cost.value <= _CHEAP)
    if size in (98, 99, 100):
        return 31.42 + 3.13 * average - 0.28 * cheap
    return size / 60 * (19.59 + 1.9 * average + 0.27 * companion) - 0.28 * cheap


def spell_lands(cards: Sequence[tuple[Card, int]]) -> float:
    """What the spells with a land on their back are worth in that count."""
    backed = ((card, n) for card, n in cards if not card.is_land and read_mana(card).lands)
    return sum(n * (0.74 if card.rarity == "mythic" else 0.38) for card, n in backed)
