"""Saved decks, several at a time."""

from collections.abc import Iterable
from typing import Any

from cogs.common import Chat
from data.errors import Unavailable, UserError
from data.store import Saved


def newest(saved: Iterable[Saved], most: int) -> list[Saved]:
    return sorted(saved, key=lambda each: (-each.saved_at, -each.id))[:most]


async def bodies_of(chat: Chat, saved: Iterable[Saved]) -> dict[str, dict[str, Any]]:
    bodies = {}
    for each in saved:
        try:
            loaded = await chat.bot.store.decks.load_by_id(chat.caller.place, each.id)
        except Unavailable:
            raise
        except UserError:  # deleted since it was listed
            continue
        bodies[each.name] = loaded.body
    return bodies
