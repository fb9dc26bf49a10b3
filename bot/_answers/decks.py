"""Jobs about a saved deck."""

from bot._legality import check_legality, legality_line
from data.cards import Catalogs
from data.lists import Deck, Format, write_list
from data.lists._losses import export_notes


def legality_of(deck: Deck, catalogs: Catalogs) -> str:
    return legality_line(check_legality(deck, catalogs.need(deck.game).dated))


def exported(deck: Deck, format: Format, catalogs: Catalogs) -> tuple[str, list[str]]:
    """The list as text, and what that leaves out or changes."""
    catalog = catalogs.need(deck.game)
    return write_list(deck, format, catalog), export_notes(deck, format, catalog)
