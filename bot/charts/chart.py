"""A finished chart. This module is light, so the gateway process may import it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Chart:
    png: bytes
    alt: str  # what it shows, in a sentence or two, for people who cannot see it
