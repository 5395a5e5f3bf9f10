"""Wallets: the welcome, daily chips, admins' corrections, and buying into a seat."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.errors import Refusal
from bot.sets import days
from bot.storage import bars, guilds, ledger, users
from bot.storage.database import Transaction
from bot.storage.hands import lessons_due
from bot.tables import allowances
from bot.tables.change import Change
from bot.tables.manager import TableManager
from bot.tables.play import hands, seating, waiting_list
from bot.tables.state import Person, Seat
from bot.tables.views import TableView


class Cashier:
    def __init__(self, tables: TableManager) -> None:
        self._tables, self._database, self._clock = tables, tables.database, tables.clock
        tables.observers.append(self._watch_stacks)

    async def wallet(self, guild_id: int, user_id: int) -> int:
        """The balance. A newcomer's wallet is opened here, with the server's starting chips."""
        reader, key = self._database.reader, f"welcome.{guild_id}.{user_id}"
        if not await ledger.is_posted(reader, key):
            async with self._database.transaction() as tx:
                chips = (await guilds.settings(tx, guild_id)).starting_chips
                await self._mint(tx, key, "welcome", guild_id, user_id, chips)
        return await ledger.balance(reader, guild_id, ledger.wallet(user_id))

    async def next_daily(self, guild_id: int) -> float:
        return (await days.today(self._database.reader, guild_id, self._clock.now())).ends_at

    async def daily(self, guild_id: int, user_id: int) -> int | None:
        """The chips given, or None if today's have been taken."""
        await self.wallet(guild_id, user_id)
        series = f"daily.{guild_id}.{user_id}."
        async with self._database.transaction() as tx:
            settings, now = await guilds.settings(tx, guild_id), self._clock.now()
            day, chips = days.day_at(settings, now), settings.daily_chips
            # By time as well as by key, since older databases number these keys by the day in UTC.
            if await ledger.is_posted_between(tx, series, day.began_at, day.ends_at):
                return None
            amounts = {ledger.HOUSE: -chips, ledger.wallet(user_id): chips}
            transfer = ledger.Transfer(f"{series}{day.began_at:.0f}", guild_id, "daily", now, amounts)
            return chips if await ledger.post(tx, transfer) else None

    async def adjust(self, key: str, guild_id: int, admin_id: int, user_id: int, chips: int, why: str) -> int:
        """Grants chips or, if negative, takes them. Returns the new balance."""
        held = await self.wallet(guild_id, user_id)
        if held + chips < 0:
            raise Refusal(f"That wallet has only {held:,} chips. Chips on a table cannot be taken.")
        deed = f"granted {chips:,} chips" if chips > 0 else f"took {-chips:,} chips"
        async with self._database.transaction() as tx:
            if await self._mint(tx, key, "admin", guild_id, user_id, chips):
                await guilds.record(
                    tx, guild_id, guilds.JournalEntry(self._clock.now(), admin_id, user_id, deed, why)
                )
            return await ledger.balance(tx, guild_id, ledger.wallet(user_id))

    async def admit(self, guild_id: int, user_id: int) -> None:
        """Refuses a member who is barred from the server's games."""
        await bars.check(self._database.reader, guild_id, user_id, self._clock.now())

    async def sit(self, table_id: int, person: Person, chips: int | None = None) -> Seat:
        held = await self.funds(table_id, person.user_id)
        preferences = await users.preferences(self._database.reader, person.user_id)
        due = await lessons_due(self._database.reader, [person.user_id])
        with self._tables.allowances.spending(allowances.SEATS, table_id, person.user_id):
            async with self._tables.change(table_id) as change:
                await self.admit(change.table.guild_id, person.user_id)
                seat = seating.sit(change, person, preferences, chips, held)
                seat.lessons = due[person.user_id]
                return seat

    async def join_waiting_list(self, table_id: int, person: Person) -> int:
        """Returns the place in line, from 1."""
        with self._tables.allowances.spending(allowances.WAITS, table_id, person.user_id):
            async with self._tables.change(table_id) as change:
                await self.admit(change.table.guild_id, person.user_id)
                return waiting_list.join(change, person)

    async def set_last_hand(self, change: Change, user_id: int, wanted: bool) -> None:
        """A bar makes the hand a player's last, which they cannot take back."""
        if not wanted:
            await self.admit(change.table.guild_id, user_id)
        seating.leave_after_hand(change, user_id, wanted)

    async def top_up(
        self, table_id: int, user_id: int, chips: int | None = None, *, to_usual: bool = False
    ) -> int:
        """`to_usual` refuses to go past the usual stack, so that a button pressed twice buys once."""
        held = await self.funds(table_id, user_id)
        async with self._tables.change(table_id) as change:
            if to_usual and chips:
                seating.check_short_by(change, user_id, chips)
            return seating.top_up(change, user_id, chips, held)

    async def set_preferences(self, user_id: int, **changed: bool) -> users.Preferences:
        async with self._database.transaction() as tx:
            preferences = replace(await users.preferences(tx, user_id), **changed)
            await users.save_preferences(tx, user_id, preferences)
            if changed.get("dms"):
                await users.save_mailbox(
                    tx, user_id, replace(await users.mailbox(tx, user_id), refused_at=None)
                )
        for view in self._tables.views():
            if view.table.is_seated(user_id):
                async with self._tables.change(view.table.id) as change:
                    if seat := change.table.seat_of(user_id):
                        seat.preferences = preferences
                        hands.follow_preferences(change, seat)
        return preferences

    async def funds(self, table_id: int, user_id: int) -> int:
        """What the member could bring to this table."""
        table = self._tables.view(table_id).table
        return seating.UNLIMITED if table.kind.free_chips else await self.wallet(table.guild_id, user_id)

    def _watch_stacks(self, view: TableView) -> None:
        table = view.table
        if table.kind.uses_wallets and not (table.in_hand or table.closed):
            for seat in filter(seating.automatic_top_up, self._tables.table(table.id).seats):
                self._clock.spawn(partial(self._restore_stack, table.id, seat.user_id))

    async def _restore_stack(self, table_id: int, user_id: int) -> None:
        with suppress(Refusal):
            held = await self.funds(table_id, user_id)
            async with self._tables.change(table_id) as change:
                chips = seating.automatic_top_up(change.seat(user_id))
                seating.top_up(change, user_id, min(chips, held), held)

    async def _mint(
        self, tx: Transaction, key: str, why: str, guild_id: int, user_id: int, chips: int
    ) -> bool:
        amounts = {ledger.HOUSE: -chips, ledger.wallet(user_id): chips}
        return await ledger.post(tx, ledger.Transfer(key, guild_id, why, self._clock.now(), amounts))
