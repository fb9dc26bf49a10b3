import pytest

from data.store import Store
from tests.conftest import NOW


@pytest.fixture
async def store(tmp_path):
    store = Store(tmp_path / "home" / "store.sqlite", lambda: NOW)
    await store.open()
    yield store
    await store.close()
