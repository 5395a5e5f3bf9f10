"""A few of the kills that `make crashes` does by the hundred."""

from tests.wire.campaign import campaign
from tests.wire.crashes import summary


async def test_five_kills_lose_nothing(tmp_path):
    report = await campaign(tmp_path, kills=5, seed=1, life_seconds=0.5)
    told = summary([report], 1, 0)
    assert not report.faults, told
    assert report.kills.total() == 5, told
    assert report.in_flight["A cash hand"] and report.played["Confirmed: a registration"], told
