import sqlite3
from contextlib import closing

from bot.storage import bars, departures, erasure, guilds, restoring, results, role_holders
from bot.storage.database import Database
from bot.tables.state import Person
from bot.tournaments.seasons import correcting
from tests.storage.dump import query, tables_naming

GUILD, WINNER, BARRED = 111_000_111, 222_000_222, 333_000_333


async def fill(database):
    async with database.transaction() as tx:
        await results.save(tx, GUILD, 1, 0, [results.Result(WINNER, "Winner", 1, 4, 1, 0, 0, 11)])
        await bars.save(tx, GUILD, bars.Bar(erasure.fingerprint(BARRED), BARRED, 0, None, "why"))
        await guilds.record(tx, GUILD, guilds.JournalEntry(0, 9, BARRED, "barred a member"))
    await correcting.adjust(database, GUILD, 9, 1, Person(WINNER, "Winner"), 1, "why", 0)
    await role_holders.add(database, GUILD, WINNER, 5)


async def erase(database):
    async with database.transaction() as tx:
        for user_id in (WINNER, BARRED):
            await erasure.begin(tx, user_id, [], 0)
            await erasure.erase_some_hands(tx, user_id, 0)


async def test_seasons_and_bars_are_erased_with_a_member_again_after_a_restore_and_with_their_server(
    tmp_path,
):
    path, backup = tmp_path / "db", tmp_path / "backup"
    database = await Database.open(path)
    try:
        await fill(database)
        assert tables_naming(path, WINNER, BARRED) >= {"standings", "corrections", "role_holders", "bars"}
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM INTO ?", (str(backup),))
        await erase(database)
        assert tables_naming(path, WINNER, "Winner", BARRED, "why") == set()
    finally:
        await database.close()

    restoring.restore(backup, path, 0)
    assert query(path, "SELECT user_id FROM erasures ORDER BY 1") == [(WINNER,), (BARRED,)]

    database = await Database.open(path)
    try:
        async with database.transaction() as tx:
            while await departures.erase_some(tx, GUILD):
                pass
    finally:
        await database.close()
    assert tables_naming(path, GUILD) == set()


async def test_a_restore_keeps_the_bars_made_since_the_backup(tmp_path):
    path, backup = tmp_path / "db", tmp_path / "backup"
    database = await Database.open(path)
    try:
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("VACUUM INTO ?", (str(backup),))
        async with database.transaction() as tx:
            await bars.save(tx, GUILD, bars.Bar(erasure.fingerprint(BARRED), BARRED, 5, None, "why"))
    finally:
        await database.close()
    restoring.restore(backup, path, 10)
    assert query(path, "SELECT guild_id, user_id, until, reason FROM bars") == [(GUILD, BARRED, None, "why")]
