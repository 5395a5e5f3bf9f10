"""A big tournament's start, and refused DMs, on the wire: `python -m tools.benchmarks.start [SCENARIO...]`."""

import argparse
import asyncio
import tempfile
import time
from math import ceil
from pathlib import Path

from tests.wire.limits import Limits
from tests.wire.process import ROOT
from tests.wire.world import until
from tools.benchmarks.load import bring_regulars, rig_for, table

PLAYERS, TABLE_SIZE, REFUSED_SECONDS = 1_000, 8, 70
SCENARIOS = ("ahead", "sudden", "dms")


async def tournament(ahead, window):
    """If not `ahead`, a director starts it long before its time, so that it has no threads."""
    tables, limits = ceil(PLAYERS / TABLE_SIZE), Limits(threads=(50, window))
    patience = 3 * window + 120
    with tempfile.TemporaryDirectory() as folder:
        async with rig_for(folder, int(3 * patience), limits=limits) as rig:
            wire, lobby, director = rig.wire, rig.wire.add_channel(rig.guild), rig.wire.add_member(admin=True)
            start = "in 1 hour" if ahead else "in 5 hours"
            await rig.run(director, lobby, "tournament create", name="Big", start=start)
            await bring_regulars(rig, PLAYERS)
            members = [wire.add_member() for _ in range(PLAYERS)]
            for first in range(0, PLAYERS, 20):
                await asyncio.gather(
                    *(rig.run(m, lobby, "tournament register") for m in members[first : first + 20])
                )
            if ahead:
                await until(lambda: len(rig.guild.channels) > tables, "the threads", patience)
            rig.players.join(*members)
            dealt, mailed, began = {}, {}, time.monotonic()

            def written(message):
                if message.channel.recipient:
                    mailed.setdefault(message.reader, time.monotonic() - began)
                elif message.hand_id:
                    dealt.setdefault(message.channel, time.monotonic() - began)

            wire.on_write.append(written)
            await rig.confirm(director, lobby, "tournament start")
            await until(lambda: (len(dealt), len(mailed)) == (tables, PLAYERS), "every hand and DM", patience)
            table(
                {
                    "Threads": f"{'made ahead' if ahead else 'none ahead'}, 50 in {window:.0f} s",
                    "Tables": tables,
                    "First hand": f"{min(dealt.values()):.1f} s",
                    "Everyone has My cards": f"{max(dealt.values()):.1f} s",
                    "Everyone has a DM": f"{max(mailed.values()):.1f} s",
                    "429s": dict(wire.counts.too_many),
                    "Missed": wire.counts.missed,
                }
            )


async def refused_dms(checkout):
    with tempfile.TemporaryDirectory() as folder:
        async with rig_for(folder, 300, think=0.5, checkout=checkout) as rig:
            rig.wire.new_dms_refused = 20026
            await rig.open_table(6)
            await asyncio.sleep(REFUSED_SECONDS)
            refused = rig.wire.counts.rejected[20026]
            table({"Hands": rig.witness.hands_shown, f"Refused in {REFUSED_SECONDS} s": refused})


async def main(arguments):
    for name in arguments.scenarios or SCENARIOS:
        await (refused_dms(arguments.bot) if name == "dms" else tournament(name == "ahead", arguments.window))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    parser.add_argument("--window", type=float, default=20, help="seconds for 50 threads; Discord's is 300")
    parser.add_argument("--bot", type=Path, default=ROOT, metavar="CHECKOUT", help="for dms, another bot")
    asyncio.run(main(parser.parse_args()))
