"""/stats, /leaderboard and pages of /history on a million stored hands. An argument sets another number."""

import asyncio
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.storage import hands, ledger, migrations, records, results
from bot.storage.database import Database
from bot.storage.hands import HandFilter
from bot.storage.records import Period
from bot.study.fairness.commitment import SALT_BYTES
from bot.tables import stakes
from bot.tables.state import Person
from bot.ui.delivery.pictures import picture_of
from bot.ui.interactions.record_lookup import look_up_leaderboard, look_up_player
from cogs.history import _list
from tests.engine.plays import random_play
from tests.storage.finished import finished

GUILD, CHANNEL, REGULAR = 10**18, 10**18 + 1, 10**18 + 2
"""As long as Discord's ids. The regular is in three hands out of ten."""
PLAYERS, POOL, TOURNAMENTS, REPEATS = 10_000, 3_000, 2_000, 100
NOW = datetime(2026, 5, 31, 23, tzinfo=UTC).timestamp()
"""The last hour of both a week and a month, when their boards are fullest."""
TWO_YEARS = 730 * 86_400
FILTERS = {
    "no filter": HandFilter(),
    "one game, pots of 10 big bets or more": HandFilter("razzdugi", "cash", "10"),
    "no match, so that every hand is searched": HandFilter(purse="tournament"),
}
PARTS = {
    "Record and deck": ("hands",),
    "Players, with their index": ("hand_players",),
    "Summaries, for the filters": ("hand_summaries",),
    "Ledger, with its indexes": ("transfers", "entries", "accounts"),
    "Running totals and graphs": ("record_totals", "record_winnings", "record_curve"),
}


class Direct:
    """Stands in for a transaction, so that the bot's own writers run without a hop to a thread."""

    def __init__(self, connection):
        self.connection = connection

    async def execute(self, sql, parameters):
        self.connection.execute(sql, parameters)

    async def executemany(self, sql, parameters):
        self.connection.executemany(sql, parameters)

    async def execute_fetchall(self, sql, parameters):
        return self.connection.execute(sql, parameters).fetchall()


def played_pool(rng):
    pool = []
    for _ in range(POOL):
        game = rng.choice(["razz"] * 5 + list(GAMES))
        level = rng.choice(list(stakes.presets().values()))
        stacks = [rng.randint(10, 60) * level.big_bet for _ in range(rng.choice([2, 2, 3, 3, 4, 5, 6, 7]))]
        hand = finished(random_play(rng, game, stacks=stacks, stakes=level, fold_weight=1.5))
        second_deck = hand.shuffle.second_deck if GAMES[game].is_super else ()
        shuffle = replace(hand.shuffle, second_deck=second_deck, salt=rng.randbytes(SALT_BYTES))
        pool.append(replace(hand, guild_id=GUILD, channel_id=CHANNEL, shuffle=shuffle))
    return pool


def dealt(rng, pool, total):
    """Sittings of twenty hands, evenly over two years and onward."""
    by_seats = {}
    for hand in pool:
        by_seats.setdefault(len(hand.user_ids), []).append(hand)
    ids = count(1)
    while True:
        seats = len(rng.choice(pool).user_ids)
        numbers = rng.sample(range(1, PLAYERS), seats)
        if rng.random() < 0.3:
            numbers[rng.randrange(seats)] = 0
        user_ids, names = tuple(REGULAR + n for n in numbers), tuple(f"Player {n}" for n in numbers)
        for hand in rng.choices(by_seats[seats], k=20):
            number = next(ids)
            at = NOW - TWO_YEARS * (1 - number / total)
            yield replace(hand, id=number, finished_at=at, user_ids=user_ids, names=names)


def nets(hand):
    stacks = zip(hand.user_ids, hand.record.starting_stacks, hand.record.finishing_stacks, strict=True)
    return [(user_id, after - before) for user_id, before, after in stacks if after != before]


def transfer_key(hand):
    return f"t{hand.id // 200}.{hand.id % 200 * 20}.0"


async def build(path, source, total):
    migrations.migrate(path)
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000; BEGIN"
        )
        tx = Direct(db)
        db.executemany(
            "INSERT INTO accounts VALUES (?, ?, 'seat', 1, ?, 1000000000)",
            [(n + 1, GUILD, REGULAR + n) for n in range(PLAYERS)],
        )
        for _ in range(total):
            hand = next(source)
            await hands.save(tx, hand)
            await records.add(tx, hand)
            db.execute(
                "INSERT INTO transfers VALUES (?, ?, ?, 'hand', ?)",
                (hand.id, transfer_key(hand), GUILD, hand.finished_at),
            )
            legs = [(hand.id, user_id - REGULAR + 1, net) for user_id, net in nets(hand)]
            db.executemany("INSERT INTO entries VALUES (?, ?, ?)", legs)
        for number in range(TOURNAMENTS):
            result = results.Result(
                REGULAR, "Player 0", number % 9 + 1, 9, 1, 100, 900 * (number % 9 == 0), 1
            )
            await results.save(tx, GUILD, number, NOW, [result])
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")


