import asyncio
import sqlite3

from bot.storage import backups, meta
from bot.storage.database import BUSY_SECONDS, Database, scalar
from tests.cogs.privacy_menu import erase
from tests.harness import open_club
from tests.storage.dump import tables_naming


async def test_the_log_is_emptied_only_between_writes(tmp_path):
    database, log = await Database.open(tmp_path / "db"), tmp_path / "db-wal"
    try:
        async with database.transaction() as tx:
            emptying = asyncio.create_task(database.empty_log())
            await meta.put(tx, "key", 1)
            await meta.put(tx, "key", 2)
            assert not emptying.done()
        await emptying
        assert log.stat().st_size == 0
        async with database.transaction() as tx:
            assert await scalar(tx, "PRAGMA busy_timeout") == BUSY_SECONDS * 1000
    finally:
        await database.close()


async def test_the_bot_checkpoints_from_no_second_connection(tmp_path, monkeypatch):
    connect, checkpointers = sqlite3.connect, []

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(
            lambda sql: "wal_checkpoint" in sql and checkpointers.append(connection)
        )
        return connection

    def only_the_writer_checkpointed():
        seen = set(checkpointers)
        checkpointers.clear()
        return seen == {club.bot.database._writer._conn}

    monkeypatch.setattr(sqlite3, "connect", traced)
    async with open_club(tmp_path / "db") as club:
        leaver, stayer = club.member("Leaver"), club.member("Stayer")
        for member in (leaver, stayer):
            await club.run(member, "chips")
        await erase(club, leaver)
        assert only_the_writer_checkpointed()

        await club.wait(backups.DAY_SECONDS)
        assert backups.newest(club.path) and only_the_writer_checkpointed()

        await club.remove_bot()
        await club.wait(31 * backups.DAY_SECONDS)
        assert not tables_naming(club.path, club.guild.id) and only_the_writer_checkpointed()
