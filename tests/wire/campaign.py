"""Killing one bot again and again, and the checks after each kill."""

import asyncio
import sys
import time
import traceback
from collections import Counter
from dataclasses import dataclass, field
from random import Random

import msgspec

from bot.storage.database import rows, snapshot
from bot.tables.state import Ending, Happening
from bot.tournaments.state import Entry, Status
from bot.upkeep import audit
from tests.patience import PATIENCE_SECONDS
from tests.wire import invariants
from tests.wire.crowd import CUES, ORDERS, Crowd
from tests.wire.records import Records
from tests.wire.rig import open_rig
from tests.wire.stored import first_row
from tests.wire.witness import contradictions

LATENCY_SECONDS, AIM_SECONDS, RECOVERY_SECONDS = 0.02, 0.03, 0.5
KILLS_BETWEEN_LOOKS = 10
BOLD = {"fold": 1, "check": 2, "call": 6, "bringin": 2, "complete": 6, "bet": 6, "raise": 4}


@dataclass
class Report:
    kills: Counter = field(default_factory=Counter)
    in_flight: Counter = field(default_factory=Counter)
    played: Counter = field(default_factory=Counter)
    faults: list = field(default_factory=list)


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
            if table.vote:
                yield "A vote on a deal"
            if any(each.entry not in posted.bidden_farewell for each in table.farewells):
                yield "A player's place, stored but not recorded as told"
            if table.ending is Ending.BROKEN:
                yield "A table break, stored but not cleared away"
        for event, archived in records.events:
            if event.over and not archived:
                yield f"A {'refund' if event.cause else 'payout'}, stored but not recorded as told"

    def _unrecorded(self, table, posted):
        """A late entrant's table can take a broken one's thread, where what that one left is history."""
        known = {posted.hand_message, posted.waiting_message, *posted.calls.values(), *posted.litter}
        shown = self._wire.channels[table.channel_id].seen_by()
        breaks = [message.id for message in shown if "This table has broken up." in message.text]
        history_ends = max(breaks[: len(self._crowd.tables[table.channel_id] - {table.id})], default=0)
        return [
            message
            for message in shown
            if message.id > history_ends
            and message.id not in known
            and not (message.is_greeting or message.is_farewell)
            and (message.hand_id or sys.maxsize) > posted.hand_id
        ]

    async def _check_what_is_stored(self, records, may_void=()):
        async with snapshot(self._bot.database) as connection:
            faults = [f"Audit: {fault}" for fault in (await audit.audit(connection)).faults]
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
            await self._rig.confirm(
                self._crowd.director, lobby, "tournament cancel", tournament=str(event.id)
            )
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
        sql = "SELECT json_extract(posted, '$.lobby_message') FROM tournaments WHERE id = ?"
        results = self._crowd.results[event.channel_id] - {*first_row(self._bot.database, sql, event.id)}
        if (posts := len(results)) != finished:
            yield f"posted its results {posts} times"
        public = [m for m in self._wire.channels[event.channel_id].seen_by() if not m.is_notice]
        others = [m for m in public if m.id not in results and not m.is_ping]
        if (tables := sum(bool(m.ids("season-open")) for m in others)) > finished:
            yield f"posted the season's table {tables} times"
        if (lobbies := len(others) - tables) != 1:
            yield f"has {lobbies} lobbies"
        if (notices := sum(m.is_ping for m in public)) != bool(paid_in and not finished):
            yield f"told of its cancellation {notices} times"
        told = Counter(
            m.content for thread in self._threads(event) for m in thread.seen_by() if m.is_farewell
        )
        if finished and (len(told), told.total()) != (len(paid_in), len(paid_in)):
            yield f"had {len(paid_in)} players, and told them {told}"
        names = [thread.name for thread in self._threads(event)]
        if len(set(names)) < len(names):
            yield f"has the threads {names}"
        for thread in self._threads(event):
            shown = thread.seen_by()
            hands = [m.hand_id for m in shown if m.hand_id]
            others = [m.text for m in shown if not (m.hand_id or m.is_greeting or m.is_farewell)]
            if len(others) > len(self._crowd.tables[thread.id]) or len(set(hands)) < len(hands):
                yield f"left the hands {hands} and {others} in {thread.name}"

    async def _count(self, records):
        played = self._report.played
        async with snapshot(self._bot.database) as connection:
            for purse, hands in await rows(connection, "SELECT purse, count(*) FROM hands GROUP BY purse"):
                played[f"Hands, {purse}"] += hands
            for (state,) in await rows(connection, "SELECT state FROM tournament_entries"):
                entry = msgspec.json.decode(state, type=Entry)
                played["Table moves"] += entry.moves
                played["Players who won or kept a bounty"] += bool(entry.bounties)
        played["Deals"] += sum(bool(event.deal) for event, _ in records.events)
        played.update(f"Tournaments {'refunded' if event.cause else 'paid'}" for event, _ in records.events)
        played.update(
            f"Confirmed: {ORDERS[o.interaction.what][0]}" for o in self._crowd.orders if o.confirmed
        )


async def campaign(folder, kills, seed, life_seconds=7):
    """`life_seconds` is the longest that the bot plays before a random kill. A tournament's first deal takes 3."""
    report = Report()
    options = {"seed": seed, "style": BOLD, "latency": LATENCY_SECONDS, "seconds": 300 + 30 * kills}
    try:
        async with open_rig(folder, **options) as rig:
            await Campaign(rig, Random(seed), report, life_seconds).run(kills)
            (folder / "bot.log").write_text(rig.bot.log, encoding="utf-8")
    except Exception:
        report.faults.append(f"Stopped early: {traceback.format_exc()}")
    return report
