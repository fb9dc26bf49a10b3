"""What other players have built: CubeCobra's public cubes, and Commander Spellbook's combos.

Both are optional caches beside the catalogs. Importing this package does not import numpy.
"""

from data._corpus.files import edition_of, load_combos, load_cubes
from data._corpus.records import (
    CUBECOBRA,
    SPELLBOOK,
    ComboPair,
    Combos,
    Corpus,
    Edition,
    RealCubes,
)

__all__ = [
    "CUBECOBRA",
    "SPELLBOOK",
    "ComboPair",
    "Combos",
    "Corpus",
    "Edition",
    "RealCubes",
    "edition_of",
    "load_combos",
    "load_cubes",
]
