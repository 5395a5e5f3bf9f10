"""How long a large season takes to read and to change: python -m tools.benchmarks.seasons"""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from bot.storage import results
from bot.storage.database import Database
from bot.tournaments.seasons import calendar, standings
from bot.tournaments.seasons.results import points

MEMBERS, TOURNAMENTS, FIELD = 5_000, 365, 200


async def timed(work, times):
    taken = []
    for number in range(times):
        began = time.process_time()
        await work(number)
        taken.append(1000 * (time.process_time() - began))
    return taken


async def main(path):
    database, rng = await Database.open(path), Random(1)
    reader = database.reader

    async def finish(number):
        placed = [
            results.Result(user, f"Player {user}", place, FIELD, 1, 100, 0, points(place, FIELD))
            for place, user in enumerate(rng.sample(range(1, MEMBERS + 1), FIELD), start=1)
        ]
        async with database.transaction() as tx:
            await results.save(tx, 1, number, number, placed)

    made = []

    async def recount(number):
        made.append(await calendar.recount_for(reader, 1, results.Season(1, "", number + 1)))

    try:
        print(f"{TOURNAMENTS} tournaments of {FIELD}, among {MEMBERS:,} members. Medians, in CPU ms.")
        print(f"Storing one of the last 20: {median((await timed(finish, TOURNAMENTS))[-20:]):.1f}")
        for name, work in {
            "First page": lambda n: standings.look_up(reader, 1, n + 1, None, 1),
            "Last page": lambda n: standings.look_up(reader, 1, n + 1, None, MEMBERS // standings.PAGE),
            "CSV": lambda _: standings.as_sheet(reader, 1, 1),
            "Changing best N, the recount": recount,
            "Changing best N, the write": lambda n: calendar.set_terms(
                database, 1, 1, made[n].season, 0, made[n]
            ),
        }.items():
            print(f"{name}: {median(await timed(work, 5)):.1f}")
    finally:
        await database.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "db"))
