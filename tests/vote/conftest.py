import pytest

from tests.vote.hall import Hall


@pytest.fixture
def hall(table):
    return Hall(table)
