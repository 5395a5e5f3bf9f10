from bot.storage.database import Database, rows

INSERT = "INSERT INTO meta VALUES (?, ?)"


async def test_freeing_an_earlier_cursor_does_not_break_the_write_under_way(tmp_path):
    held = []

    class Collector:
        """A value that frees the cursor as it is bound, which the garbage collector may do at any moment."""

        def __conform__(self, protocol):
            held.clear()
            return "2"

    database = await Database.open(tmp_path / "razzbot.sqlite3")
    try:
        async with database.transaction() as tx:
            held.append(await tx.executemany(INSERT, [("a", "1")]))
        async with database.transaction() as tx:
            await tx.executemany(INSERT, [("b", Collector()), ("c", "3")])
        assert await rows(database.reader, "SELECT * FROM meta") == [("a", "1"), ("b", "2"), ("c", "3")]
    finally:
        await database.close()
