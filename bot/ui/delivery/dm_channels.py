"""Direct messages. None is essential: whatever one says is also a button away in the channel."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord.http import HTTPClient, handle_message_parameters

from bot.errors import StorageFailure
from bot.storage import users
from bot.tables.manager import TableManager
from bot.ui.delivery.failures import CLOSED_DMS, DISCORD_FAILURES, describe_failure
from bot.ui.delivery.live_message import OLD_MESSAGE_EDITS, UNKNOWN_CHANNEL
from bot.ui.delivery.pictures import PageWriter, attaching
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.pages.page import Page

log = logging.getLogger(__name__)

CLOSED_DMS_SECONDS = 24 * 3600
"""Each refused DM counts toward a ban, so closed DMs are tried only this often."""
AT_ONCE = 32
"""How many DMs are sent at once. The rest are written only when their turn comes, so none is about an old hand."""
RETRY_PAUSES = (1, 4, 15, 30, 60, 120)
HOLD_BACK_SECONDS = {40003: 15 * 60, 20026: 3600}
"""By Discord's code: DMs are being opened too fast, or the bot is suspected of spam. Trying on makes either worse."""


class DmChannels:
    def __init__(self, client: discord.Client, tables: TableManager) -> None:
        self._client, self._tables = client, tables
        self._database, self._clock = tables.database, tables.clock
        self._senders, self._opener = asyncio.Semaphore(AT_ONCE), asyncio.Lock()
        self._opens_from = self._sends_from = float("-inf")
        """On the steady clock."""

    @property
    def is_held_back(self) -> bool:
        """Whether no DM channel is being opened for anyone."""
        return self._clock.steady() < self._opens_from

    async def send(self, user_id: int, letter: Page | Callable[[int], Page | None], key: str) -> bool:
        """Whether it arrived. A function's page is made at the last moment, and None calls it off."""
        return await self.post(user_id, letter, key) is not None

    async def post(
        self, user_id: int, letter: Page | Callable[[int], Page | None], key: str, *, silent: bool = False
    ) -> int | None:
        """As `send`, but gives the message's id."""
        page_for = letter if callable(letter) else lambda _: letter
        for pause in (*RETRY_PAUSES, None):
            try:
                with urgency(Urgency.CARDS):
                    return await self._deliver(user_id, page_for, key, silent)
            except DISCORD_FAILURES as error:
                log.warning("A DM was not sent: %s", describe_failure(error))
                if pause is None or getattr(error, "status", 0) == 403:
                    break
                await asyncio.sleep(pause)
        return None

    async def _deliver(
        self, user_id: int, page_for: Callable[[int], Page | None], key: str, silent: bool
    ) -> int | None:
        if page_for(user_id) is None:
            return None
        mailbox = await users.mailbox(self._database.reader, user_id)
        if mailbox.refused_at is not None and self._clock.now() - mailbox.refused_at < CLOSED_DMS_SECONDS:
            return None
        channel_id = mailbox.channel_id
        sent: list[int] = []
        try:
            if not (channel_id := channel_id or await self._open(user_id)):
                return None
            async with self._senders:
                if self._clock.steady() < self._sends_from or (page := page_for(user_id)) is None:
                    return None
                await PageWriter(self._clock).write(
                    page, partial(_send, self._client.http, channel_id, key, silent, sent)
                )
        except discord.HTTPException as error:
            if error.code in HOLD_BACK_SECONDS:
                self._hold_back(error.code)
                self._sends_from = self._opens_from
                return None
            if error.code in CLOSED_DMS:
                await self._save(user_id, users.Mailbox(channel_id, refused_at=self._clock.now()))
                return None
            if error.code == UNKNOWN_CHANNEL:
                await self._save(user_id, users.Mailbox())
            raise
        return sent[-1]

    async def edit(self, user_id: int, message_id: int, page: Page) -> bool:
        """False if Discord refuses, as it does for a message that is gone or has had too many edits."""
        if not (channel_id := (await users.mailbox(self._database.reader, user_id)).channel_id):
            return False
        try:
            with urgency(Urgency.CARDS):
                await PageWriter(self._clock).write(
                    page, partial(_edit, self._client.http, channel_id, message_id)
                )
        except discord.HTTPException as error:
            if error.status in (400, 403, 404) or error.code == OLD_MESSAGE_EDITS:
                return False
            raise
        return True

    async def delete(self, user_id: int, message_id: int) -> None:
        if channel_id := (await users.mailbox(self._database.reader, user_id)).channel_id:
            with urgency(Urgency.CARDS), suppress(discord.Forbidden, discord.NotFound):
                await self._client.http.delete_message(channel_id, message_id)

    def send_later(self, user_id: int, page: Page, key: str) -> None:
        async def send() -> None:
            await self.send(user_id, page, key)

        self._clock.spawn(send)

    def prepare(self, user_id: int) -> None:
        """Opens the DM channel ahead of need, for a member who wants DMs."""

        async def open_quietly() -> None:
            if not (await users.preferences(self._database.reader, user_id)).dms:
                return
            with suppress(*DISCORD_FAILURES):
                await self._open(user_id)

        self._clock.spawn(open_quietly)

    async def _open(self, user_id: int) -> int | None:
        """One at a time, since Discord limits how fast they are opened. None while they are held back."""
        async with self._opener:
            if known := (await users.mailbox(self._database.reader, user_id)).channel_id:
                return known
            if self.is_held_back:
                return None
            try:
                # Only one is opened at a time, so it can be urgent without delaying players' turns.
                with urgency(Urgency.TURN):
                    channel = await self._client.create_dm(discord.Object(user_id))
            except discord.HTTPException as error:
                if error.code not in HOLD_BACK_SECONDS:
                    raise
                self._hold_back(error.code)
                return None
            await self._save(user_id, users.Mailbox(channel.id))
            return channel.id

    def _hold_back(self, code: int) -> None:
        seconds = HOLD_BACK_SECONDS[code]
        if not self.is_held_back:
            log.warning(
                "Discord refused a DM with code %d. None is opened for %d minutes.", code, seconds // 60
            )
        self._opens_from = max(self._opens_from, self._clock.steady() + seconds)

    async def _save(self, user_id: int, mailbox: users.Mailbox) -> None:
        with suppress(StorageFailure):
            async with self._database.transaction() as tx:
                await users.save_mailbox(tx, user_id, mailbox)


async def _send(
    http: HTTPClient,
    channel_id: int,
    key: str,
    silent: bool,
    sent: list[int],
    arguments: dict[str, Any],
    files: list[discord.File] | None,
) -> None:
    """As `channel.send`, but builds no `Message` from the reply. Its id is added to `sent`."""
    flags = discord.MessageFlags(suppress_notifications=True) if silent else discord.utils.MISSING
    with handle_message_parameters(**arguments, **attaching(files), nonce=key, flags=flags) as body:
        sent.append(int((await http.send_message(channel_id, params=body))["id"]))


async def _edit(
    http: HTTPClient,
    channel_id: int,
    message_id: int,
    arguments: dict[str, Any],
    files: list[discord.File] | None,
) -> None:
    with handle_message_parameters(**arguments, **attaching(files)) as body:
        await http.edit_message(channel_id, message_id, params=body)
