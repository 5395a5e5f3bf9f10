"""What one table has posted in its channel, stored so that a restart edits the same messages."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import discord
from msgspec import Struct, field

from bot.clock import Clock
from bot.errors import StorageFailure
from bot.storage import tables as stored_tables
from bot.storage.database import Database, as_json
from bot.storage.stored_json import or_defaults
from bot.tables.state import Table
from bot.ui.delivery.live_message import delete_message, nonce
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.pages.buttons import Rows
from bot.ui.pages.page import Page
from bot.ui.pages.table.slow import Notice


class LiveDm(Struct, frozen=True, omit_defaults=True):
    """The DM that is kept up to date for one player, and what they have been told."""

    message_id: int | None = None
    hand_id: int = 0
    occasion: str = ""
    notice: Notice | None = None
    timeouts: int = 0
    away: bool = False


class Posted(Struct, omit_defaults=True):
    channel_id: int = 0
    hand_id: int = 0
    hand_message: int | None = None
    waiting_message: int | None = None
    calls: dict[str, int] = field(default_factory=dict)
    """The message for each player who is being called to the table."""
    litter: tuple[int, ...] = ()
    """Messages that are still to be deleted."""
    sends: int = 0
    unconfirmed: str | None = None
    """The nonce of a send that may have landed, but whose message is not known."""
    greeted: tuple[int, ...] = ()
    """Tournament players who have been pinged into this thread."""
    mailed: tuple[int, int] = (0, 0)
    """The hand and street whose cards have all been sent by DM."""
    dms: dict[int, LiveDm] = field(default_factory=dict)
    """At a slow table, by seated player."""
    bidden_farewell: tuple[int, ...] = ()
    """Tournament entries whose players have been told how they did."""


class PostedMessages:
    def __init__(self, client: discord.Client, database: Database, table: Table) -> None:
        self._database, self._table_id = database, table.id
        self.channel = client.get_partial_messageable(table.channel_id, guild_id=table.guild_id)
        self.posted = Posted()
        self.stalled = False
        """The database is refusing writes, so no message waits for one."""
        self._stored: str | None = None

    @property
    def loaded(self) -> bool:
        return self._stored is not None

    async def load(self) -> None:
        self._stored = await stored_tables.posted(self._database.reader, self._table_id) or "{}"
        self.posted = or_defaults(self._stored, Posted, f"table {self._table_id}")
        if self.posted.channel_id != self.channel.id:
            self.posted = Posted(self.channel.id, mailed=self.posted.mailed, dms=self.posted.dms)

    async def save(self) -> None:
        if not self.stalled and (posted := as_json(self.posted)) != self._stored:
            with suppress(StorageFailure):
                await self._database.write(stored_tables.save_posted, (self._table_id, posted))
                self._stored = posted

    def nonce(self, *purpose: object) -> str:
        """The same until a send is known to have succeeded."""
        return nonce(self.channel.id, self._table_id, self.posted.sends, *purpose)

    async def begin_send(self, *purpose: object) -> str:
        """Gives the nonce. It is stored first, because after a crash it is the only way to the message."""
        if self.posted.unconfirmed != self.nonce(*purpose):
            await self.take_back()
            self.posted.unconfirmed = self.nonce(*purpose)
            await self.save()
        return self.nonce(*purpose)

    def confirm_send(self) -> None:
        self.posted.sends, self.posted.unconfirmed = self.posted.sends + 1, None

    @contextmanager
    def noting_refusal(self) -> Iterator[None]:
        """A send that Discord refuses leaves nothing to take back."""
        try:
            yield
        except discord.HTTPException as error:
            if error.status in (400, 403, 404):
                self.posted.unconfirmed = None
            raise

    async def take_back(self) -> None:
        """Deletes the message of a send whose reply was lost.

        Sending again under its nonce returns that message or, if it never landed, posts a new one to delete.
        """
        if key := self.posted.unconfirmed:
            with self.noting_refusal():
                message = await self.channel.send("…", nonce=key, silent=True)
            self.confirm_send()
            self.discard(message.id)

    async def mention(self, user_ids: Sequence[int], text: str, purpose: str, rows: Rows = ()) -> int:
        key = await self.begin_send(purpose, *user_ids)
        with self.noting_refusal():
            message = await self.channel.send(
                **Page(text, rows=rows).pinging(user_ids).arguments(), nonce=key
            )
        self.confirm_send()
        return message.id

    def discard(self, message_id: int | None) -> None:
        if message_id is not None:
            self.posted.litter += (message_id,)


class MessageDeleter(Reconciler):
    """Deletes a table's discarded messages. It runs apart from the table's updates, so it never delays them."""

    def __init__(self, clock: Clock, messages: PostedMessages, swept: Callable[[], None]) -> None:
        super().__init__(clock)
        self._messages, self._swept = messages, swept

    def __repr__(self) -> str:
        return f"The discarded messages in channel {self._messages.channel.id}"

    async def reconcile(self) -> None:
        posted = self._messages.posted
        while posted.litter:
            with urgency(Urgency.COSMETIC), suppress(discord.NotFound):
                await delete_message(self._messages.channel, posted.litter[0])
            posted.litter = posted.litter[1:]
        self._swept()

    async def failed(self, error: Exception) -> bool:
        if self.is_hopeless(error):
            self._messages.posted.litter = ()
        return True
