from collections import defaultdict
from datetime import UTC, datetime
from itertools import accumulate
from random import Random

import pytest

from bot.engine.games import GAMES
from bot.storage import hands, records
from bot.storage.database import rows, scalar
from bot.storage.hands import Purse
from bot.storage.records import Period, Point, Rank
from tests.engine.plays import act, random_play, stacked_play
from tests.storage.finished import finished
from tests.storage.recount import recount

TABLES = ("record_totals", "record_winnings", "record_curve")
WALK = act(stacked_play("9c9dKc", "Ac2c3c"), "bringin fold")
"""The first player wins 5."""


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


async def add(database, *finished_hands):
    async with database.transaction() as tx:
        for hand in finished_hands:
            await records.add(tx, hand)


@pytest.mark.parametrize(
    ("period", "at", "start", "end"),
    [
        (Period.WEEK, "2027-01-03 23:59:59.9", "2026-12-28", "2027-01-04"),
        (Period.WEEK, "2027-01-04 00:00", "2027-01-04", "2027-01-11"),
        (Period.MONTH, "2026-12-31 23:59:59.9", "2026-12-01", "2027-01-01"),
        (Period.MONTH, "2028-02-01 00:00", "2028-02-01", "2028-03-01"),
    ],
)
def test_periods_follow_the_calendar(period, at, start, end):
    assert records.bounds(period, utc(at)) == (utc(start), utc(end))


async def test_a_new_week_starts_afresh_and_a_clock_set_back_does_not_spoil_it(database):
    times = ["2027-01-03 23:59", "2027-01-04 00:00", "2027-01-03 23:59", "2027-01-05 12:00"]
    await add(database, *(finished(WALK, finished_at=utc(at)) for at in times))
    for period, now, own in [
        (Period.WEEK, "2027-01-10", Rank(1, 1, "User 1", 2, 10)),
        (Period.WEEK, "2027-01-11", None),
        (Period.MONTH, "2027-01-31", Rank(1, 1, "User 1", 4, 20)),
        (Period.MONTH, "2027-02-01", None),
    ]:
        assert (await records.leaderboard(database.reader, 1, period, utc(now), 1, 10)).own == own


async def test_only_cash_hands_of_known_players_count(database):
    await add(database, *(finished(WALK, purse=purse) for purse in Purse if purse is not Purse.CASH))
    await add(database, finished(WALK, (-1, 7)))
    for table in TABLES:
        assert await rows(database.reader, f"SELECT DISTINCT user_id FROM {table}") == [(7,)]


async def test_a_long_curve_is_thinned_evenly_and_keeps_both_ends(database):
    await add(database, *(finished(WALK, finished_at=100.0 + n) for n in range(1, 1028)))
    curve = (await records.career(database.reader, 1, 1)).curve
    assert curve == [
        Point(0, 0, 101),
        *(Point(n, 5 * n, 100 + n) for n in range(8, 1025, 8)),
        Point(1027, 5135, 1127),
    ]


async def test_a_player_is_erased_by_plain_deletes(database):
    await add(database, finished(WALK), finished(WALK, guild_id=2))
    async with database.transaction() as tx:
        for table in TABLES[:2]:
            await tx.execute(f"DELETE FROM {table} WHERE guild_id = 1 AND user_id = 1")
    assert await records.career(database.reader, 1, 1) is None
    assert await scalar(database.reader, "SELECT count(*) FROM record_curve WHERE user_id = 1") == 2
    board = await records.leaderboard(database.reader, 1, Period.ALL, 0, 1, 10)
    assert board.leaders == [Rank(1, 2, "User 2", 1, -5)]


async def test_the_running_totals_equal_a_recount_of_the_stored_hands(database):
    rng, now = Random(4), utc("2026-11-20")
    async with database.transaction() as tx:
        for number in range(1, 901):
            play = random_play(rng, rng.choice(list(GAMES)), fold_weight=rng.choice([0.3, 2, 5]))
            now += rng.randrange(6000)
            hand = finished(
                play,
                rng.sample(range(1, 11), len(play.setup.stacks)),
                id=number,
                guild_id=rng.choice([1, 1, 1, 2]),
                finished_at=now,
                purse=rng.choice([Purse.CASH] * 9 + list(Purse)),
            )
            await hands.save(tx, hand)
            await records.add(tx, hand)
    counted = defaultdict(list)
    async for hand in hands.every(database.reader):
        if hand.purse is Purse.CASH:
            for user_id, figures in zip(hand.user_ids, recount(hand), strict=True):
                for game in ("", hand.record.rules.game_key):
                    counted[hand.guild_id, user_id, game].append(figures)
    assert len(counted) == await scalar(database.reader, "SELECT count(*) FROM record_totals") == 140
    assert max(map(len, counted.values())) > records.CURVE_POINTS
    assert sum(each["steals"] for own in counted.values() for each in own) > 20

    for key, own in counted.items():
        career = await records.career(database.reader, *key)
        for name in own[0].keys() - {"pot", "hand"}:
            assert getattr(career.totals, name) == pytest.approx(sum(each[name] for each in own)), name
        best = max(own, key=lambda each: each["pot"])
        assert (career.totals.biggest_pot, career.totals.biggest_pot_hand) == (best["pot"], best["hand"].id)
        running = [0, *accumulate(each["net"] for each in own)]
        assert [point.net for point in career.curve] == [running[point.hands] for point in career.curve]
        assert len(career.curve) == len(running) or 129 <= len(career.curve) <= 257 < len(running)

    for period in Period:
        since = 0 if period is Period.ALL else records.bounds(period, now)[0]
        nets = {
            user_id: [each["net"] for each in counted[1, user_id, ""] if each["hand"].finished_at >= since]
            for user_id in range(1, 11)
        }
        ranks = [
            Rank(1 + sum(sum(o) > sum(own) for o in nets.values() if o), i, f"User {i}", len(own), sum(own))
            for i, own in nets.items()
            if own
        ]
        ranks.sort(key=lambda rank: (rank.rank, -rank.hands, rank.user_id))
        assert len(ranks) > 3
        for rank in ranks:
            board = await records.leaderboard(database.reader, 1, period, now, rank.user_id, 3)
            assert board == records.Leaderboard(len(ranks), ranks[:3], rank)
