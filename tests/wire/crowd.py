"""The members of a server whose bot keeps being killed."""

import asyncio
import re
from collections import defaultdict
from itertools import count

from bot.engine.games import GAMES
from bot.tables.play import flow
from tests.wire.players import hand_number
from tests.wire.records import ENTRY_CHIPS, Order, Records
from tests.wire.world import until

CASH_TABLES, LOBBIES = 2, 3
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
GREETING = "your seat in"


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
        rig.players.defer_private = lambda: (
            6 if rng.random() < 0.02 else rng.uniform(0.1, 0.6)
        )  # 6 s earns a ping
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
            ("a ping", message.id): _PING.search(text) or GREETING in text,
        }
        for name, what in re.findall(r"(Player\d+)\W* (?:is )?(out|move)", message.body):
            cues["a table move" if what == "move" else "a knock-out", name, channel.id] = channel.parent
        for occasion in [each for each, applies in cues.items() if applies and each not in self.seen]:
            self.seen.add(occasion)
            self.on_cue(occasion[0])
