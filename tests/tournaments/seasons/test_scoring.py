import sqlite3
from contextlib import closing
from random import Random
from unittest import mock

import pytest

from bot.errors import Refusal
from bot.storage import guilds, migrations, records, results
from bot.storage.database import Database
from bot.storage.results import Result, Season
from bot.tables.state import Person
from bot.tournaments.scheduling.times import Start
from bot.tournaments.seasons import calendar, correcting, scoring
from bot.tournaments.seasons.results import points
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan
from tests.tournaments.staging import STRUCTURE


async def finish(room, number, order, *, by_director=True, entries=1, created_at=0, **plan):
    """Returns the points stored. `order` has user ids, the winner first."""
    plan = Plan("Test", STRUCTURE, 1_000, **plan)
    event = Tournament(
        number, 1, 1, 1, created_at, plan, Status.FINISHED, None, None, by_director=by_director
    )
    field = len(order) * entries
    placed = [
        Result(user, f"P{user}", place, field, entries, 0, 0, points(place, field))
        for place, user in enumerate(order, start=1)
    ]
    async with room.database.transaction() as tx:
        await scoring.store(tx, event, room.clock.now(), placed, {})
    return [each.points for each in await results.of_tournament(room.database.reader, number)]


async def admitted(room, event, users):
    let_in = []
    for user in users:
        try:
            await room.director.register(event.id, Person(user, f"P{user}"))
            let_in.append(user)
        except Refusal as refusal:
            assert "for the top" in str(refusal)
    return let_in


async def final(room, top):
    plan = Plan("Final", STRUCTURE, 1_000, entry_top=top)
    return await room.director.create(1, 1, 1, plan, Start(room.clock.now() + 86_400, ""), True)


@pytest.mark.parametrize("by_director", [False, True])
async def test_ten_heads_up_freerolls_earn_nothing(room, by_director):
    for number in range(10):
        assert await finish(room, number, [1, 2], by_director=by_director, entries=5, buy_in=0) == [0, 0]
    assert await results.turnout(room.database.reader, 1, 1) == results.Turnout(0, 0)
    assert (await records.tournament_record(room.database.reader, 1, 1)).wins == 10


async def test_only_a_directors_unmarked_tournament_with_enough_people_counts(room):
    four = [1, 2, 3, 4]
    assert await finish(room, 1, four, by_director=False) == [0] * 4
    assert await finish(room, 2, four, counts=False) == [0] * 4
    assert await finish(room, 3, four[:3]) == [0] * 3
    assert await finish(room, 4, four) == [11, 5, 3, 1]
    async with room.database.transaction() as tx:
        await guilds.save_settings(tx, 1, guilds.GuildSettings(season_field=2))
    assert await finish(room, 5, [1, 2]) == [5, 1]
    own = await results.standing_of(room.database.reader, 1, 1, 1)
    assert (own.points, own.played, own.wins) == (16, 2, 2)
    with pytest.raises(Refusal, match="never earned points"):
        await correcting.set_void(room.database, 1, 9, 2, False, "x", 0)


async def test_a_practice_tournament_has_results_but_is_in_no_record(room):
    assert await finish(room, 1, [1, -1, -2, -3, 2], practice=True) == [0] * 5
    assert await records.tournament_record(room.database.reader, 1, 1) is None
    assert await results.standings(room.database.reader, 1, 1, 10) == []


async def test_a_tie_at_the_cut_lets_both_in(room):
    await finish(room, 101, [1, 2, 3, 4])
    await finish(room, 102, [1, 3, 2, 4])
    assert await admitted(room, await final(room, 2), range(1, 6)) == [1, 2, 3]


async def test_a_final_is_for_the_season_that_has_just_ended_and_earns_nothing_in_the_next(room):
    await finish(room, 101, [1, 2, 3, 4])
    before = await final(room, 2)
    await room.clock.advance(60)
    facts = (await calendar.outcome(room.database.reader, 1, Season(1))).facts
    await calendar.end(room.database, 1, 9, 1, facts, room.clock.now())
    await room.clock.advance(60)
    after = await final(room, 2)
    assert await admitted(room, after, range(1, 5)) == [1, 2]
    assert await finish(room, 102, [1, 2, 3, 4], entry_top=4, created_at=after.created_at) == [0] * 4
    await finish(room, 103, [4, 3, 2, 1])
    assert await admitted(room, before, range(1, 5)) == [1, 2]
    assert await admitted(room, await final(room, 2), range(1, 5)) == [3, 4]


@pytest.mark.parametrize("seed", range(3))
async def test_the_kept_standings_always_equal_a_recount(room, seed):
    rng, database = Random(seed), room.database
    earned, void, bonus, best = {}, set(), {}, 0
    for step in range(1, 41):
        deed = rng.choice(["play", "play", "void", "adjust", "best"]) if earned else "play"
        if deed == "play":
            order = rng.sample(range(1, 13), rng.randint(4, 7))
            earned[step] = dict(zip(order, await finish(room, step, order), strict=True))
        elif deed == "void":
            number = rng.choice(list(earned))
            await correcting.set_void(database, 1, 9, number, number not in void, "x", 0)
            void ^= {number}
        elif deed == "adjust":
            user, change = rng.randint(1, 14), rng.choice([-2, 2])
            await correcting.adjust(database, 1, 9, 1, Person(user, f"P{user}"), change, "x", 0)
            bonus[user] = bonus.get(user, 0) + change
        else:
            best = rng.randint(0, 3)
            await calendar.set_terms(database, 1, 9, Season(1, "", best), 0)

        totals = {}
        for user in range(1, 15):
            own = [each[user] for number, each in earned.items() if number not in void and user in each]
            if own or bonus.get(user):
                totals[user] = sum(sorted(own, reverse=True)[: best or None]) + bonus.get(user, 0)
        expected = [
            (1 + sum(other > own for other in totals.values()), own, user) for user, own in totals.items()
        ]
        paged = [
            row for skip in range(0, 15, 3) for row in await results.standings(database.reader, 1, 1, 3, skip)
        ]
        assert sorted((row.rank, row.points, row.user_id) for row in paged) == sorted(expected)
        assert paged == [await results.standing_of(database.reader, 1, 1, row.user_id) for row in paged]


async def test_points_from_format_5_stay_even_for_a_heads_up_match(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old", isolation_level=None)) as connection:
        with mock.patch.object(migrations, "scripts", return_value=migrations.scripts()[:5]):
            migrations.apply(connection)
        connection.executemany(
            "INSERT INTO results VALUES (?1, ?2, 1, 1, ?3, ?4, 2, 1, 0, 0, ?5, ?1)",
            [(1, 1, "Old", 1, 5), (1, 2, "Bob", 2, 1), (2, 1, "New", 1, 5), (2, 2, "Bob", 2, 1)],
        )
    database = await Database.open(tmp_path / "old")
    try:
        migrated = await results.standings(database.reader, 1, 1, 10)
        assert [(each.name, each.points, each.wins) for each in migrated] == [("New", 10, 2), ("Bob", 2, 0)]
        async with database.transaction() as tx:
            await results.add_up(tx, 1, Season(1))
        assert await results.standings(database.reader, 1, 1, 10) == migrated
    finally:
        await database.close()
