import sqlite3
from contextlib import closing
from unittest import mock

import pytest

from bot.engine.games import Rules
from bot.storage import erasure, migrations, tables
from bot.storage.database import as_json
from bot.storage.users import Preferences
from bot.tables.state import CurrentHand, Person, Seat, Table, Takings, Terms, Waiter
from tests.engine.plays import STAKES

USER = 1_234_567_890_123_456_789


def roles(user_id, name):
    return {
        "opener_id": user_id,
        "chooser_id": user_id,
        "may_show": (7, user_id),
        "seats": [Seat(0, user_id, name, Preferences())],
        "hand": CurrentHand(7, (Person(user_id, name),), "fingerprint"),
        "waiting_list": (Waiter(user_id, name),),
        "invited": (5, user_id),
        "barred": (user_id,),
        "takings": {user_id: Takings(name, 0, 1)},
    }


@pytest.mark.parametrize("role", roles(USER, ""))
async def test_a_table_names_a_member_only_by_their_exact_id(database, role):
    plain = {"guild_id": 1, "opener_id": 5, "terms": Terms(Rules("razz", STAKES), 8, 45), "active_at": 0}
    async with database.transaction() as tx:
        for number, (user_id, name) in enumerate([(USER, "Zed"), (USER + 1, str(USER))], start=1):
            table = Table(id=number, channel_id=number, **plain | {role: roles(user_id, name)[role]})
            await tables.save(tx, tables.TableRow(number, 1, number, False, as_json(table), None))
    assert await erasure.tables_naming(database.reader, USER) == {1}
    assert await erasure.tables_naming(database.reader, USER // 10) == set()
    assert await erasure.tables_naming(database.reader, 7) == set()


def test_a_format_5_journal_has_its_reasons_set_apart():
    deeds = [
        "granted 1,000 chips: prize: best hat",
        "took 5 chips",
        "removed a player from tournament 1, A: B",
    ]
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        with mock.patch.object(migrations, "scripts", return_value=migrations.scripts()[:5]):
            migrations.apply(connection)
        sql = "INSERT INTO journal (guild_id, at, actor_id, subject_id, deed) VALUES (1, 0, 2, 3, ?)"
        connection.executemany(sql, [(deed,) for deed in deeds])
        migrations.apply(connection)
        assert connection.execute("SELECT deed, reason FROM journal ORDER BY id").fetchall() == [
            ("granted 1,000 chips", "prize: best hat"),
            (deeds[1], ""),
            (deeds[2], ""),
        ]
