"""Which printings an Arena player can have."""

from data.arena import Arena, load_arena
from data.cards import Printing


def is_collectible(printing: Printing, arena: Arena | None = None) -> bool:
    """Whether it is on Arena and can be opened, crafted and imported there.

    Without `arena`, the packaged figures decide.
    """
    conjured = (arena or load_arena()).conjured
    return printing.arena and not any(each.holds(printing) for each in conjured)
