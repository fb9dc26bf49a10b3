"""What playing a deck out finds. These are small values, and import nothing heavy."""

from dataclasses import dataclass

MARGIN = 0.007  # of a spell's chance, 19 times in 20


@dataclass(frozen=True, slots=True)
class Lateness:
    """A spell's games: the share in which it is on curve, and the share late for each reason."""

    on_curve: float
    too_few_lands: float
    wrong_colours: float
    tapped: float
    margin: float
    games: int
