"""How near a position is to paying for the spell, and choosing the best of several."""

from collections.abc import Iterable

import numpy as np

from bot._mana.playing.aim import Aim
from bot._mana.playing.games import Games
from bot._mana.playing.shuffles import Flags, Index, Small


def missing(aim: Aim, mana: Small) -> Small:
    """The fewest more lands that could pay for the spell; below zero, there is mana to spare."""
    most: Small = _short(aim, mana).max(axis=0)
    return most


def lacking(aim: Aim, mana: Small) -> Small:
    """Every total's shortfall added up, which also tells how many lands would be of use."""
    short = _short(aim, mana)
    short *= (short > 0).view(np.int8)
    wide = len(short) > 8
    lack: Small = short.sum(axis=0, dtype=np.int16 if wide else np.int8)
    return np.minimum(lack, 127).astype(np.int8) if wide else lack


def at_least_zero(counts: Small) -> Small:
    return counts * (counts > 0).view(np.int8)


def best(allowed: Flags, faults: Iterable[Small | Flags]) -> tuple[Index, Flags]:
    """In each column, the allowed row that is least by each fault in turn, or else is first.

    Also whether any was allowed. Faults are never negative.
    """
    for fault in faults:
        ranked = fault.view(np.uint8) | (allowed.view(np.uint8) - np.uint8(1))
        allowed = allowed & (ranked == ranked.min(axis=0))
    rows = len(allowed)
    places = np.arange(rows, 0, -1).astype(np.uint8 if rows < 256 else np.uint16)
    first = (allowed.view(np.uint8) * places[:, None]).max(axis=0)
    return np.minimum(rows - first.astype(np.intp), rows - 1), first > 0


def held(games: Games, table: Small, kinds: Iterable[int] | None = None) -> Small:
    """A table's rows for the lands in hand, added up."""
    total = np.zeros((len(table), len(games)), np.int8)
    for kind in range(games.aim.lands) if kinds is None else kinds:
        total += table[:, kind, None] * games.hand[kind]
    return total


def _short(aim: Aim, mana: Small) -> Small:
    demand = aim.demand if mana.ndim == 2 else aim.demand[:, :, None]
    return demand - mana[aim.tallies.aim]
