"""Reading and writing deck, cube and collection formats."""

from data.lists.deck import Board, Deck, Entry
from data.lists.limits import check_size
from data.lists.reader import read_list

__all__ = ["Board", "Deck", "Entry", "check_size", "read_list"]
