"""Cubes as lists to read and write."""

from bot.cube.model import MAX_PICKS, Cube
from data.cards import Catalog, Game
from data.errors import UserError
from data.lists import Board, Deck, Entry, Format, write_list

CUBE_FORMATS = (Format.TEXT, Format.CUBECOBRA, Format.DRAFTMANCER)
_IN_THE_LIST = (Board.MAIN, Board.SIDE, Board.COMMANDER, Board.EXTRA)


def different_names(deck: Deck) -> tuple[str, ...]:
    """Each card of a list once. A maybeboard is no part of it."""
    return tuple(deck.counts(*_IN_THE_LIST))


def every_copy(deck: Deck) -> tuple[str, ...]:
    counts = deck.counts(*_IN_THE_LIST)
    if counts.total() > MAX_PICKS:
        raise UserError(
            f"That list has {counts.total():,} cards, and a cube holds up to {MAX_PICKS:,}."
        )
    return tuple(counts.elements())


def write_cube(cube: Cube, format: Format, catalog: Catalog) -> str:
    entries = []
    for each in cube.cards:
        card = each.card(catalog)
        tags = tuple(filter(None, (each.source.value, each.theme)))
        entries.append(Entry(card.name if card else each.name, 1, card=card, tags=tags))
    return write_list(Deck(Game.MAGIC, tuple(entries)), format, catalog)
