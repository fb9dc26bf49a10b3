"""What a count found and what became of it, in a form that can be stored."""

import json
from dataclasses import asdict, dataclass
from typing import Self


@dataclass(frozen=True, slots=True)
class Elected:
    name: str
    section: str
    url: str
    approvals: int


@dataclass(frozen=True, slots=True)
class Swap:
    add: str
    cut: str
    voted: bool  # whether the voters chose the cut
    filler: bool = False  # the builder's own swap, to make up for a cut from another section


@dataclass(frozen=True, slots=True)
class Result:
    winners: tuple[Elected, ...]  # in order of election
    cuts: tuple[Elected, ...] = ()
    swaps: tuple[Swap, ...] = ()
    notes: tuple[str, ...] = ()  # plain sentences
    size: int = 0
    saved_as: str = ""
    version: int = 0
    chart_alt: str = ""

    def to_bytes(self) -> bytes:
        return json.dumps(asdict(self)).encode()

    @classmethod
    def from_bytes(cls, stored: bytes) -> Self:
        saved = json.loads(stored)
        for key, part in (("winners", Elected), ("cuts", Elected), ("swaps", Swap)):
            saved[key] = tuple(part(**item) for item in saved[key])
        saved["notes"] = tuple(saved["notes"])
        return cls(**saved)
