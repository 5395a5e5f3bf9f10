"""Ten members send the costliest commands beside 100 tables: `python -m tools.benchmarks.flood`."""

import argparse
import asyncio
import sqlite3
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from glob import glob
from itertools import cycle, islice
from pathlib import Path
from random import Random
from statistics import median

from msgspec.structs import replace

from bot.storage import hands, records, results
from bot.storage.data_export import HANDS_PER_PART, NEWEST
from bot.study.fairness.commitment import SALT_BYTES
from bot.tournaments.seasons.results import points
from bot.ui.interactions.admission import A_MINUTE
from tests.engine.plays import random_play
from tests.identity import move_of
from tests.storage.finished import finished
from tests.tournaments.structures.sheets import repeating
from tests.wire.players import CALLING
from tests.wire.process import ROOT
from tests.wire.world import Upload, until
from tools.benchmarks import load
from tools.benchmarks.records import Direct
from tools.benchmarks.seasons import FIELD, MEMBERS, TOURNAMENTS

FLOODERS = 10
FIRST_ID = 10**9
"""Of the stored hands and tournaments: far above any that the bot gives out."""
ACKNOWLEDGE_MS, UPDATE_MS, HINT_MS, MEGABYTES = 250, 1_000, 1_500, 500
LEARNERS = 4
BARE = "A234567 2345678 3456789 456789T 56789TJ 6789TJQ 789TJQK 89TJQKA".replace(" ", " vs ")
COMMANDS = (
    ("compare", {"hands": BARE, "game": "razzdeucey"}),
    ("odds", {"hands": "A23 456 789 TJQ KA2 345 678 9TJ".replace(" ", " vs "), "game": "razzdeucey"}),
    ("season standings", {"page": MEMBERS // 10}),
    ("stats", {}),
    ("history", {}),
    ("hand", {}),
    ("leaderboard", {"period": "all"}),
    ("structure show", {"name": "standard", "players": 1_000}),
    ("verify", {"id": FIRST_ID}),
    ("review", {}),
    ("rules", {"topic": "who pays the bring-in when two players show the same card in razzdeucey"}),
    # The first two are past the limits, and the third is as much as they let through.
    *(
        ("structure import", {"file": Upload("levels.xlsx", repeating(text, rows)), "name": "Hostile"})
        for text, rows in (("-" * 1_500_000, 500), ("a" * 400, 100), ("1 a/2 b 3k", 180))
    ),
)
BUTTONS = (f"dossier:{NEWEST}:{NEWEST}", "download:0", "season-csv:1", "review:0")
REFUSALS = ("Try again", "try again", "Press again")


async def store_a_past(path, guild, channel, members):
    """A full download of eight-handed hands for each member, and a large season."""
    rng = Random(1)
    pool = [finished(random_play(rng, "razz", stacks=[2_000] * 8, fold_weight=1.5)) for _ in range(50)]
    salt = rng.randbytes(SALT_BYTES)
    pool = [replace(hand, shuffle=replace(hand.shuffle, salt=salt)) for hand in pool]
    with closing(sqlite3.connect(path)) as db:
        tx = Direct(db)
        for number in range(HANDS_PER_PART * len(members) // 8):
            user_ids = tuple(members[(number + seat) % len(members)].id for seat in range(8))
            hand = replace(
                rng.choice(pool),
                id=FIRST_ID + number,
                guild_id=guild.id,
                channel_id=channel.id,
                user_ids=user_ids,
            )
            await hands.save(tx, hand)
            await records.add(tx, hand)
        for number in range(FIRST_ID, FIRST_ID + TOURNAMENTS):
            db.execute("INSERT INTO season_events VALUES (?, ?, 1, 'counts')", (number, guild.id))
            db.executemany(
                "INSERT INTO results VALUES (?, ?, ?, 1, ?, ?, ?, 1, 100, 0, ?, 0)",
                [
                    (number, user, guild.id, f"Player {user}", place, FIELD, points(place, FIELD))
                    for place, user in enumerate(rng.sample(range(1, MEMBERS + 1), FIELD), start=1)
                ],
            )
        await results.add_up(tx, guild.id, results.Season(1))
        db.commit()


async def flood(wire, member, channel, menu, requests, sent):
    for request in requests:
        if isinstance(request, str):
            sent.append(wire.press_id(member, menu, request))
        else:
            sent.append(wire.slash(member, channel, request[0], **request[1]))
        await asyncio.sleep(60 / A_MINUTE)


async def look_on(rig, channel, waits):
    """Each second, someone new asks one small question."""
    while True:
        member, began = rig.wire.add_member(), time.monotonic()
        await rig.run(member, channel, "compare", hands="86542 vs 8753A")
        waits.append(time.monotonic() - began)
        await asyncio.sleep(1)


async def learn(rig, member, channel, waits):
    """Plays practice hands, and asks for a Hint at every turn."""
    wire, rng, answered = rig.wire, Random(member.id), set()

    def panel_with(*patterns):
        panels = [m for m in channel.seen_by(member) if m.reader and m.buttons][-1:]
        return next((m for m in panels if (ids := m.ids(*patterns)) and (m.id, ids[0]) not in answered), None)

    await rig.run(member, channel, "practice")
    while True:
        panel = await until(lambda: panel_with("act") or panel_with("next"), "a learner's turn")
        if panel.ids("hint"):
            before, press = panel.text, wire.press(member, panel, "hint")
            await until(lambda panel=panel, before=before: panel.text != before, "a Hint")
            waits.append(time.monotonic() - press.sent_at)
        await asyncio.sleep(rng.uniform(2, 6))
        offers = panel.ids("act") or panel.ids("next")
        chosen = next((each for each in offers if move_of(each) in CALLING), offers[0])
        answered.add((panel.id, offers[0]))
        wire.press_id(member, panel, chosen)


def family(pid):
    children = [Path(path).read_text().split() for path in glob(f"/proc/{pid}/task/*/children")]
    return [pid, *(int(child) for each in children for child in each)]


async def watch_memory(bot, sizes):
    """The bot and its children together. RSS counts a shared library in every process, and PSS counts it once."""
    while True:
        with suppress(OSError, IndexError):  # a worker is being replaced
            texts = [Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in family(bot.pid)]
            for name, found in sizes.items():
                found.append(sum(int(text.split(f"\n{name}:")[1].split()[0]) for text in texts) / 1024)
        await asyncio.sleep(0.5)


def outcome(interaction, refusals):
    """The wire keeps a channel's last 100 messages, so an answer that is very late has nowhere to go."""
    if interaction.answer_id is None:
        return "Unanswered"
    return "Refused" if interaction.answer_id in refusals else "Answered"


async def main(tables, seconds, checkout):
    load.MEASURE_SECONDS = seconds
    with tempfile.TemporaryDirectory() as folder:
        async with load.rig_for(folder, 600 + 3 * seconds, checkout=checkout, start=False) as rig:
            await rig.bot.start(constants={"bot.work:START_AHEAD": True})
            wire = rig.wire
            channel, members = (
                wire.add_channel(rig.guild),
                [wire.add_member(admin=True) for _ in range(FLOODERS)],
            )
            await store_a_past(rig.bot.database, rig.guild, channel, members)
            # A channel each, as the wire keeps only so many messages in one.
            channels = [wire.add_channel(rig.guild) for _ in members]
            menus = [await rig.run(*pair, "privacy") for pair in zip(members, channels, strict=True)]
            learners = [(wire.add_member(), wire.add_channel(rig.guild)) for _ in range(LEARNERS)]
            add_member = wire.add_member
            await load.bring_regulars(rig, tables * load.SEATS)
            await load.open_tables(rig, tables)
            wire.add_member = add_member
            await asyncio.sleep(load.SETTLE_SECONDS)
            calm = await load.measure(rig)

            sent, waits, requests = [], [], (*COMMANDS, *BUTTONS)
            refusals = set()

            def note_refusal(message):
                if message.channel in channels and any(words in message.text for words in REFUSALS):
                    refusals.add(message.id)

            wire.on_write.append(note_refusal)
            tasks = [
                asyncio.create_task(flood(wire, *each, islice(cycle(requests), number, None), sent))
                for number, each in enumerate(zip(members, channels, menus, strict=True))
            ]
            tasks.append(asyncio.create_task(look_on(rig, channel, waits)))
            hints, sizes = [], {"Rss": [], "Pss": []}
            tasks += [asyncio.create_task(learn(rig, *each, hints)) for each in learners]
            tasks.append(asyncio.create_task(watch_memory(rig.bot, sizes)))
            flooded = await load.measure(rig)
            for task in tasks:
                if task.done():
                    task.result()
                task.cancel()
            load.table({"Tables": tables} | calm, {"Tables": f"{tables}, flooded"} | flooded)
            await until(lambda: waits, "an onlooker's answer")
            load.table(
                {"Sent": len(sent)}
                | dict.fromkeys(("Answered", "Refused", "Unanswered"), 0)
                | Counter(outcome(each, refusals) for each in sent)
                | {"An onlooker's /compare, median / worst s": f"{median(waits):.2f} / {max(waits):.2f}"}
            )
            hint_p99, megabytes = load.percentile_ms(hints, 0.99), max(sizes["Pss"])
            load.table(
                {
                    "Hints": len(hints),
                    "Hint, p50 / p99 ms": f"{load.percentile_ms(hints, 0.5)} / {hint_p99}",
                    "All processes, peak RSS / PSS MB": f"{max(sizes['Rss']):.0f} / {megabytes:.0f}",
                    "Workers replaced": rig.bot.log.count("is being replaced"),
                }
            )
            assert "ERROR" not in rig.bot.log, "the bot logged an error"
    acknowledged, updated = (
        int(flooded[f"{what}, p50 / p99 ms"].split(" / ")[1].replace(",", ""))
        for what in ("Acknowledged", "Updated")
    )
    if flooded["Missed"] or acknowledged > ACKNOWLEDGE_MS or updated > UPDATE_MS:
        raise SystemExit(f"The tables missed their p99 of {ACKNOWLEDGE_MS} ms and {UPDATE_MS:,} ms.")
    if int(hint_p99.replace(",", "")) > HINT_MS or megabytes > MEGABYTES:
        raise SystemExit(f"A Hint's p99 was over {HINT_MS:,} ms, or the processes took over {MEGABYTES} MB.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=120, help="to measure for, calm and then flooded")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--checkout", type=Path, default=ROOT, help="measure this bot instead")
    arguments = parser.parse_args()
    asyncio.run(main(arguments.tables, arguments.seconds, arguments.checkout))
