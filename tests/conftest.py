import asyncio
import gc
import logging
import os

import pytest

# Each simulated server makes so many objects that, at the default, collecting them slows the whole suite.
gc.set_threshold(50_000)
# As the `razzbot` command does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
async def club(tmp_path, caplog):
    """A server with the real bot in it. The test fails if the bot logs an error or the books end up wrong."""
    from tests.harness import open_club

    opened, finished = asyncio.Future(), asyncio.Event()

    # SimCord must be left in the context that entered it, and a fixture's two halves do not share one.
    async def host():
        async with open_club(tmp_path / "razzbot.sqlite3") as club:
            opened.set_result(club)
            await finished.wait()
            assert await club.faults() == []

    hosting = asyncio.create_task(host())
    await asyncio.wait([opened, hosting], return_when=asyncio.FIRST_COMPLETED)
    yield (hosting if hosting.done() else opened).result()
    finished.set()
    await hosting
    assert [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
def few_deals(monkeypatch):
    """Makes a review quick, and its values rough."""
    monkeypatch.setattr("bot.study.review.judge.PASSES", 0)
