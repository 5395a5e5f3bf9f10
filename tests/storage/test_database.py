import asyncio

import pytest

from bot.errors import StorageFailure
from bot.storage import meta
from bot.storage.database import rows

INSERT = "INSERT INTO meta VALUES (?, ?)"


async def keys(database):
    return "".join(key for (key,) in await rows(database.reader, "SELECT key FROM meta ORDER BY key"))


async def test_freeing_an_earlier_cursor_does_not_break_the_write_under_way(database):
    held = []

    class Collector:
        """A value that frees the cursor as it is bound, which the garbage collector may do at any moment."""

        def __conform__(self, protocol):
            held.clear()
            return "2"

    async with database.transaction() as tx:
        held.append(await tx.executemany(INSERT, [("a", "1")]))
    async with database.transaction() as tx:
        await tx.executemany(INSERT, [("b", Collector()), ("c", "3")])
    assert await rows(database.reader, "SELECT * FROM meta") == [("a", "1"), ("b", "2"), ("c", "3")]


@pytest.mark.parametrize("disk_full", [False, True])
async def test_writes_that_wait_together_are_tried_once_and_together(database, disk_full):
    groups = []

    async def writer(tx, *items):
        groups.append(items)
        for key in items:
            await meta.put(tx, key, 1)
        if disk_full:
            await tx.execute("PRAGMA max_page_count = 1")
            await meta.put(tx, "large", "x" * 1_000_000)

    outcomes = await asyncio.gather(*(database.write(writer, key) for key in "abc"), return_exceptions=True)
    assert groups == [("a", "b", "c")]
    assert [isinstance(each, StorageFailure) for each in outcomes] == [disk_full] * 3
    assert await keys(database) == ("" if disk_full else "abc")


@pytest.mark.parametrize("bad", "abc")
async def test_a_bug_in_one_write_is_raised_to_its_caller_alone(database, bad):
    async def writer(tx, *items):
        for key in items:
            await meta.put(tx, key, 1)
            if key == bad:
                raise ValueError(key)

    outcomes = await asyncio.gather(*(database.write(writer, key) for key in "abc"), return_exceptions=True)
    assert [each and each.args for each in outcomes] == [(bad,) if key == bad else None for key in "abc"]
    assert await keys(database) == "abc".replace(bad, "")


@pytest.mark.parametrize("turns", range(1, 6))
async def test_cancelling_one_write_fails_no_other(database, turns):
    async def writer(tx, *items):
        for key in items:
            await meta.put(tx, key, 1)
        if "a" in items:
            await asyncio.Event().wait()

    first, *others = [asyncio.create_task(database.write(writer, key)) for key in "abc"]
    for _ in range(turns):
        await rows(database.reader, "SELECT 1")
    first.cancel()
    assert await asyncio.gather(*others) == [None, None]
    assert await keys(database) == "bc"
