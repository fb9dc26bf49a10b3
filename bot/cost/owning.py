"""Read what a player says they have: wildcards in hand, and cards."""

import re
from dataclasses import dataclass

from data.account import NO_WILDCARDS
from data.cards import RARITIES, Catalogs, Game
from data.errors import UserError
from data.lists import Board, Deck, read_list

PLAYSET = 4
MOST_WILDCARDS = 9999

_RARITY = r"(c(?:ommons?)?|u(?:ncommons?)?|r(?:ares?)?|m(?:ythics?(?: rares?)?)?)(?![a-z])"
_NOISE = re.compile(r"\b(?:wild ?cards?|wcs?|and)\b|[,;+&/]")
_COUNT_FIRST = re.compile(rf"\s*([0-9]{{1,9}})\s*x?\s*{_RARITY}\s*")
_RARITY_FIRST = re.compile(rf"\s*{_RARITY}[\s:=x]*([0-9]{{1,9}})\s*")


@dataclass(frozen=True, slots=True)
class Collection:
    owned: dict[str, int]
    unknown: tuple[str, ...]


def parse_wildcards(text: str) -> tuple[int, ...]:
    """Wildcards by rarity, from text like "3 rare, 1 mythic", "3r 1m" or "rare: 3"."""
    whole_numbers = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", text.lower())
    plain = " ".join(_NOISE.sub(" ", whole_numbers).split())
    if plain in ("0", "no", "none"):
        return NO_WILDCARDS
    if plain and not _COUNT_FIRST.sub("", plain):
        pairs = _COUNT_FIRST.findall(plain)
    elif plain and not _RARITY_FIRST.sub("", plain):
        pairs = [pair[::-1] for pair in _RARITY_FIRST.findall(plain)]
    else:
        raise UserError("Write wildcards as numbers and rarities, like: 3 rare, 1 mythic")
    counts = {word[0]: int(count) for count, word in pairs}
    if len(counts) < len(pairs):
        raise UserError("Give each rarity of wildcard once, like: 3 rare, 1 mythic")
    if max(counts.values()) > MOST_WILDCARDS:
        raise UserError(f"Give at most {MOST_WILDCARDS:,} wildcards of a rarity.")
    return tuple(counts.get(rarity[0], 0) for rarity in RARITIES)


def cards_owned(deck: Deck) -> dict[str, int]:
    """What owning a deck, or a collection, means owning on Arena."""
    if deck.game is not Game.MAGIC:
        raise UserError("Only Magic cards count as owned on Arena, and that list is Yu-Gi-Oh!.")
    useful = {e.name for e in deck.entries if e.card and not e.card.is_basic}
    counts = deck.counts(Board.MAIN, Board.SIDE, Board.COMMANDER)
    return {name: min(n, PLAYSET) for name, n in counts.items() if n > 0 and name in useful}


def read_collection(source: str | bytes, catalogs: Catalogs) -> Collection:
    """A job, which hands back only names and counts: a collection's whole cards are megabytes."""
    deck = read_list(source, catalogs, Game.MAGIC)
    owned = cards_owned(deck)
    if not owned and deck.unknown:
        raise UserError("I know none of that collection's cards. Export it with English names.")
    return Collection(owned, deck.unknown)
