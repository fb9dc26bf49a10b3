"""What every cog shares: answering, errors, views, and taking a list."""

from cogs.common.chat import Chat, Interaction
from cogs.common.errors import answer, guarded, report, suggesting
from cogs.common.intake import (
    Given,
    add_reading_notes,
    deck_names,
    list_in,
    open_deck,
    read,
    saved_deck,
    take_list,
)
from cogs.common.reply import Reply, embed
from cogs.common.text import clip, code_block, escape, file_name, listing, plural
from cogs.common.views import Modal, View, confirm, paged

__all__ = [
    "Chat",
    "Given",
    "Interaction",
    "Modal",
    "Reply",
    "View",
    "add_reading_notes",
    "answer",
    "clip",
    "code_block",
    "confirm",
    "deck_names",
    "embed",
    "escape",
    "file_name",
    "guarded",
    "list_in",
    "listing",
    "open_deck",
    "paged",
    "plural",
    "read",
    "report",
    "saved_deck",
    "suggesting",
    "take_list",
]
