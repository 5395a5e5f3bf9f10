"""The start of a big tournament on the wire: `python -m tests.benchmarks.start`."""

import asyncio
import tempfile
import time

from tests.benchmarks.load import MEASURE_SECONDS, rig_for, table
from tests.wire.world import until


async def tournament(players=1_000):
    with tempfile.TemporaryDirectory() as folder:
        async with rig_for(folder, 600) as rig:
            wire, lobby, director = rig.wire, rig.wire.add_channel(rig.guild), rig.wire.add_member(admin=True)
            await rig.run(director, lobby, "tournament create", name="Big", start="in 2 hours")
            members = [wire.add_member() for _ in range(players)]
            for first in range(0, players, 20):
                await asyncio.gather(
                    *(rig.run(m, lobby, "tournament register") for m in members[first : first + 20])
                )
            await until(lambda: all(member.dm for member in members), "DM channels", 300)
            rig.players.join(*members)
            dealt, mailed, earned, began = {}, {}, wire.counts.too_many.total(), time.monotonic()

            def written(message):
                if message.channel.recipient:
                    mailed.setdefault(message.reader, time.monotonic() - began)
                elif message.hand_id:
                    dealt.setdefault(message.channel, time.monotonic() - began)

            wire.on_write.append(written)
            await rig.confirm(director, lobby, "tournament start")
            await asyncio.sleep(MEASURE_SECONDS)
            table(
                {
                    "Players": f"{players:,}",
                    "Tables dealt": len(dealt),
                    "First hand": f"{min(dealt.values()):.1f} s",
                    "Everyone has My cards": f"{max(dealt.values()):.1f} s",
                    "Everyone has a DM": f"{max(mailed.values()):.1f} s ({len(mailed):,})",
                    "429s": wire.counts.too_many.total() - earned,
                    "Missed": wire.counts.missed,
                }
            )
            await rig.check()


if __name__ == "__main__":
    asyncio.run(tournament())
