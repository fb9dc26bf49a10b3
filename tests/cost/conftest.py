import pytest

from tests.cost.world import World, build


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    return World(build(tmp_path_factory.mktemp("world") / "catalog"))
