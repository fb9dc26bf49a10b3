"""Jobs for several lists that came in one message."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from bot.cost.jobs import Ranked, _rank
from data.account import Account
from data.arena import load_arena
from data.cards import Catalogs
from data.errors import Unavailable, UserError
from data.lists import Deck, read_list

_COLLECTION_NAMES = re.compile(r"collection|haves|inventory|owned|binder", re.I)
_LARGEST_DECK = 300  # lines


def read_posted(files: Sequence[tuple[str, bytes]], catalogs: Catalogs) -> list[Deck | None]:
    """Each file's deck, with a title, or None for one that is a collection."""
    lists: list[Deck | None] = []
    tables = [name.lower().endswith((".csv", ".xlsx")) for name, _ in files]
    for (name, content), table in zip(files, tables, strict=True):
        try:
            deck = read_list(content, catalogs)
        except Unavailable:
            raise
        except UserError as error:
            raise UserError(f"{name}: {error.message}", error.detail) from error
        # Trackers export tables, and a deck beside one is seldom another.
        named = _COLLECTION_NAMES.search(name) or (table and sum(tables) == 1)
        owned = named or deck.wildcards or len(deck.entries) > _LARGEST_DECK
        lists.append(None if owned else replace(deck, title=deck.title or Path(name).stem))
    return lists


def quote_lists(
    decks: Sequence[Deck], catalogs: Catalogs, home: Path, account: Account
) -> tuple[dict[str, Deck], list[Ranked]]:
    """The decks by names that differ, and their prices. The account is of the first one's game."""
    named: dict[str, Deck] = {}
    for number, deck in enumerate(decks, 1):
        name = deck.title[:60] or "The typed list"
        name += f" ({number})" * (name in named)
        named[name] = replace(deck, title=name)
    arena, game = load_arena(home), decks[0].game
    return named, [
        _rank(name, deck, catalogs, arena, account, game) for name, deck in named.items()
    ]
