import pytest

from tests.harness import StackedRandom
from tests.simulation import open_room


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "db") as room:
        room.rng = room.tables.rng = StackedRandom(1)
        yield room
        assert await room.faults() == []