def report_size(path, total):
    with closing(sqlite3.connect(path)) as db:
        sizes = dict(
            db.execute(
                "SELECT tbl_name, sum(pgsize) FROM dbstat('main', 1) JOIN sqlite_schema USING (name) GROUP BY 1"
            )
        )
        (seats,) = db.execute(
            "SELECT sum(hands) FROM record_winnings WHERE guild_id = ?", (GUILD,)
        ).fetchone()
    print(f"\n{seats / total:.1f} players a hand.\n\n| Stored | Bytes per hand |\n|---|---|")
    for part, tables in PARTS.items():
        print(f"| {part} | {sum(sizes[table] for table in tables) / total:,.0f} |")
    print(f"| **The whole file** | **{path.stat().st_size / total:,.0f}** |")


async def timed(work, repeats=REPEATS):
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        await work()
        times.append(1000 * (time.perf_counter() - began))
    return times


def row(label, times):
    figures = statistics.median(times), statistics.quantiles(times, n=20)[-1], max(times)
    print(f"| {label} | {' | '.join(f'{figure:.1f}' for figure in figures)} |")


async def questions(reader):
    def stats(user_id, game=records.ALL_GAMES):
        async def ask():
            page = await look_up_player(reader, GUILD, Person(user_id, "Player"), True, game, time.time())
            page.arguments((await picture_of(page.picture)).filename)

        return ask

    def leaderboard(period):
        async def ask():
            (await look_up_leaderboard(reader, GUILD, REGULAR, period, NOW)).arguments()

        return ask

    def page_of_hands(only):
        async def ask():
            page = await _list(reader, GUILD, REGULAR, only, {})
            page.arguments(page.picture and (await picture_of(page.picture)).filename)

        return ask

    async def history():
        assert await hands.of_player(reader, GUILD, REGULAR, 10, before=middle)

    middle = (await hands.of_player(reader, GUILD, REGULAR, 1))[0].id // 2
    leaders = (await records.leaderboard(reader, GUILD, Period.ALL, NOW, REGULAR, 2)).leaders
    other = next(rank.user_id for rank in leaders if rank.user_id != REGULAR)
    asked = {}
    for user_id, game in ((REGULAR, ""), (REGULAR, "razz"), (other, "")):
        played = (await records.career(reader, GUILD, user_id, game)).totals.hands
        asked[f"`/stats{game and f' game: {game}'}`, {played:,} hands"] = stats(user_id, game)
    for period in Period:
        board = await records.leaderboard(reader, GUILD, period, NOW, REGULAR, 1)
        asked[f"`/leaderboard {period}`, {board.players:,} players"] = leaderboard(period)
    for label, only in FILTERS.items():
        asked[f"`/history`, {label}"] = page_of_hands(only)
    return asked | {"Reading ten hands from the middle of the longest history": history}


async def measure(database, source):
    asked = await questions(database.reader)
    print("\n| Answer | Median ms | 95% ms | Worst ms |\n|---|---|---|---|")
    for label, ask in asked.items():
        row(label, await timed(ask))

    async def store(counted=True):
        hand = next(source)
        amounts = {ledger.seat(1, user_id): net for user_id, net in nets(hand)}
        async with database.transaction() as tx:
            await ledger.post_once(tx, ledger.Transfer(transfer_key(hand), GUILD, "hand", NOW, amounts))
            await hands.save(tx, hand)
            if counted:
                await records.add(tx, hand)

    async def keep_asking():
        while not done.is_set():
            for ask in asked.values():
                await ask()

    print("\n| Committing a finished hand | Median ms | 95% ms | Worst ms |\n|---|---|---|---|")
    await timed(store)  # the first commits wait for the bulk load to reach the disk
    row("Without the running totals", await timed(lambda: store(counted=False), 1000))
    row("With them", await timed(store, 1000))
    done = asyncio.Event()
    asking = asyncio.create_task(keep_asking())
    row("With them, while those answers run back to back", await timed(store, 1000))
    done.set()
    await asking


async def main(total):
    rng, began = Random(1), time.perf_counter()
    source = dealt(rng, played_pool(rng), total)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "razzbot.sqlite3"
        await build(path, source, total)
        print(
            f"{total:,} hands, built in {time.perf_counter() - began:.0f} s. SQLite {sqlite3.sqlite_version}."
        )
        report_size(path, total)
        database = await Database.open(path)
        try:
            await measure(database, source)
        finally:
            await database.close()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
