import asyncio
from random import Random

import pytest

from bot.storage import long_reads, results
from bot.storage.database import Database
from bot.tables.state import Person
from bot.tournaments.seasons import calendar, correcting


@pytest.fixture
async def database(tmp_path):
    opened = await Database.open(tmp_path / "db")
    yield opened
    await opened.close()


async def finish(database, number):
    rng = Random(number)
    placed = [
        results.Result(user, f"Player {user}", place, 120, 1, 100, 0, rng.randint(1, 50))
        for place, user in enumerate(rng.sample(range(1, 121), 120), start=1)
    ]
    async with database.transaction() as tx:
        await results.save(tx, 1, number, number, placed)


async def nothing(database):
    pass


async def a_result(database):
    await finish(database, 9)


async def an_adjustment(database):
    await correcting.adjust(database, 1, 1, 1, Person(5, "Player 5"), 7, "Late", 10)


@pytest.mark.parametrize("meanwhile", [nothing, a_result, an_adjustment])
@pytest.mark.parametrize(("old", "new"), [(0, 2), (2, 0), (1, 3)])
async def test_a_recount_gives_the_right_points_whatever_happens_before_it_is_saved(
    database, meanwhile, old, new
):
    await calendar.set_terms(database, 1, 1, results.Season(1, "", old), 0)
    for number in range(4):
        await finish(database, number)
    wanted = results.Season(1, "", new)
    recount = await asyncio.to_thread(long_reads.read, database.path, calendar.recount_for, 1, wanted)
    await meanwhile(database)
    await calendar.set_terms(database, 1, 1, wanted, 20, recount)

    scored = {}
    for number in range(10):
        for result in await results.of_tournament(database.reader, number):
            scored.setdefault(result.user_id, []).append(result.points)
    expected = {user: sum(sorted(points, reverse=True)[: new or None]) for user, points in scored.items()}
    expected[5] += 7 * (meanwhile is an_adjustment)
    found = await results.standings(database.reader, 1, 1, 1000)
    assert {standing.user_id: standing.points for standing in found} == expected
