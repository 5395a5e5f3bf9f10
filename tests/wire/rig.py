"""The unmodified `razzbot` process against the wire, a Discord on loopback that enforces its limits.

    async with open_rig(tmp_path, latency=0.1, think=3, seconds=600) as rig:
        wire, bot = rig.wire, rig.bot
        channel, members = await rig.open_table(6, turn_time=10)   # `rig.players` play them from now on
        answer = await rig.run(members[0], channel, "chips")       # a Message: .text, .ids()
        press = wire.press(members[0], channel.table, "cards")     # an Interaction: .sent_at, .acknowledged_at
        wire.faults = {"503": 0.05, "lose_reply": 0.05}            # or wire.outage, wire.gateway.cut(), ...
        await bot.kill()
        await bot.start()
        wire.faults = {}
        await rig.plays_on(channel)
        await rig.check()

For a tournament, send its commands with `rig.run` and call `rig.players.join(*members)`: they follow their
names into any thread. To measure, use `wire.counts` and the hooks `wire.on_write`, `wire.on_verdict` and
`rig.players.on_press`. `until(condition)` in `world.py` waits for anything else.
"""

import asyncio
from contextlib import asynccontextmanager

from tests.wire import invariants
from tests.wire.players import MIXED, Players, to_act
from tests.wire.process import ROOT, BotProcess
from tests.wire.server import Wire
from tests.wire.stored import table_in
from tests.wire.witness import Witness
from tests.wire.world import until

TRIES = 5


class Rig:
    def __init__(self, wire, bot, players, witness):
        self.wire, self.bot, self.players, self.witness = wire, bot, players, witness
        self.guild = wire.add_guild()

    async def run(self, member, channel, command, /, **options):
        """A command's answer. One that is not acknowledged in time is sent again."""
        for _ in range(TRIES):
            interaction = self.wire.slash(member, channel, command, **options)
            if await interaction.acknowledged():
                break
        return await interaction.answer()

    async def confirm(self, member, channel, command, /, **options):
        """Runs a command, and presses the first button of its question if it asks one."""
        question = await self.run(member, channel, command, **options)
        if question.ids("tleave"):
            await self.wire.press_id(member, question, question.ids()[0]).acknowledged()

    async def open_table(self, seats=2, channel=None, *, play=True, **options):
        """Opens a table, in a new channel unless given one, and seats new members. It deals 10 s later."""
        channel = channel or self.wire.add_channel(self.guild)
        members = [self.wire.add_member() for _ in range(seats)]
        await self.run(members[0], channel, "table open", **options)
        if play:
            self.players.join(*members)
        await asyncio.gather(*(self.run(member, channel, "sit") for member in members))
        return channel, members

    async def plays_on(self, channel, patience=None):
        """Waits for a later hand than the one on show."""
        shown = channel.table.hand_id if channel.table else 0
        await until(lambda: channel.table and channel.table.hand_id > shown, "the next hand", patience)

    async def stored(self, channel):
        """The channel's open table and its hand, as in the database."""
        return (await invariants.read_tables(self.bot.database)).get(channel.id)

    def to_act(self, channel):
        """The name of the player whose turn the channel shows."""
        stored = channel.table and table_in(self.bot.database, channel.id)
        return stored and to_act(channel.table, stored.view)

    async def check(self, **options):
        """Rests the players while `invariants.check` runs with these options."""
        self.players.rest()
        await invariants.check(self.wire, self.bot, self.witness, **options)
        self.players.resume()


@asynccontextmanager
async def open_rig(folder, *, think=0.1, style=MIXED, seed=1, start=True, checkout=ROOT, **wire_options):
    """`wire_options` are `latency`, `limits` and `seconds`, after which everything is stopped.

    The bot is the one in `checkout`.
    """
    async with Wire(seed=seed, **wire_options) as wire, asyncio.timeout(wire.seconds):
        bot = BotProcess(wire, folder, checkout)
        players = Players(wire, bot.database, think=think, seed=seed, style=style)
        witness = Witness(wire, bot.database, folder / "sightings.jsonl")
        try:
            rig = Rig(wire, bot, players, witness)
            if start:
                await bot.start()
            yield rig
        except Exception as error:
            error.add_note(f"The bot's log ends:\n{bot.log[-3000:]}")
            raise
        finally:
            players.rest()
            await bot.kill()
            wire.on_write.clear()
            witness.close()
