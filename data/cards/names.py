"""Compare card names the way people type them."""

import re
import unicodedata

_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "đ": "d", "ł": "l", "ʼ": None})
_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")


def name_key(name: str) -> str:
    """The name without case, accents, spaces or punctuation."""
    folded = name.casefold()
    if not folded.isascii():
        folded = unicodedata.normalize("NFKD", folded).casefold().translate(_LIGATURES)
    # A few cards are named by punctuation alone.
    key = _NOT_LETTER_OR_DIGIT.sub("", folded) or folded.strip()
    # A blank is part of a name: "_____ Goblin" is not what someone means by "Goblin".
    return key + "___" if "___" in folded and "_" not in key else key
