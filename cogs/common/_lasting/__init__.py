"""What votes and drafts share: they run for days in a channel, and outlast any restart."""

from cogs.common._lasting.controls import Click, Controls, lasting, parts_of
from cogs.common._lasting.deadlines import Timekeeper
from cogs.common._lasting.posting import News, Noticeboard, check_can_post
from cogs.common._lasting.seeing import can_see, open_to_all

__all__ = [
    "Click",
    "Controls",
    "News",
    "Noticeboard",
    "Timekeeper",
    "can_see",
    "check_can_post",
    "lasting",
    "open_to_all",
    "parts_of",
]
