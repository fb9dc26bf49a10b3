"""Read the list that a terminal command was given."""

from bot.cli._catalogs import ready_catalogs
from bot.cli.terminal import read_bytes, warn
from bot.config import Settings
from data.cards import SAMPLE_NOTE, Game
from data.lists import Deck, read_list


def read_file(file: str, settings: Settings, game: Game | None = None) -> Deck:
    """The list in a file. What the reader corrected, assumed or skipped goes to standard error."""
    content = read_bytes(file)
    catalogs = ready_catalogs(settings, *([game] if game else Game))
    deck = read_list(content, catalogs, game)
    if deck.game is Game.MAGIC and catalogs.sample:
        warn(SAMPLE_NOTE)
    for note in (*deck.notes, *(f"Not understood: {line}" for line in deck.skipped)):
        warn(note)
    return deck
