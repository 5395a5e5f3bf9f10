"""The real process under load on the wire, in real time: `python -m tools.benchmarks.load [SCENARIO...]`."""

import argparse
import asyncio
import gc
import math
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random

from bot.storage import users
from bot.storage.database import Database
from tests.identity import move_of
from tests.wire.process import ROOT
from tests.wire.rig import open_rig
from tests.wire.world import Channel, until

LATENCY = 0.1
STYLE = {"fold": 4, "check": 6, "call": 5, "bringin": 6, "complete": 2, "bet": 3, "raise": 1}
SEATS, TABLES_A_SECOND, SETTLE_SECONDS, MEASURE_SECONDS = 6, 8, 20, 60


def megabytes(bot, field="VmRSS"):
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def cpu_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def percentile_ms(seconds, share):
    """Beyond one round trip of the wire's latency."""
    return f"{1000 * (sorted(seconds)[int(share * (len(seconds) - 1))] - LATENCY):,.0f}"


def table(*rows):
    print("| " + " | ".join(rows[0]) + " |\n|" + "---|" * len(rows[0]))
    for row in rows:
        print("| " + " | ".join(map(str, row.values())) + " |")
    print(flush=True)


def decision_of(custom_id):
    return custom_id.rpartition(":")[0]


class Stopwatch:
    """From each press to the first write of its message that no longer offers that decision."""

    def __init__(self, rig):
        self.presses, self.updates, self._open = [], [], {}
        rig.players.on_press.append(self.pressed)
        rig.wire.on_write.append(self._written)

    def pressed(self, press):
        self.presses.append(press)
        self._open.setdefault(press.pressed_id, press)

    def _written(self, message):
        press = self._open.get(message.id)
        if press and decision_of(press.what) not in map(decision_of, message.ids()):
            self.updates.append(time.monotonic() - self._open.pop(message.id).sent_at)

    def overdue(self):
        """Presses that are still unanswered count with the time that they have waited so far."""
        waits = [time.monotonic() - press.sent_at for press in self._open.values()]
        return [wait for wait in waits if wait > 1]


class PanelPlayers:
    """Players who open My cards once, and press nothing on the table's own message."""

    def __init__(self, rig):
        self._rig, self._rng, self._seen = rig, Random(1), {}
        rig.wire.on_write.append(self._see)

    def _see(self, message):
        offers = message.ids("act")
        if message.reader and offers and self._seen.get(message.reader) != (turn := decision_of(offers[0])):
            self._seen[message.reader] = turn
            (chosen,) = self._rng.choices(offers, [STYLE[move_of(each)] for each in offers])
            asyncio.get_running_loop().call_later(self._rig.players.think(), self._press, message, chosen)

    def _press(self, message, chosen):
        panel = next(m for m in reversed(message.channel.seen_by(message.reader)) if m.reader and m.buttons)
        if chosen in panel.ids():
            press = self._rig.wire.press_id(message.reader, panel, chosen)
            for hook in self._rig.players.on_press:
                hook(press)


async def open_tables(rig, count, seats=SEATS, panels=False, **options):
    async def open_one(number):
        await asyncio.sleep(number / TABLES_A_SECOND)
        channel, members = await rig.open_table(seats, play=not panels, **options)
        for member in members if panels else ():
            await rig.run(member, channel, "cards")
        return channel

    openings = [asyncio.create_task(open_one(number)) for number in range(count)]
    try:
        return await asyncio.gather(*openings)
    finally:
        for opening in openings:
            opening.cancel()


async def bring_regulars(rig, count):
    """The next members are ones whose DM channels the bot knows. Opening so many would outlast the measurement."""
    wire = rig.wire
    regulars = [wire.add_member() for _ in range(count)]
    database = await Database.open(rig.bot.database)
    async with database.transaction() as tx:
        for member in regulars:
            member.dm = Channel(wire.new_id(), "", recipient=member)
            wire.channels[member.dm.id] = member.dm
            await users.save_mailbox(tx, member.id, users.Mailbox(member.dm.id))
    await database.close()
    wire.add_member = regulars.pop


def rig_for(folder, seconds, think=None, **options):
    rng = Random(1)
    # With the wire's own delays, a table then acts about every 3 s.
    think = think if think is not None else lambda: rng.uniform(1.4, 4.2)
    return open_rig(
        Path(folder),
        **{"latency": LATENCY, "style": STYLE} | options,
        think=think,
        seconds=seconds,
    )


def totals(rig):
    """Everything that is counted from the start. A measurement is the difference between two of these."""
    counts = rig.wire.counts
    return Counter(
        hands=rig.witness.hands_shown,
        bot_cpu=cpu_seconds(rig.bot.pid),
        wire_cpu=time.process_time(),
        missed=counts.missed,
        limited=counts.limited.total(),
        exempt=counts.exempt.total(),
        dms=counts.limited["dm"],
        uploads=counts.uploads,
        uploaded_bytes=counts.uploaded_bytes,
    )


