import sqlite3
import statistics
from contextlib import closing
from itertools import product
from random import Random
from unittest import mock

import msgspec
import pytest
from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.storage import departures, hands, migrations, records
from bot.storage.database import as_json
from bot.storage.hands import POT_SIZES, HandFilter, Purse
from tests.engine.plays import random_play
from tests.storage.dump import query
from tests.storage.finished import finished
from tests.storage.recount import recount

ME, HOUSE_PLAYER = 1, -1
NEW_TABLES = ("hand_summaries", "practice_totals", "practice_curve")


@pytest.fixture(scope="module")
def played():
    """Enough of them are my practice for my graph to be thinned."""
    rng = Random(14)
    plays = [random_play(rng, game, fold_weight=weight) for game in GAMES for weight in (0.2, 1, 5) * 3]
    made = []
    for number in range(1, 481):
        play = rng.choice(plays)
        user_ids = [ME, *rng.sample([HOUSE_PLAYER, *range(2, 9)], len(play.setup.stacks) - 1)]
        rng.shuffle(user_ids)
        where = {
            "guild_id": rng.choice([1] * 9 + [2]),
            "purse": rng.choice([Purse.PRACTICE] * 4 + list(Purse)),
        }
        made.append(finished(play, user_ids, id=number, finished_at=100.0 * number, **where))
    return made


async def store(database, played):
    async with database.transaction() as tx:
        for hand in played:
            await hands.save(tx, hand)
            await records.add(tx, hand)


def upgrade_from_format_5(path, played, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        with mock.patch.object(migrations, "scripts", return_value=migrations.scripts()[:5]):
            migrations.apply(connection)
        connection.execute("BEGIN")
        for hand in played:
            record, shuffle = as_json(hand.record), msgspec.msgpack.encode(hand.shuffle)
            row = hand.id, hand.guild_id, hand.channel_id, hand.finished_at, record, shuffle, hand.purse.value
            connection.execute("INSERT INTO hands VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            connection.executemany(
                "INSERT INTO hand_players VALUES (?, ?, ?, ?, 'Name', 0)",
                [(hand.id, *seat, hand.guild_id) for seat in enumerate(hand.user_ids)],
            )
        for sql in (*statements, "COMMIT"):
            connection.execute(sql)
    migrations.migrate(path)


async def test_figures_and_filters_equal_a_recount_and_an_upgrade_gives_the_same(database, played, tmp_path):
    await store(database, played)
    reader, mine = database.reader, [hand for hand in played if hand.guild_id == 1]
    recounts = {hand.record: list(recount(hand)) for hand in {h.record: h for h in mine}.values()}
    for purse, game in product((Purse.PRACTICE, Purse.CASH), ("", "razzdugi")):
        own = [
            recounts[hand.record][hand.index_of(ME)]
            for hand in mine
            if hand.purse is purse and game in ("", hand.record.rules.game_key)
        ]
        totals = (await records.career(reader, 1, ME, game, purse)).totals
        for name in own[0].keys() - {"pot", "hand"}:
            assert getattr(totals, name) == pytest.approx(sum(each[name] for each in own)), name
        if purse is Purse.PRACTICE:
            error = statistics.stdev(each["big_bets"] for each in own) / len(own) ** 0.5
            assert await records.practice_margin(reader, 1, ME, game) == pytest.approx(196 * error)
    assert (await records.career(reader, 1, ME, "", Purse.PRACTICE)).totals.hands > records.CURVE_POINTS
    assert await records.career(reader, 1, HOUSE_PLAYER, "", Purse.PRACTICE) is None
    board = await records.leaderboard(reader, 1, records.Period.ALL, 0, ME, 10)
    assert board.own.hands == sum(hand.purse is Purse.CASH for hand in mine)

    pots = {
        record: sum(each["pot"] for each in figures) / record.rules.stakes.big_bet
        for record, figures in recounts.items()
    }
    fits = {"": lambda _: True, "small": lambda pot: pot < 5}
    fits |= {str(least): lambda pot, least=least: pot >= least for least in (5, 10, 20)}
    assert fits.keys() == {"", *POT_SIZES} and all(any(map(fit, pots.values())) for fit in fits.values())
    for game, purse, pot in product(("", "razz", "super-razz"), ("", *Purse), fits):
        wanted = [
            hand.id
            for hand in reversed(mine)
            if game in ("", hand.record.rules.game_key)
            and purse in ("", hand.purse)
            and fits[pot](pots[hand.record])
        ]
        only = HandFilter(game, purse, pot)
        older = await hands.of_player(reader, 1, ME, 8, before=240, only=only)
        newer = await hands.of_player(reader, 1, ME, 8, after=239, only=only)
        assert [hand.id for hand in older] == [each for each in wanted if each < 240][:8]
        assert [hand.id for hand in newer] == [each for each in wanted if each >= 240][-8:]

    upgrade_from_format_5(old := tmp_path / "old", played)
    for table in NEW_TABLES:
        assert query(old, f"SELECT * FROM {table}") == query(database.path, f"SELECT * FROM {table}"), table


def test_an_upgrade_passes_over_damaged_hands_and_members_who_are_being_erased(played, tmp_path):
    practice = [replace(hand, purse=Purse.PRACTICE, guild_id=1) for hand in played[:8]]
    upgrade_from_format_5(
        old := tmp_path / "old",
        practice,
        f"INSERT INTO erasures VALUES ({ME}, 3)",
        "UPDATE hands SET record = 'not JSON' WHERE id = 4",
        "UPDATE hands SET record = '[1, 2]' WHERE id = 5",
        "UPDATE hands SET record = json_set(record, '$[3]', json_array('p')) WHERE id = 6",
    )
    assert query(old, "SELECT hand_id FROM hand_summaries") == [(n,) for n in (1, 2, 3, 6, 7, 8)]
    assert query(old, "SELECT hands, first_at FROM practice_totals WHERE user_id = ? AND game = ''", ME) == [
        (2, 700)
    ]
    assert query(old, "SELECT count(*) FROM hands") == [(8,)]


async def test_a_server_that_has_gone_takes_its_practice_figures_and_summaries_with_it(database, played):
    await store(database, played[:60])
    more = True
    while more:
        async with database.transaction() as tx:
            more = await departures.erase_some(tx, 1)
    for table in NEW_TABLES[1:]:
        assert query(database.path, f"SELECT DISTINCT guild_id FROM {table}") == [(2,)]
    kept = [(hand.id,) for hand in played[:60] if hand.guild_id == 2]
    assert query(database.path, "SELECT hand_id FROM hand_summaries") == kept
