"""`python -m tests.wire.crashes [--kills N] [--seed S]` kills the real process during play, again and again.

The seed fixes the players' habits and the plan of kills. The cards and the timing are the machine's own.
"""

import argparse
import asyncio
import re
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random

import msgspec

from bot import books
from bot.engine.games import GAMES
from bot.storage.database import rows, snapshot
from bot.tables import flow
from bot.tables.state import Ending, Happening, Table
from bot.tournaments.state import Status, Tournament
from bot.ui.noticeboard import Posted
from tests.wire import invariants
from tests.wire.players import hand_number
from tests.wire.rig import open_rig
from tests.wire.witness import contradictions
from tests.wire.world import PATIENCE_SECONDS, Interaction, until

LATENCY_SECONDS, AIM_SECONDS, RECOVERY_SECONDS = 0.02, 0.03, 0.5
CASH_TABLES, LOBBIES, KILLS_BETWEEN_LOOKS = 2, 3, 10
ENTRY_CHIPS = 500
BOLD = {"Fold": 1, "Check": 2, "Call": 6, "Bring": 2, "Complete": 6, "Bet": 6, "Raise": 4}
CLOSING_PRESS, LAST_CARD = (
    "a tournament fold, or a call on seventh street",
    "the last card of an all-in is due",
)
CUES = (
    *("a payout", "a table move", "a knock-out", "a tournament's start", CLOSING_PRESS, LAST_CARD),
    *("a buy-in", "a registration", "a new table message", "a ping"),
)
LAST_CARD_SECONDS = flow.FAST_PACE * flow.RUN_OUT_SECONDS - 0.04
"""From sixth street's showing, which is itself a little late."""
ORDERS = {
    "sit": ("a buy-in", "You sat down"),
    "topup": ("a buy-in", "You added"),
    "leave": ("a cash-out", "You left"),
    "tournament register": ("a registration", "You are in **"),
}
"""What each command is called, and the words that confirm it."""
_PING = re.compile(r"it's your (turn|choice)")
_GREETING = "your seat in"


@dataclass
class Report:
    kills: Counter = field(default_factory=Counter)
    in_flight: Counter = field(default_factory=Counter)
    played: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)


@dataclass
class Order:
    """A command that moves chips. No two buy-ins are of the same amount, so each can be found again."""

    interaction: Interaction
    chips: int | None
    confirmed: bool = False


@dataclass
class Records:
    """One look at the database."""

    tables: list
    """Each with its `Posted`, closed ones too."""
    events: list
    """Each with whether it is archived."""
    wallets: list
    """Every change to a wallet, as (key, reason, user id, chips)."""

    @classmethod
    async def read(cls, database):
        async with snapshot(database) as connection:
            tables = await rows(connection, "SELECT state, coalesce(posted, '{}') FROM tables")
            events = await rows(connection, "SELECT state, archived FROM tournaments")
            wallets = await rows(
                connection,
                "SELECT key, reason, user_id, amount FROM entries JOIN transfers t ON t.id = transfer_id"
                " JOIN accounts a ON a.id = account_id WHERE kind = 'wallet' AND reason != 'welcome'",
            )
        decode = msgspec.json.decode
        return cls(
            [(decode(state, type=Table), decode(posted, type=Posted)) for state, posted in tables],
            [(decode(state, type=Tournament), archived) for state, archived in events],
            wallets,
        )

    def times_stored(self, order):
        user_id, channel_id = order.interaction.member.id, order.interaction.channel.id
        own = [(key, reason, -chips) for key, reason, user, chips in self.wallets if user == user_id]
        if order.chips:
            return sum(paid[1:] == ("buy-in", order.chips) for paid in own)
        pools = tuple(f"e{event.id}." for event, _ in self.events if event.channel_id == channel_id)
        return sum(key.startswith(pools) and paid == ENTRY_CHIPS for key, why, paid in own if why == "entry")

    def positions(self):
        """How far play has got at each table that is dealing."""
        return {
            table.id: table.hand and (table.hand.id, table.hand.decision, table.hand.settled)
            for table, _ in self.tables
            if table.deadline and not table.closed
        }


