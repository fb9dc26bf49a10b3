"""Printings that other cards make during a game, and that no player can own."""

from dataclasses import dataclass

from data._arena.reading import within
from data.cards import Printing, collector_number


@dataclass(frozen=True, slots=True)
class Conjured:
    code: str
    numbers: tuple[tuple[int, int], ...] = within(0, 100_000, ())  # each a first and a last
    prefixes: tuple[str, ...] = ()

    def holds(self, printing: Printing) -> bool:
        if printing.set_code != self.code:
            return False
        number = collector_number(printing.number)
        return printing.number.lower().startswith(self.prefixes) or any(
            first <= number <= last for first, last in self.numbers
        )
