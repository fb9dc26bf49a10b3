"""Where a deck may be played. Light enough for the gateway: it reads only the deck's own cards."""

from bot._legality.checking import Breach, Legality, check_legality, has_commander
from bot._legality.formats import FORMATS, PlayFormat, find_format, format_for
from bot._legality.told import breach_lines, legality_line

__all__ = [
    "FORMATS",
    "Breach",
    "Legality",
    "PlayFormat",
    "breach_lines",
    "check_legality",
    "find_format",
    "format_for",
    "has_commander",
    "legality_line",
]
