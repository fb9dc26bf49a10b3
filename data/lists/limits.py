"""How large a list may be. The largest real collection seen has 17,000 rows in 0.8 MB."""

from data.errors import UserError

MAX_BYTES = 8 * 1024 * 1024
MAX_LINES = 60_000
MAX_COPIES = 9_999  # on one line
MAX_CARDS = 200_000  # in all
MAX_CARD_LINE = 500  # characters; a longer line can only be a list that lost its line breaks
MAX_FLAT_WORDS = 20_000  # in such lines
# Text that names no card is the slowest to read, since every reading of it is tried.
MAX_OTHER_LINES = 20_000
MAX_OTHER_CHARACTERS = 500_000


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(
            f"That file is {size / 2**20:.1f} MB, and the limit is {MAX_BYTES // 2**20} MB. "
            "Export the list as text or CSV, or split it."
        )


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise UserError(f"That list has {lines:,} lines, and the limit is {MAX_LINES:,}. Split it.")


def check_other_text(lines: int, characters: int) -> None:
    if lines > MAX_OTHER_LINES or characters > MAX_OTHER_CHARACTERS:
        raise UserError(
            f"Over {MAX_OTHER_LINES:,} lines or {MAX_OTHER_CHARACTERS:,} characters of that name "
            "no known card. Check that it is the right file, with one card on each line."
        )


def check_copies(copies: int, line: int) -> None:
    if copies > MAX_COPIES:
        where = f"Line {line}" if line else "A card"
        raise UserError(f"{where} has more than {MAX_COPIES:,} copies. Check its count.")


def check_cards(cards: int) -> None:
    if cards > MAX_CARDS:
        raise UserError(f"That list has {cards:,} cards, and the limit is {MAX_CARDS:,}. Split it.")
