"""Read a list in any format."""

import re

from data.cards import Catalogs, Game
from data.errors import UserError
from data.lists.deck import Board, Deck, Entry
from data.lists.limits import check_size


def read_list(source: str | bytes, catalogs: Catalogs, game: Game | None = None) -> Deck:
    """The cards in a paste or a file. `game` settles which game it is, where that is known."""
    check_size(len(source))
    text = source.decode("utf-8-sig", "replace") if isinstance(source, bytes) else source
    catalog = catalogs.need(game or Game.MAGIC)
    boards = {"deck": Board.MAIN, "sideboard": Board.SIDE, "commander": Board.COMMANDER}
    board, entries = Board.MAIN, []
    for line in filter(None, map(str.strip, text.splitlines())):
        if line.lower() in boards:
            board = boards[line.lower()]
        elif match := re.fullmatch(r"(?:(\d+)x? )?(.+?)(?: \(\w*\).*)?", line):
            card = catalog.find(match[2])
            entries.append(Entry(card.name if card else match[2], int(match[1] or 1), board, card))
    if not entries:
        raise UserError("There are no cards in that list. Write one a line, like: 4 Opt")
    return Deck(catalog.game, tuple(entries))
