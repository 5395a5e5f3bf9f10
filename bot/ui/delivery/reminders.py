"""Sends daily reminders. Each is moved on before it is sent, so a crash can lose one but never repeats it."""

import discord

from bot.clock import Clock
from bot.sets import reminding
from bot.storage import reminders
from bot.storage.database import Database
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.live_message import nonce
from bot.ui.pages.days import reminder_page
from bot.upkeep.chore import Chore


class ReminderSender:
    def __init__(self, client: discord.Client, database: Database, clock: Clock, dms: DmChannels) -> None:
        self._client, self._database, self._clock, self._dms = client, database, clock, dms
        self.chore = Chore(clock, "Sending reminders", self._send_those_due)

    async def _send_those_due(self) -> float | None:
        """One at a time, so that they never crowd out the tables' messages."""
        while (due := await reminders.earliest(self._database.reader)) and due.due_at <= self._clock.now():
            async with self._database.transaction() as tx:
                notice = await reminding.take(tx, due, self._clock.now())
            if notice and (guild := self._client.get_guild(due.guild_id)) and not guild.unavailable:
                await self._dms.send(due.user_id, reminder_page(due, notice, guild.name), nonce(due))
        return due.due_at if due else None
