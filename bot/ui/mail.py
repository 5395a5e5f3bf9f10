"""Direct messages. None is essential: whatever one says is also a button away in the channel."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord
from msgspec.structs import replace

from bot.errors import StorageFailure
from bot.storage import users
from bot.tables.manager import TableManager
from bot.ui.live_message import UNKNOWN_CHANNEL
from bot.ui.page import Page
from bot.ui.replies import DISCORD_FAILURES, describe_failure

log = logging.getLogger(__name__)

CLOSED_DMS = (50007, 50278)
CLOSED_DMS_SECONDS = 24 * 3600
"""Each refused DM counts toward a ban, so closed DMs are tried only this often."""


class Mail:
    def __init__(self, client: discord.Client, tables: TableManager) -> None:
        self._client, self._tables = client, tables
        self._database, self._clock = tables.database, tables.clock

    async def send(self, user_id: int, letter: Page | Callable[[int], Page | None], key: str) -> bool:
        """Whether it arrived. A function's page is made at the last moment, and None calls it off."""
        page_for = letter if callable(letter) else lambda _: letter
        if page_for(user_id) is None:
            return False
        mailbox = await users.mailbox(self._database.reader, user_id)
        if mailbox.refused_at is not None and self._clock.now() - mailbox.refused_at < CLOSED_DMS_SECONDS:
            return False
        try:
            channel_id = mailbox.channel_id or await self._open(user_id)
            mailbox = replace(mailbox, channel_id=channel_id)
            if (page := page_for(user_id)) is None:
                return False
            channel = self._client.get_partial_messageable(channel_id, type=discord.ChannelType.private)
            await channel.send(**page.arguments(), nonce=key, suppress_embeds=not page.body)
        except DISCORD_FAILURES as error:
            code = getattr(error, "code", 0)
            if code in CLOSED_DMS:
                await self._save(user_id, replace(mailbox, refused_at=self._clock.now()))
            elif code == UNKNOWN_CHANNEL:
                await self._save(user_id, users.Mailbox())
            else:
                log.warning("A DM was not sent: %s", describe_failure(error))
            return False
        return True

    def send_later(self, user_id: int, page: Page, key: str) -> None:
        async def send() -> None:
            await self.send(user_id, page, key)

        self._clock.spawn(send)

    async def prepare(self, user_id: int) -> None:
        """Opens the DM channel ahead of need, since Discord limits how fast they are opened."""
        reader = self._database.reader
        if (await users.mailbox(reader, user_id)).channel_id is None:
            with suppress(*DISCORD_FAILURES):
                await self._open(user_id)

    async def _open(self, user_id: int) -> int:
        channel = await self._client.create_dm(discord.Object(user_id))
        await self._save(user_id, users.Mailbox(channel.id))
        return channel.id

    async def _save(self, user_id: int, mailbox: users.Mailbox) -> None:
        with suppress(StorageFailure):
            async with self._database.transaction() as tx:
                await users.save_mailbox(tx, user_id, mailbox)