class Crowd:
    """Keeps cash tables changing hands and tournaments coming, and calls out the moments worth a kill."""

    def __init__(self, rig, rng):
        self._rig, self._wire, self._rng = rig, rig.wire, rng
        self.director = rig.wire.add_member(admin=True)
        self.open = asyncio.Event()
        self.orders, self.tasks, self.on_cue = [], [], lambda cue: None
        self.results = defaultdict(set)
        """By channel, every message that has held results."""
        self.seen = set()
        """Each cue that a message has given, with what tells it from others of its kind."""
        self._amounts, self._cues = count(500), {}
        rig.players.think = lambda: 6 if rng.random() < 0.02 else rng.uniform(0.1, 0.6)  # 6 s earns a ping
        rig.players.on_press.append(self._pressed)
        rig.wire.on_write.append(self._written)
        rig.wire.on_verdict.append(self._acknowledged)

    async def gather(self):
        """Returns once the cash tables are dealing."""
        self.open.set()
        games = self._rng.sample(list(GAMES), CASH_TABLES)
        tables = await asyncio.gather(*(self._rig.open_table(3, game=game, turn_time=10) for game in games))
        work = [self._come_and_go(*table) for table in tables] + [self._hold_events() for _ in range(LOBBIES)]
        self.tasks = [asyncio.create_task(each) for each in work]
        await until(lambda: all(channel.table for channel, _ in tables), "the first hands")

    def disperse(self):
        for task in self.tasks:
            if not task.cancel():
                task.result()

    async def _ask(self, member, channel, command, /, **options):
        """The answer's text, which is empty if the bot died first."""
        await self.open.wait()
        pid, sent = self._rig.bot.pid, self._wire.slash(member, channel, command, **options)
        order = Order(sent, options.get("buy_in") or options.get("amount"))
        if command in ORDERS:
            self.orders.append(order)
            self._cues[sent.id] = ORDERS[command][0]
        await until(lambda: sent.answer_id or sent.missed or self._rig.bot.pid != pid, f"/{command}")
        answer = channel.messages.get(sent.answer_id)
        text = answer.text if answer else ""
        order.confirmed = command in ORDERS and ORDERS[command][1] in text
        return text

    def _newcomer(self):
        member = self._wire.add_member()
        self._rig.players.join(member)
        return member

    async def _come_and_go(self, channel, regulars):
        rng, visitors = self._rng, []
        while True:
            await asyncio.sleep(rng.uniform(0.5, 3))
            if rng.random() < 0.3:
                await self._ask(rng.choice(regulars + visitors), channel, "topup", amount=next(self._amounts))
            elif len(visitors) < 2:
                visitors.append(self._newcomer())
                await self._ask(visitors[-1], channel, "sit", buy_in=next(self._amounts))
            elif await self._ask(visitors[0], channel, "leave"):
                visitors.pop(0)

    async def _hold_events(self):
        rng = self._rng
        while True:
            channel, field_size = self._wire.add_channel(self._rig.guild), rng.choice((3, 4))
            name = f"Cup {channel.id}"
            terms = {"game": rng.choice(list(GAMES)), "table_size": rng.choice((2, field_size - 1))}
            terms |= {"structure": "turbo", "starting_stack": 200, "turn_time": 10, "buy_in": ENTRY_CHIPS}
            terms |= {"late_registration": 1, "payouts": rng.choice(("65/35", "winner takes all"))}
            while not await self._exists(channel):
                await self._ask(
                    self.director, channel, "tournament create", name=name, start="in 2 hours", **terms
                )
            for _ in range(field_size):
                await self._enter(channel, name)
            command = "tournament cancel" if rng.random() < 0.1 else "tournament start"
            while not await self._ask(self.director, channel, command, tournament=name):
                pass
            if rng.random() < 0.5:
                await asyncio.sleep(rng.uniform(0, 10))
                await self._enter(channel, name)
            while not any("Finished." in m.body or "Cancelled:" in m.body for m in channel.seen_by()):
                await asyncio.sleep(0.5)

    async def _exists(self, channel):
        await self.open.wait()
        records = await Records.read(self._rig.bot.database)
        return any(event.channel_id == channel.id for event, _ in records.events)

    async def _enter(self, channel, name):
        """Somebody who gets no answer tries again, and must not pay twice."""
        member = self._newcomer()
        await asyncio.sleep(self._rng.uniform(0, 0.6))
        while not await self._ask(member, channel, "tournament register", tournament=name):
            pass

    def _pressed(self, press):
        shown = press.channel.messages[press.pressed_id]
        label = next(label for label, custom_id in shown.buttons.items() if custom_id == press.what)
        closing = ("Fold", "Call") if "**Seventh street**" in shown.body else "Fold"
        if press.channel.parent and label.startswith(closing):
            self._cues[press.id] = CLOSING_PRESS

    def _acknowledged(self, interaction):
        """The bot starts on a command or a press only now."""
        if (cue := self._cues.pop(interaction.id, None)) and not interaction.missed:
            self.on_cue(cue)

    def _written(self, message):
        if message.reader:
            return
        text, channel = message.text, message.channel
        if message.content.endswith("· results"):
            self.results[channel.id].add(message.id)
        if channel.parent and "Seventh street is coming" in text:
            asyncio.get_running_loop().call_later(LAST_CARD_SECONDS, lambda: self.on_cue(LAST_CARD))
        cues = {
            ("a payout", (channel.parent or channel).id): "The tournament is over" in text
            or "Finished." in text,
            ("a tournament's start", channel.id): "My table" in message.buttons,
            ("a new table message", message.id): message.embeds and (channel.parent or hand_number(message)),
            ("a ping", message.id): _PING.search(text) or _GREETING in text,
        }
        for name, what in re.findall(r"(Player\d+)\W* (?:is )?(out|move)", message.body):
            cues["a table move" if what == "move" else "a knock-out", name, channel.id] = channel.parent
        for occasion in [each for each, applies in cues.items() if applies and each not in self.seen]:
            self.seen.add(occasion)
            self.on_cue(occasion[0])


