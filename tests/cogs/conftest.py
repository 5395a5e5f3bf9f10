import pytest

from tests.cogs.played_hands import HIGH, LOW, RUN_OUT


@pytest.fixture
async def players(club):
    club.stack_deck(LOW, HIGH, then=RUN_OUT)
    players = await club.deal()
    await club.play_on()
    return players
