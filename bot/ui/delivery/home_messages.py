"""Keeps one message in each home channel showing what is on. A quiet server has no timer and makes no request."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from functools import partial

import discord
from msgspec.structs import replace

from bot.clock import Alarm
from bot.storage import guilds, homes
from bot.storage.homes import HomeRecord
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.tournaments.director import Director
from bot.tournaments.views import Announcer
from bot.ui.delivery.home_channel import is_seen_by_all_in, missing_permissions
from bot.ui.delivery.live_message import OLD_MESSAGE_EDITS, UNKNOWN_MESSAGE, delete_message, nonce
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.pages.home import home_page
from bot.ui.pages.page import Page
from bot.upkeep import whats_on
from bot.upkeep.whats_on import ListedTable

SPACING_SECONDS = 10
"""Changes that come closer together than this share an edit."""


class HomeMessage(Reconciler):
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        guild_id: int,
        listed: dict[int, ListedTable],
    ) -> None:
        super().__init__(tables.clock)
        self._client, self._database, self._director = client, tables.database, director
        self._guild_id, self._listed = guild_id, listed
        self.record = HomeRecord()
        self._stored: HomeRecord | None = None
        self._was_active = self._was_chosen = False
        self._deleted_id: int | None = None
        self._next_pass = 0.0
        self._spacing, self._day_end = (Alarm(self.clock, self._refresh_now) for _ in range(2))

    def __repr__(self) -> str:
        return f"The home message of server {self._guild_id}"

    def note_activity(self) -> None:
        self._was_active = True
        self.check()

    def check(self) -> None:
        if (wait := self._next_pass - self.clock.steady()) > 0:
            self._spacing.set_in(wait)
        else:
            self.refresh()

    def chosen(self) -> None:
        self._was_chosen = True
        self.refresh()

    def deleted(self) -> None:
        self._deleted_id, self._was_active = self.record.message_id, False
        self.refresh()

    async def reconcile(self) -> None:
        if self._stored is None:
            self.record = self._stored = await homes.get(self._database.reader, self._guild_id)
        if self._deleted_id and self._deleted_id == self.record.message_id:
            self._count_deletion()
        if self._was_chosen:
            self.record, self._was_chosen = replace(self.record, deletions=0), False
        was_active, self._was_active = self._was_active, False
        try:
            with urgency(Urgency.COSMETIC):
                await self._show(was_active)
        except Exception:
            self._was_active |= was_active
            raise
        finally:
            if self.record != self._stored:
                async with self._database.transaction() as tx:
                    await homes.save(tx, self._guild_id, self.record)
                self._stored = self.record

    async def failed(self, error: Exception) -> bool:
        return not self.is_hopeless(error)

    async def _show(self, was_active: bool) -> None:
        guild = self._client.get_guild(self._guild_id)
        if guild is None or guild.unavailable:
            return
        reader = self._database.reader
        settings = await guilds.settings(reader, guild.id)
        if (settings.home_channel_id or None) != self.record.channel_id:
            await self._take_down(self.record)
            self.record = HomeRecord(settings.home_channel_id or None, posts=self.record.posts)
        channel = self._usable(self.record.channel_id)
        if channel is None or self.record.is_off:
            return
        tournaments = [view.tournament for view in self._director.views(guild.id)]
        may_list = partial(is_seen_by_all_in, channel)
        on = await whats_on.look_up(
            reader, guild.id, settings, self._listed.values(), tournaments, may_list, self.clock.now()
        )
        # Today's leader must not be left standing tomorrow.
        self._day_end.set(on.day_ends_at + 1 if on.finishers else None)
        page = home_page(on, settings)
        if self.record.message_id and self.record.digest != _digest(page):
            await self._edit(channel, self.record.message_id, page)
        if not (self.record.message_id or self.record.is_off) and (was_active or not self.record.deletions):
            await self._post(channel, page)

    async def _edit(self, channel: discord.TextChannel, message_id: int, page: Page) -> None:
        self._next_pass = self.clock.steady() + SPACING_SECONDS
        # An edit that fails may still have landed.
        self.record = replace(self.record, digest="")
        try:
            await channel.get_partial_message(message_id).edit(**page.arguments())
            self.record = replace(self.record, digest=_digest(page))
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                self._count_deletion()
            elif error.code == OLD_MESSAGE_EDITS:
                worn = self.record
                await self._post(channel, page)
                await self._take_down(worn)
            else:
                raise

    async def _post(self, channel: discord.TextChannel, page: Page) -> None:
        key = nonce("home", channel.id, self.record.posts)
        message = await channel.send(**page.arguments(), nonce=key, silent=True)
        # An earlier try whose reply was lost may have posted an older page under this nonce.
        digest = "" if self.failing else _digest(page)
        self.record = replace(self.record, message_id=message.id, digest=digest, posts=self.record.posts + 1)
        if not digest:
            self.refresh()

    async def _take_down(self, record: HomeRecord) -> None:
        if record.message_id and (channel := self._usable(record.channel_id)):
            await delete_message(self._client.get_partial_messageable(channel.id), record.message_id)

    def _usable(self, channel_id: int | None) -> discord.TextChannel | None:
        """Asked of the cache, since refused requests count toward a ban."""
        channel = self._client.get_channel(channel_id or 0)
        if isinstance(channel, discord.TextChannel) and not missing_permissions(channel):
            return channel
        return None

    def _count_deletion(self) -> None:
        self.record = replace(self.record, message_id=None, digest="", deletions=self.record.deletions + 1)


def _digest(page: Page) -> str:
    return hashlib.sha256(repr(page).encode()).hexdigest()[:16]


class HomeMessages:
    """Observes the tables, and passes the director's announcements on to `announcer`."""

    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        announcer: Announcer,
    ) -> None:
        self._client, self._tables, self._director = client, tables, director
        self._announcer = announcer
        tables.observers.append(self._table_changed)
        self._homes: dict[int, HomeMessage] = {}
        self._listed: defaultdict[int, dict[int, ListedTable]] = defaultdict(dict)
        """By server, and then by table."""
        self._events: dict[int, tuple[object, ...]] = {}
        """By tournament, the parts of it that a home message can show."""

    async def start(self) -> None:
        """Call it once every server is known, and again after a reconnection."""
        for view in self._tables.views():
            self._list(view.table)
        for guild_id in await homes.servers(self._tables.database.reader):
            self.follow(guild_id)

    def follow(self, guild_id: int) -> None:
        self._home(guild_id).check()

    def _table_changed(self, view: TableView) -> None:
        if self._list(view.table):
            self.note_activity(view.table.guild_id)

    def announce(self, tournament_id: int) -> None:
        event = self._director.view(tournament_id).tournament
        self._announcer.announce(tournament_id)
        shown = event.status, event.starts_at, event.plan.name
        if self._events.get(event.id) != shown:
            self._events[event.id] = shown
            self.note_activity(event.guild_id)
        if event.over:
            del self._events[event.id]

    async def roles_of(self, guild_id: int, user_id: int) -> Collection[int] | None:
        return await self._announcer.roles_of(guild_id, user_id)

    def note_activity(self, guild_id: int | None) -> None:
        """Something has happened in this server, which also brings back a message that was deleted once."""
        if home := self._homes.get(guild_id or 0):
            home.note_activity()

    def check(self, guild_id: int) -> None:
        """The message may be out of date, though nobody has played."""
        if home := self._homes.get(guild_id):
            home.check()

    def check_all(self) -> None:
        for home in self._homes.values():
            home.check()

    def chosen(self, guild_id: int) -> None:
        """A manager has named or cleared the home channel. Naming it turns the message back on."""
        self._home(guild_id).chosen()

    def deleted(self, guild_id: int | None, message_ids: set[int]) -> None:
        if (home := self._homes.get(guild_id or 0)) and home.record.message_id in message_ids:
            home.deleted()

    def forget(self, guild_id: int) -> None:
        if home := self._homes.pop(guild_id, None):
            home.retire()

    def _home(self, guild_id: int) -> HomeMessage:
        if guild_id not in self._homes:
            self._homes[guild_id] = HomeMessage(
                self._client, self._tables, self._director, guild_id, self._listed[guild_id]
            )
        return self._homes[guild_id]

    def _list(self, table: Table) -> bool:
        """Whether the table's listing has changed."""
        listed, listing = self._listed[table.guild_id], whats_on.listing_of(table)
        before = listed.pop(table.id, None)
        if listing:
            listed[table.id] = listing
        return listing != before
