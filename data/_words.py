"""Small pieces of English that every layer needs."""

from collections.abc import Iterable


def plural(count: int, noun: str, nouns: str = "") -> str:
    """A count and its noun: "1 copy", "1,200 copies". Give `nouns` if adding an s is wrong."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def joined(items: Iterable[str], word: str = "and") -> str:
    """A list as a sentence has it: "a, b and c"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last
