"""The members of a server whose bot keeps being killed."""

import asyncio
from collections import defaultdict
from itertools import count

from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.tables.assignment import DealMethod
from bot.tables.play import flow
from bot.tables.state import Ending, Happening
from tests.identity import move_of
from tests.wire.records import ENTRY_CHIPS, Order, Records
from tests.wire.stored import first_row, table_in
from tests.wire.world import until

CASH_TABLES, LOBBIES = 2, 3
CLOSING_PRESS, LAST_CARD = (
    "a tournament fold, or a call on seventh street",
    "the last card of an all-in is due",
)
CUES = (
    *("a payout", "a table move", "a knock-out", "a tournament's start", CLOSING_PRESS, LAST_CARD),
    *("a buy-in", "a registration", "a new table message", "a ping"),
    *("a bounty", "a vote opens", "a yes to a deal", "the last yes to a deal"),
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
_PARTINGS = {Happening.MOVED: "a table move", Happening.KNOCKED_OUT: "a knock-out"}


class Crowd:
    """Keeps cash tables changing hands and tournaments coming, and calls out the moments worth a kill."""

    def __init__(self, rig, rng):
        self._rig, self._wire, self._rng = rig, rig.wire, rng
        self.director = rig.wire.add_member(admin=True)
        self.open = asyncio.Event()
        self.orders, self.tasks, self.on_cue = [], [], lambda cue: None
        self.results = defaultdict(set)
        """By channel, every message that has offered the results, the lobby among them."""
        self.tables = defaultdict(set)
        """By channel, every table that has been shown there."""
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
            terms |= {"payouts": rng.choice(("65/35", "winner takes all")), "bounty": rng.choice((0, 101))}
            terms |= {"late_registration": rng.choice((0, 1))}
            while not await self._exists(channel):
                await self._ask(
                    self.director, channel, "tournament create", name=name, start="in 2 hours", **terms
                )
            for _ in range(field_size):
                await self._enter(channel, name)
            await self._direct(
                channel, "tournament cancel" if rng.random() < 0.1 else "tournament start", name
            )
            if rng.random() < 0.5:
                await asyncio.sleep(rng.uniform(0, 10))
                await self._enter(channel, name)
            sql = "SELECT 1 FROM tournaments WHERE archived AND json_extract(state, '$.channel_id') = ?"
            while not first_row(self._rig.bot.database, sql, channel.id):
                await asyncio.sleep(0.5)
                await self._deal(channel)

    async def _direct(self, channel, command, name):
        """Asks and confirms, again if need be, until the tournament has started or is cancelled."""
        sql = (
            "SELECT 1 FROM tournaments WHERE json_extract(state, '$.channel_id') = ?"
            " AND coalesce(json_extract(state, '$.status'), 'registering') = 'registering'"
        )
        while first_row(self._rig.bot.database, sql, channel.id):
            await self._ask(self.director, channel, command, tournament=name)
            for question in [m for m in channel.seen_by(self.director) if m.ids("tleave")][-1:]:
                await self._press(self.director, question, question.ids()[0])
            await asyncio.sleep(0.2)

    async def _press(self, member, message, custom_id, cue=None):
        await self.open.wait()
        pid, sent = self._rig.bot.pid, self._wire.press_id(member, message, custom_id)
        if cue:
            self._cues[sent.id] = cue
        await until(lambda: sent.acknowledged_at or sent.missed or self._rig.bot.pid != pid, custom_id)

    async def _deal(self, lobby):
        """Now and then proposes a deal at the last table, and votes on one that is on show."""
        rng = self._rng
        for thread in [each for each in self._wire.channels.values() if each.parent is lobby]:
            stored = table_in(self._rig.bot.database, thread.id)
            if not (stored and stored.table.assignment.deals and stored.table.seats):
                continue
            table = stored.table
            players = [self._wire.members[seat.user_id] for seat in table.seats]
            ballot = next((m for m in thread.seen_by() if m.ids("vote")), None)
            if ballot:
                yes, no = ballot.ids("vote")
                for member in players:
                    cue = "the last yes to a deal" if member is players[-1] else "a yes to a deal"
                    await self._press(member, ballot, *((yes, cue) if rng.random() < 0.9 else (no,)))
            elif rng.random() < 0.1:
                method = rng.choice(list(DealMethod))
                menu = await self._private_message(players[0], thread)
                if menu:
                    await self._press(players[0], menu, f"propose:{table.id}:{method}")

    async def _private_message(self, member, channel):
        await self._ask(member, channel, "chips")
        return next((m for m in reversed(channel.seen_by(member)) if m.reader), None)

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
        stored = press.channel.parent and table_in(self._rig.bot.database, press.channel.id)
        last_street = stored and stored.play and stored.play.hand.street == 7
        if stored and move_of(press.what) in (("fold", "call") if last_street else ("fold",)):
            self._cues[press.id] = CLOSING_PRESS

    def _acknowledged(self, interaction):
        """The bot starts on a command or a press only now."""
        if (cue := self._cues.pop(interaction.id, None)) and not interaction.missed:
            self.on_cue(cue)

    def _written(self, message):
        if message.reader:
            return
        channel = message.channel
        stored = table_in(self._rig.bot.database, channel.id)
        if stored:
            self.tables[channel.id].add(stored.table.id)
        if message.ids("results"):
            self.results[channel.id].add(message.id)
        hand = stored and message.hand_id and stored.view.hand
        if channel.parent and hand and (hand.phase, hand.street) == (Phase.DEAL, 7):
            asyncio.get_running_loop().call_later(LAST_CARD_SECONDS, lambda: self.on_cue(LAST_CARD))
        won = stored and stored.table.ending is Ending.WON
        cues = {
            ("a payout", (channel.parent or channel).id): won or message.ids("results"),
            ("a tournament's start", channel.id): message.ids("mytable"),
            ("a new table message", message.id): not message.is_ping and (channel.parent or message.hand_id),
            ("a ping", message.id): stored and message.is_ping,
            ("a vote opens", message.id): message.ids("vote"),
            ("a bounty", message.id): message.is_farewell and "Bounties" in message.content,
        }
        for item in stored.table.news if stored else ():
            if item.what in _PARTINGS:
                cues[_PARTINGS[item.what], item.name, channel.id] = item.name in message.text
        for occasion in [each for each, applies in cues.items() if applies and each not in self.seen]:
            self.seen.add(occasion)
            self.on_cue(occasion[0])
