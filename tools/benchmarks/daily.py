"""Members playing today's hands beside busy tables, on the wire, in real time: `python -m tools.benchmarks.daily`."""

import argparse
import asyncio
import gc
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from random import Random

from tests.identity import move_of
from tools.benchmarks import load

STYLE = load.STYLE | {"fold": 3}
PATIENCE_SECONDS = 30
PLAY_SECONDS = 150
"""Enough for all but the longest sets. The last member starts this long before the time is up."""


class Members:
    """Each goes from `/daily` to their marked score, thinking for 1 to 3 s before each press."""

    def __init__(self, rig):
        self._rig, self._rng = rig, Random(1)
        self._written = defaultdict(asyncio.Queue)
        self.presses, self.updates, self.finishes, self.marks, self.without_picture = [], [], [], [], 0
        rig.wire.on_write.append(self._see)

    def _see(self, message):
        if message.reader and message.ids("setact", "setdiscard", "setnext", "setshare"):
            self._written[message.reader.id].put_nowait((time.monotonic(), message))

    async def _next_screen(self, member):
        return await asyncio.wait_for(self._written[member.id].get(), PATIENCE_SECONDS)

    async def play(self, channel, after):
        await asyncio.sleep(after)
        member = self._rig.wire.add_member()
        message, chosen = await self._rig.run(member, channel, "daily"), "today"
        while chosen:
            await asyncio.sleep(self._rng.uniform(1, 3))
            self.presses.append(press := self._rig.wire.press_id(member, message, chosen))
            shown_at, message = await self._next_screen(member)
            self.updates.append(shown_at - press.sent_at)
            self.without_picture += not any("image" in each for each in message.embeds)
            chosen = self._choice(message)
        self.finishes.append(shown_at)
        marked_at = (await self._next_screen(member))[0] if "is marking" in message.text else shown_at
        self.marks.append(marked_at - shown_at)

    def _choice(self, message):
        if offers := message.ids("setact"):
            return self._rng.choices(offers, [STYLE[move_of(each)] for each in offers])[0]
        return next(iter(message.ids("setdiscard", "setnext")), None)


def timings(presses, updates):
    acks = [press.acknowledged_at - press.sent_at for press in presses if press.acknowledged_at]
    return {
        "Presses": f"{len(presses):,}",
        "Acknowledged, p50 / p99 ms": f"{load.percentile_ms(acks, 0.5)} / {load.percentile_ms(acks, 0.99)}",
        "Updated, p50 / p99 ms": f"{load.percentile_ms(updates, 0.5)} / {load.percentile_ms(updates, 0.99)}",
    }


def megabytes_with_workers(bot):
    """Proportional set sizes, which count a shared page once."""
    pids, kilobytes = [bot.pid], 0
    for pid in pids:
        for task in Path(f"/proc/{pid}/task").iterdir():
            pids += (task / "children").read_text().split()
        kilobytes += int(Path(f"/proc/{pid}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return kilobytes / 1024


async def main(count, servers, tables, seconds):
    with tempfile.TemporaryDirectory() as folder:
        async with load.rig_for(folder, seconds + 900) as rig:
            wire = rig.wire
            channels = [wire.add_channel(wire.add_guild()) for _ in range(servers)]
            await load.bring_regulars(rig, tables * load.SEATS)
            await load.open_tables(rig, tables)
            del wire.add_member  # the regulars are all seated
            await asyncio.sleep(load.SETTLE_SECONDS * bool(tables))
            members, watch, before, began = (
                Members(rig),
                load.Stopwatch(rig),
                load.totals(rig),
                time.monotonic(),
            )
            gap = max(seconds - PLAY_SECONDS, 0) / count
            gc.disable()  # as in `load.measure`
            ends = await asyncio.gather(
                *(members.play(channels[at % servers], at * gap) for at in range(count)),
                return_exceptions=True,
            )
            gc.enable()
            if bug := next((each for each in ends if each and not isinstance(each, TimeoutError)), None):
                raise bug
            used, marks = load.totals(rig) - before, sorted(members.marks)
            rows = [{"Who": "Today's hands"} | timings(members.presses, members.updates)]
            if tables:
                rows.append(
                    {"Who": f"{tables} tables"} | timings(watch.presses, watch.updates + watch.overdue())
                )
            load.table(*rows)
            load.table(
                {
                    "Finished": f"{len(members.finishes):,} of {count:,}",
                    "Within": f"{max(members.finishes) - began:.0f} s",
                    "Marks after, p50 / p99 s": f"{marks[len(marks) // 2]:.1f} / {marks[len(marks) * 99 // 100]:.1f}",
                    f"Unmarked after {PATIENCE_SECONDS} s": len(members.finishes) - len(marks),
                    "Missed": used["missed"],
                    "Without a picture": members.without_picture,
                    "Peak MB": f"{load.megabytes(rig.bot, 'VmHWM'):.0f}",
                    "MB at the end, with workers": f"{megabytes_with_workers(rig.bot):.0f}",
                    "CPU, bot": f"{used['bot_cpu'] / (time.monotonic() - began):.0%}",
                }
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=1000)
    parser.add_argument("--servers", type=int, default=10)
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument(
        "--seconds", type=int, default=600, help=f"members start evenly over all but the last {PLAY_SECONDS}"
    )
    arguments = parser.parse_args()
    asyncio.run(main(arguments.members, arguments.servers, arguments.tables, arguments.seconds))