class Campaign:
    """One bot, one database, and many deaths."""

    def __init__(self, rig, rng, report, life_seconds):
        self._rig, self._bot, self._wire, self._rng = rig, rig.bot, rig.wire, rng
        self._report, self._life_seconds = report, life_seconds
        self._crowd, self._orders_before = Crowd(rig, rng), 0

    async def run(self, kills):
        try:
            await self._crowd.gather()
            positions = None
            for number in range(1, kills + 1):
                if number % 10 == 3:
                    await asyncio.sleep(self._rng.uniform(0, RECOVERY_SECONDS))
                    moment = "At random, while recovering from the kill before"
                else:
                    if positions:
                        await self._play_goes_on(positions, any)
                    if number % KILLS_BETWEEN_LOOKS == 0:
                        await self._look()
                    moment = await (self._any_moment() if number % 2 else self._aim())
                positions = await self._kill(moment)
                await self._bot.start()
                self._crowd.open.set()
                self._rig.players.resume()
        finally:
            self._crowd.disperse()
        await self._play_goes_on(positions, all)
        await self._look()
        await self._close_up()

    async def _any_moment(self):
        await asyncio.sleep(self._rng.uniform(0, self._life_seconds))
        return "At random, during play"

    async def _aim(self):
        """At the cues that have had fewest kills, and less choosy as time passes."""
        began, hit = time.monotonic(), asyncio.get_running_loop().create_future()
        wanted = sorted(CUES, key=lambda cue: self._report.kills[f"Just after {cue}"])

        def on_cue(cue):
            patience_spent = (time.monotonic() - began) / self._life_seconds
            if cue in wanted[: 3 + int(patience_spent * len(CUES))] and not hit.done():
                hit.set_result(cue)

        self._crowd.on_cue = on_cue
        cue = await asyncio.wait_for(hit, PATIENCE_SECONDS)
        await asyncio.sleep(self._rng.uniform(0, AIM_SECONDS))
        return f"Just after {cue}"

    async def _kill(self, moment):
        assert self._bot.running, "The bot stopped by itself"
        self._crowd.open.clear()
        await self._bot.kill()
        self._rig.players.rest()
        await asyncio.sleep(2 * LATENCY_SECONDS)  # what it had sent still lands
        records = await Records.read(self._bot.database)
        self._report.kills[moment] += 1
        self._report.in_flight.update(set(self._in_flight(records)))
        self._orders_before = len(self._crowd.orders)
        await self._check_what_is_stored(records)
        return records.positions()

    def _in_flight(self, records):
        for order in self._crowd.orders[self._orders_before :]:
            sent = order.interaction
            if not sent.answer_id and sent.what == "leave":
                yield "A cash-out, not answered"
            elif not sent.answer_id:
                stored = "stored but not answered" if records.times_stored(order) else "sent but not stored"
                yield f"{ORDERS[sent.what][0].capitalize()}, {stored}"
        for table, posted in records.tables:
            if table.in_hand:
                yield "A tournament hand" if table.assignment else "A cash hand"
            if table.channel_id < 0:
                yield "A tournament table with no thread stored"
            elif self._unrecorded(table, posted):
                yield "A message, posted but not recorded"
            if any(seat.moved and seat.user_id not in posted.greeted for seat in table.seats):
                yield "A table move, stored but not recorded as told"
            out = {item.name for item in table.news if item.what is Happening.KNOCKED_OUT}
            if any(("a knock-out", name, table.channel_id) not in self._crowd.seen for name in out):
                yield "A knock-out, stored but not shown"
            if table.ending is Ending.BROKEN:
                yield "A table break, stored but not cleared away"
        for event, archived in records.events:
            if event.over and not archived:
                yield f"A {'refund' if event.cause else 'payout'}, stored but not recorded as told"

    def _unrecorded(self, table, posted):
        known = {posted.hand_message, posted.waiting_message, *posted.calls.values(), *posted.litter}
        return [
            message
            for message in self._wire.channels[table.channel_id].seen_by()
            if message.id not in known
            and _GREETING not in message.content
            and (hand_number(message) or sys.maxsize) > posted.hand_id
        ]

    async def _check_what_is_stored(self, records, may_void=()):
        async with snapshot(self._bot.database) as connection:
            faults = [f"Audit: {fault}" for fault in (await books.audit(connection)).faults]
        sightings = self._rig.witness.sightings()
        faults += contradictions(sightings, await invariants.read_hands(self._bot.database), set(may_void))
        faults += invariants.log_faults(self._bot.log, False)
        faults += [f"The wire itself failed: {error}" for error in self._wire.own_errors]
        for order in self._crowd.orders:
            if order.interaction.what != "leave" and not order.confirmed <= records.times_stored(order) <= 1:
                faults.append(f"Stored {records.times_stored(order)} times: {order}")
        self._note(faults)

    def _note(self, faults):
        self._report.faults += [each for each in dict.fromkeys(faults) if each not in self._report.faults]

    async def _eventually(self, faults_in):
        """Waits for `faults_in(records)` to give none, and notes them if it never does."""
        deadline = time.monotonic() + PATIENCE_SECONDS / 2
        while faults := faults_in(await Records.read(self._bot.database)):
            if time.monotonic() > deadline or set(faults) <= set(self._report.faults):
                break
            await asyncio.sleep(0.25)
        self._note(faults)

    async def _play_goes_on(self, before, at):
        """`at` is `any` or `all` of the tables that were dealing."""

        def stalled(records):
            now = records.positions()
            still = [table_id for table_id in before if now.get(table_id, "on") == before[table_id]]
            return [] if at(each not in still for each in before) else [f"Stalled: tables {still}"]

        await self._eventually(stalled)
        self._report.played["Restarts after which play was seen to go on"] += 1

    async def _look(self):
        """Each channel shows its stored table, and nothing that the bot has lost track of."""

        def strays(records):
            return [
                f"Left behind in channel {table.channel_id}: {message.text[:200]!r}"
                for table, posted in records.tables
                if table.channel_id > 0
                for message in self._unrecorded(table, posted)
                if message.id < newest
            ]

        newest = self._wire.new_id()
        self._crowd.open.clear()
        self._rig.players.rest()
        self._note(await invariants._stale_channels(self._wire, self._bot, PATIENCE_SECONDS / 2))
        await self._eventually(strays)
        self._crowd.open.set()
        self._rig.players.resume()
        self._report.played["Comparisons of every channel with the database"] += 1

    async def _close_up(self):
        """Cancels the tournaments that are still on, and goes through the accounts of them all."""
        self._rig.players.rest()
        records = await Records.read(self._bot.database)
        await self._check_what_is_stored(records)
        unfinished = [event for event, _ in records.events if not event.over]
        for event in unfinished:
            lobby = self._wire.channels[event.channel_id]
            await self._rig.run(self._crowd.director, lobby, "tournament cancel", tournament=str(event.id))
        await self._eventually(
            lambda now: (
                [f"Tournament {event.id} never ended" for event, archived in now.events if not archived]
                + [f"Table {table.id} was never cleared away" for table, _ in now.tables if table.assignment]
            )
        )
        await self._look()
        await self._bot.stop()
        records = await Records.read(self._bot.database)
        voided = [table for event in unfinished for table in self._threads(event)]
        await self._check_what_is_stored(records, [thread.id for thread in voided])
        for event, _ in records.events:
            self._note(f"Tournament {event.id} {fault}" for fault in self._event_faults(event, records))
        await self._count(records)

    def _threads(self, event):
        return [
            each
            for each in self._wire.channels.values()
            if each.parent and each.parent.id == event.channel_id
        ]

    def _event_faults(self, event, records):
        own = [entry for entry in records.wallets if entry[0].startswith(f"e{event.id}.")]
        paid_in = Counter({user: -chips for _, reason, user, chips in own if reason == "entry"})
        paid_out = [(key, user, chips) for key, reason, user, chips in own if reason != "entry"]
        finished = event.status is Status.FINISHED
        if len({key for key, _, _ in paid_out}) != bool(paid_in) or sum(entry[3] for entry in own):
            yield f"took {paid_in.total()} chips and paid {paid_out}"
        if not finished and paid_in != Counter({user: chips for _, user, chips in paid_out}):
            yield f"took {paid_in} and refunded {paid_out}"
        if (posts := len(self._crowd.results[event.channel_id])) != finished:
            yield f"posted its results {posts} times"
        public = self._wire.channels[event.channel_id].seen_by()
        if (lobbies := sum(m.content.endswith(f"tournament #{event.id}") for m in public)) != 1:
            yield f"has {lobbies} lobbies"
        if (notices := sum("was cancelled" in m.content for m in public)) != bool(paid_in and not finished):
            yield f"told of its cancellation {notices} times"
        names = [thread.name for thread in self._threads(event)]
        if len(set(names)) < len(names):
            yield f"has the threads {names}"
        for thread in self._threads(event):
            shown = thread.seen_by()
            hands = [hand_number(m) for m in shown if hand_number(m)]
            others = [m.text for m in shown if not hand_number(m) and _GREETING not in m.content]
            if len(others) > 1 or len(set(hands)) < len(hands):
                yield f"left the hands {hands} and {others} in {thread.name}"

    async def _count(self, records):
        played = self._report.played
        async with snapshot(self._bot.database) as connection:
            for purse, hands in await rows(connection, "SELECT purse, count(*) FROM hands GROUP BY purse"):
                played[f"Hands, {purse}"] += hands
            for (moves,) in await rows(
                connection, "SELECT json_extract(state, '$.moves') FROM tournament_entries"
            ):
                played["Table moves"] += moves or 0
        played.update(f"Tournaments {'refunded' if event.cause else 'paid'}" for event, _ in records.events)
        played.update(
            f"Confirmed: {ORDERS[o.interaction.what][0]}" for o in self._crowd.orders if o.confirmed
        )


