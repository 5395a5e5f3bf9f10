"""What the bot's memory does over many hands: `python -m tools.benchmarks.memory [HANDS]`.

Heads-up tables fold at once on a wire without latency or limits, and the bot's own pauses are taken out.
DMs are off, to keep the run short.
"""

import asyncio
import json
import os
import signal
import sys
import tempfile
from collections import Counter

from tests.wire.limits import Limits
from tests.wire.world import until
from tools.benchmarks.census import MARK
from tools.benchmarks.load import megabytes, open_tables, rig_for, table

TABLES, READINGS, UNLIMITED = 20, 5, (100_000, 1.0)
NO_PAUSES = {
    "bot.tables.play.flow:AFTER_FOLD_SECONDS": 0.01,
    "bot.ui.delivery.rate_limit:EDIT_GAP_SECONDS": 0.01,
    "bot.ui.delivery.rate_limit:CHANNEL_SECONDS": 0.01,
    "bot.ui.delivery.rate_limit:REQUESTS_A_SECOND": 100_000,
    "bot.ui.interactions.admission:A_MINUTE": 100_000,
}


async def census_of(bot):
    taken = bot.log.count(MARK)
    os.kill(bot.pid, signal.SIGUSR2)
    await until(lambda: bot.log.count(MARK) > taken and bot.log.endswith("\n"), "the census")
    return json.loads(bot.log.rpartition(MARK)[2].partition("\n")[0])


async def main(hands=20_000):
    options = {"latency": 0, "style": {"fold": 1}, "limits": Limits(UNLIMITED, UNLIMITED, UNLIMITED)}
    with tempfile.TemporaryDirectory() as folder:
        async with rig_for(folder, 3_600, think=0.01, start=False, **options) as rig:
            rig.bot.launcher = "tools.benchmarks.census"
            await rig.bot.start(constants=NO_PAUSES)
            channels = await open_tables(rig, TABLES, seats=2, speed="fast")
            for member in list(rig.wire.members.values()):
                await rig.run(member, channels[0], "settings", dms=False, auto_top_up=True)
            rows, held = [], []
            for mark in range(hands // READINGS, hands + 1, hands // READINGS):
                await until(lambda mark=mark: rig.witness.hands_shown >= mark, f"{mark} hands", 900)
                resident, census = megabytes(rig.bot), await census_of(rig.bot)
                held.append(Counter(census["held"]))
                rows.append(
                    {
                        "Hands": f"{mark:,}",
                        "Resident MB": f"{resident:.1f}",
                        "Picture caches, MB": " + ".join(
                            f"{size / 2**20:.1f}" for size in census["pictures"]
                        ),
                        "Python's blocks": f"{census['blocks']:,}",
                    }
                )
            table(*rows)
            grown = (held[-1] - held[1]).most_common(5)
            print("Grown most since the second reading:", ", ".join(f"{name} +{n:,}" for name, n in grown))


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