async def measure(rig):
    watch, before = Stopwatch(rig), totals(rig)
    gc.disable()  # a pause of the wire's own would be counted against the bot
    await asyncio.sleep(MEASURE_SECONDS)
    gc.enable()
    used, presses = totals(rig) - before, len(watch.presses)
    hands = max(used["hands"], 1)
    acks = [press.acknowledged_at - press.sent_at for press in watch.presses if press.acknowledged_at]
    updates = watch.updates + watch.overdue()
    return {
        "Presses a second": f"{presses / MEASURE_SECONDS:.0f}",
        "Missed": used["missed"],
        "Acknowledged, p50 / p99 ms": f"{percentile_ms(acks, 0.5)} / {percentile_ms(acks, 0.99)}",
        "Updated, p50 / p99 ms": f"{percentile_ms(updates, 0.5)} / {percentile_ms(updates, 0.99)}",
        "CPU ms a press": f"{1000 * used['bot_cpu'] / presses:.1f}",
        "Requests a press": f"{(used['limited'] + used['exempt']) / presses:.1f}",
        "Uploads a press": f"{used['uploads'] / presses:.1f}",
        "kB an upload": f"{used['uploaded_bytes'] / max(used['uploads'], 1) / 1000:.0f}",
        "Limited requests a second": f"{used['limited'] / MEASURE_SECONDS:.1f}",
        "Per hand": f"{used['limited'] / hands:.1f}",
        "Of which DMs": f"{used['dms'] / hands:.1f}",
        "429s": rig.wire.counts.too_many.total(),
        "Peak MB": f"{megabytes(rig.bot, 'VmHWM'):.0f}",
        "CPU, bot / wire": f"{used['bot_cpu'] / MEASURE_SECONDS:.0%} / {used['wire_cpu'] / MEASURE_SECONDS:.0%}",
    }


async def cash(count, panels=False, restart=False, checkout=ROOT):
    with tempfile.TemporaryDirectory() as folder:
        async with rig_for(folder, 600, checkout=checkout) as rig:
            label = {"Bot": checkout.name, "Tables": f"{count}{', from panels' if panels else ''}"}
            if panels:
                PanelPlayers(rig)
            await bring_regulars(rig, count * SEATS)
            try:
                channels = await open_tables(rig, count, panels=panels)
            except TimeoutError as error:
                # Finding where it breaks is part of the job, so the other scenarios still run.
                table(label | {"Broke while they opened": error, "Missed": rig.wire.counts.missed})
                return None
            await asyncio.sleep(SETTLE_SECONDS)
            table(label | (figures := await measure(rig)))
            if restart:
                await time_a_restart(rig, channels)
            return float(figures["CPU ms a press"])


async def compare(count, panels, other, rounds):
    """The two take turns, and turns at going first, since a shared machine's speed drifts from minute to minute."""
    spent = Counter()
    for number in range(rounds):
        for checkout in (other, ROOT) if number % 2 else (ROOT, other):
            spent[checkout] += await cash(count, panels, checkout=checkout) or math.nan
    print(f"CPU a press, as a share of {other.name}'s: {spent[ROOT] / spent[other]:.2f}")


async def time_a_restart(rig, channels):
    await rig.bot.kill()
    await asyncio.sleep(1)
    began, redrawn = time.monotonic(), {}
    rig.wire.on_write.append(lambda message: redrawn.setdefault(message.channel, time.monotonic() - began))
    await rig.bot.start()
    online = time.monotonic() - began
    await until(lambda: all(channel in redrawn for channel in channels), "every table")
    last = max(redrawn[channel] for channel in channels)
    table(
        {
            "Tables": len(channels),
            "Buttons work after": f"{online:.1f} s",
            "Every table redrawn after": f"{last:.1f} s",
        }
    )
    await rig.check()


async def memory(hands=20_000):
    """Heads-up hands that fold at once, with DMs off, since Discord's limit would otherwise make this take hours."""
    with tempfile.TemporaryDirectory() as folder:
        async with rig_for(folder, 1_800, think=0.05, latency=0, style={"fold": 1}) as rig:
            channels = await open_tables(rig, 100, seats=2, speed="fast")
            for member in list(rig.wire.members.values()):
                await rig.run(member, channels[0], "settings", dms=False, auto_top_up=True)
            sizes = {}
            for mark in range(hands // 5, hands + 1, hands // 5):
                await until(lambda mark=mark: rig.witness.hands_shown >= mark, f"{mark} hands", 600)
                sizes[f"{mark:,} hands"] = f"{megabytes(rig.bot):.1f} MB"
            table(sizes)


SCENARIOS = ("20", "200", "400", "600", "20p", "200p", "memory")


async def main(names, against, rounds):
    for name in names or SCENARIOS:
        if name == "memory":
            await memory()
        else:
            count, panels = int(name.removesuffix("p")), name.endswith("p")
            await (compare(count, panels, against, rounds) if against else cash(count, panels, name == "200"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scenarios",
        nargs="*",
        help="memory, or a number of tables, which are played from panels if it ends in p",
    )
    parser.add_argument(
        "--against", type=Path, metavar="CHECKOUT", help="measure each number of tables on this bot too"
    )
    parser.add_argument("--rounds", type=int, default=4, help="how often each of the two is measured")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.scenarios, arguments.against, arguments.rounds))