async def campaign(folder, kills, seed, life_seconds=7):
    """`life_seconds` is the longest that the bot plays before a random kill. A tournament's first deal takes 5."""
    report = Report()
    options = {"seed": seed, "style": BOLD, "latency": LATENCY_SECONDS, "seconds": 300 + 30 * kills}
    try:
        async with open_rig(folder, **options) as rig:
            await Campaign(rig, Random(seed), report, life_seconds).run(kills)
            (folder / "bot.log").write_text(rig.bot.log, encoding="utf-8")
    except Exception:
        report.faults.append(f"Stopped early: {traceback.format_exc()}")
    return report


def _run_one(kills, seed):
    folder = Path(tempfile.mkdtemp(prefix="razzbot-crashes-"))
    report = asyncio.run(campaign(folder, kills, seed))
    if report.faults:
        report.faults[-1] += f"\n  This bot's data is kept in {folder}"
    else:
        shutil.rmtree(folder)
    return report


def summary(reports, seed, seconds):
    def table(heading, unit, counters):
        lines = [f"| {name} | {number:,} |" for name, number in sorted(sum(counters, Counter()).items())]
        return "\n".join([f"| {heading} | {unit} |", "|---|--:|", *lines])

    faults = [f"- {fault}" for report in reports for fault in report.faults]
    kills = sum(report.kills.total() for report in reports)
    parts = [
        f"**{kills} kills, {len(faults)} faults.** Seed {seed}, {len(reports)} bots, {seconds:.0f} s.",
        table("Moment", "Kills", [report.kills for report in reports]),
        table(
            "In flight, by the database (a kill can count in several)",
            "Kills",
            [r.in_flight for r in reports],
        ),
        table("Meanwhile", "Count", [report.played for report in reports]),
        "\n".join(faults),
    ]
    return "\n\n".join(filter(None, parts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", type=int, default=3, help="how many run side by side")
    args = parser.parse_args()
    if min(args.kills, args.bots) < 1:
        parser.error("--kills and --bots must be at least 1")
    shares = [len(range(first, args.kills, args.bots)) for first in range(min(args.bots, args.kills))]
    began = time.monotonic()
    # A process each, so that one's checks never spoil another's aim.
    with ProcessPoolExecutor(len(shares)) as pool:
        reports = list(pool.map(_run_one, shares, count(args.seed * 1000)))
    print(summary(reports, args.seed, time.monotonic() - began))
    return any(report.faults for report in reports)


if __name__ == "__main__":
    sys.exit(main())
