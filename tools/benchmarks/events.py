"""Large tournaments on a virtual clock, with absences, re-entries and restarts, and every invariant checked."""

import asyncio
import tempfile
import time
from pathlib import Path

from bot.engine.games import GAMES
from bot.storage.database import Database
from bot.tournaments.structures import library
from tests.tournaments.events import run_event


async def main():
    print("| Players | Entries | Hands | Restarts | Event lasted | Simulated in |\n|---|---|---|---|---|---|")
    for players in (100, 1_000):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "razzbot.sqlite3"
            database = await Database.open(path)
            turbo = await library.find(database.reader, 1, "turbo")
            await database.close()
            trouble = {
                "absences": 0.01,
                "restarts": 0.05,
                "late": players // 10,
                "late_minutes": 30,
                "re_entries": 1,
            }
            began = time.perf_counter()
            outcome = await run_event(
                path, players, structure=turbo, seed=players, games=tuple(GAMES), **trouble
            )
            print(
                f"| {players:,} | {outcome.entries:,} | {outcome.hands:,} | {outcome.restarts} "
                f"| {outcome.seconds / 60:.0f} min | {time.perf_counter() - began:.0f} s |"
            )


if __name__ == "__main__":
    asyncio.run(main())
