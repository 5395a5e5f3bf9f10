"""The real bot, with its real cogs and a real SQLite file, in a simulated server.

Every use of SimCord's private names is in this file.
"""

import re
from contextlib import asynccontextmanager
from random import Random
from unittest import mock

import discord
import simcord
from simcord import actors
from simcord.env import Env

from bot.client import Razzbot
from bot.engine.cards import DECK, from_codes
from bot.storage.database import snapshot
from bot.upkeep.audit import audit


class StackedRandom(Random):
    """Shuffles by a seed, unless the top of the next deck has been set."""

    def __init__(self, seed):
        super().__init__(seed)
        self.tops = []

    def sample(self, population, k):
        deck = super().sample(population, k)
        if population is DECK and self.tops:
            top = self.tops.pop(0)
            return [*top, *(card for card in deck if card not in top)]
        return deck


def text_of(message):
    """All the text of a message, its buttons and alt text included."""
    parts = [message.content or ""]
    for embed in message.embeds:
        parts += [embed.title, embed.description, embed.footer.text]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
    parts += [attachment.description for attachment in message.attachments]
    return "\n".join(filter(None, [*parts, *buttons_of(message)])).replace("\ufe0e", "")


def buttons_of(message):
    """Labels and their ids."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return {
        item["label"].replace("\ufe0e", ""): item.get("custom_id")
        for row in rows
        for item in row["components"]
    }


def answer(result):
    """The message with which the bot answered a command or a press."""
    assert result.acknowledged
    return result.followups[-1] if result.followups else result.response


def said(result):
    """The text of an answer, which must have been private."""
    message = answer(result)
    assert message.ephemeral
    return text_of(message)


async def stop(env):
    with env._bot_scope():
        await env.bot.stop_dealing()


class Club:
    """One server, with a channel and members made on demand."""

    def __init__(self, env, path, rng):
        self.env, self.path, self.rng = env, path, rng
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("poker")
        self.members = {}

    @property
    def bot(self):
        return self.env.bot

    def member(self, name, **permissions):
        roles = (
            [self.guild.create_role(name, permissions=discord.Permissions(**permissions))]
            if permissions
            else []
        )
        member = self.guild.add_member(self.env.create_user(name), roles=roles)
        self.members[member.id] = member
        return member

    async def run(self, member, command, channel=None, /, **options):
        """A slash command's private answer."""
        return said(await member.slash(channel or self.channel, command, **options))

    async def press(self, member, message, label):
        """Presses the first button whose label starts like this."""
        found = [custom_id for text, custom_id in buttons_of(message).items() if text.startswith(label)]
        assert found, f"no {label!r} among {list(buttons_of(message))}"
        result = await member.click(message, custom_id=found[0])
        assert result.acknowledged
        return result

    async def press_id(self, member, message, custom_id):
        """A press that arrives after its button has gone, or that never had one."""
        stored = self.env.backend.get_message(message.channel.id, message.id)
        result = await actors._component_interaction(
            member, stored, {"custom_id": custom_id, "component_type": 2}
        )
        assert result.acknowledged
        return result

    async def delete_channel(self, *channel_ids):
        with self.env._bot_scope():
            for channel_id in channel_ids:
                self.env.backend.delete_channel(channel_id)
        await self.env.settle()

    async def dispatch(self, event, *arguments):
        with self.env._bot_scope():
            self.bot.dispatch(event, *arguments)
        await self.env.settle()

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, down_for=0):
        await self.env.settle()
        await stop(self.env)
        await self.wait(down_for)
        await self.env.restart_bot(Razzbot(self.path, self.rng))

    def stack_deck(self, *hands, then=""):
        """The next deal: third street for each player in seat order, then cards as they come, burns included."""
        self.rng.tops.append(from_codes("".join([*hands, then]).replace(" ", "")))

    async def deal(self, count=2, channel=None, **options):
        """Opens a table, seats new members and waits for the first hand. Returns them in its seat order."""
        players = [self.member(f"Player{len(self.members) + 1}") for _ in range(count)]
        await self.run(players[-1], "table open", channel, **options)
        # The dealer marker starts on the first seat taken, which is then last in seat order.
        for player in (players[-1], *players[:-1]):
            await self.run(player, "sit", channel)
        await self.wait(10)
        return players

    def view(self, channel=None):
        return self.bot.tables.view_in((channel or self.channel).id)

    def actor(self, channel=None):
        return self.members[self.view(channel).awaited[0]]

    def hand_message(self, channel=None):
        return next(
            m for m in reversed((channel or self.channel).history()) if re.search(r"hand #\d", m.content)
        )

    def last_message(self, channel=None):
        return (channel or self.channel).history()[-1]

    def panel(self, member, channel=None):
        """The member's newest private message with buttons."""
        history = (channel or self.channel).history(viewer=member)
        return next(m for m in reversed(history) if m.flags.ephemeral and m.components)

    def public(self, channel=None):
        return [m for m in (channel or self.channel).history() if not m.flags.ephemeral]

    def dms(self, member):
        return member.user.dm_channel.history()

    def picture(self, message):
        (attachment,) = message.attachments
        assert message.embeds[0].image.url == f"attachment://{attachment.filename}"
        return self.env.backend.cdn.get(attachment.url)

    def open_command_to_all(self, name):
        """What a server's admin can do under Integrations."""
        command = next(each for each in self.env.backend.commands[None].values() if each["name"] == name)
        self.guild.set_command_permissions(int(command["id"]), {self.guild.default_role: True})

    async def act(self, *labels, channel=None):
        """Whoever's turn it is presses the first of these buttons that the table offers."""
        message = self.hand_message(channel)
        label = next(want for want in labels for text in buttons_of(message) if text.startswith(want))
        return await self.press(self.actor(channel), message, label)

    async def play_on(self, channel=None, until=lambda view: False):
        """Everyone calls, checks and discards, to the end of the hand."""
        while (view := self.view(channel)) and view.table.in_hand and not until(view):
            if not view.awaited:
                await self.wait(3)
            elif view.hand.actor is None:
                player = self.actor(channel)
                panel = answer(await self.press(player, self.hand_message(channel), "Choose"))
                await self.press(player, panel, "Discard")
            else:
                await self.act("Check", "Call", "Bring in", channel=channel)

    async def wallet(self, member):
        return await self.bot.cashier.wallet(self.guild.id, member.id)

    async def faults(self):
        async with snapshot(self.path) as connection:
            return (await audit(connection)).faults


@asynccontextmanager
async def open_club(path, seed=1):
    rng = StackedRandom(seed)
    with (
        # Timers fire only through `Club.wait`, however slow the machine is.
        mock.patch.object(Env, "_schedule_timer", lambda *_: None),
        mock.patch.dict(Env._settle_internal.__kwdefaults__, idle=0.0005),
    ):
        async with simcord.run(
            Razzbot(path, rng), shard_count=1, settle_timeout=60, check_errors=False
        ) as env:
            try:
                yield Club(env, path, rng)
                await env.settle()
            finally:
                await stop(env)
