from random import Random

import pytest


@pytest.fixture(scope="session")
def catalog(sample):
    return sample.magic


@pytest.fixture(scope="session")
def picks(catalog):
    """Fifty spells of one set."""
    names = [card.name for card, _ in catalog.set_cards("xln") if not card.is_land]
    return Random(0).sample(names, 50)
