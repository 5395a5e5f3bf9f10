"""Barring a member from a server's games, and taking them out of the ones that they are in."""

from contextlib import suppress

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import alerts, bars, guilds, regulars, reminders
from bot.storage.bars import Bar
from bot.storage.database import Connection, Database
from bot.storage.erasure import fingerprint
from bot.tables.manager import TableManager
from bot.tables.play import seating, waiting_list
from bot.tournaments.director import Director
from bot.tournaments.state import Status

HOURS = {"1 hour": 1, "1 day": 24, "3 days": 72, "1 week": 168, "30 days": 720, "90 days": 2_160}
UNTIL_LIFTED = "until lifted"
PAGE = 5


class Barred(Struct):
    """A new bar, with what it did to the member's games."""

    bar: Bar
    tables: list[int] = []
    """The channels of the tables that they have left, or will leave after the hand."""
    refunded: list[int] = []
    """The ids of the tournaments that they were withdrawn from."""
    playing: list[int] = []
    """The ids of the running tournaments that they are still in."""


class BarList(Struct, frozen=True):
    listed: list[Bar]
    page: int
    pages: int


async def impose(
    tables: TableManager,
    director: Director,
    guild_id: int,
    moderator_id: int,
    user_id: int,
    length: str,
    reason: str,
) -> Barred:
    """`length` is a key of `HOURS`, or `UNTIL_LIFTED`. It replaces any bar that the member has."""
    if user_id == moderator_id:
        raise Refusal("You cannot bar yourself. Choose another member.")
    if length not in (*HOURS, UNTIL_LIFTED):
        raise Refusal("Choose how long from the list.")
    now = tables.clock.now()
    until = now + HOURS[length] * 3600 if length in HOURS else None
    done = Barred(Bar(fingerprint(user_id), user_id, now, until, " ".join(reason.split())))
    deed = f"barred a member {f'for {length}' if until else length}"
    async with tables.database.transaction() as tx:
        await _require_unbarred(tx, guild_id, moderator_id, now)
        await bars.save(tx, guild_id, done.bar)
        await regulars.delete_member(tx, guild_id, user_id)
        await reminders.delete(tx, guild_id, user_id)
        await alerts.unsubscribe(tx, guild_id, user_id)
        await guilds.record(
            tx, guild_id, guilds.JournalEntry(now, moderator_id, user_id, deed, done.bar.reason)
        )
    await _leave_tables(tables, guild_id, user_id, done)
    for tournament in [view.tournament for view in director.views(guild_id) if view.is_in(user_id)]:
        if tournament.status is Status.REGISTERING:
            # It may start, or be cancelled, while this waits for its lock.
            with suppress(Refusal):
                await director.unregister(tournament.id, user_id)
                done.refunded.append(tournament.id)
    done.playing = [view.tournament.id for view in director.views(guild_id) if view.is_in(user_id)]
    return done


async def lift(database: Database, guild_id: int, moderator_id: int, whose: bytes, now: float) -> Bar:
    if whose == fingerprint(moderator_id):
        raise Refusal("Another moderator must lift your bar.")
    async with database.transaction() as tx:
        await _require_unbarred(tx, guild_id, moderator_id, now)
        bar = await bars.delete(tx, guild_id, whose, now)
        if bar is None:
            raise Refusal("That bar has ended already. `/bar` lists those in force.")
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, moderator_id, bar.user_id, "lifted a bar"))
    return bar


async def look_up(reader: Connection, guild_id: int, page: int, now: float) -> BarList:
    pages = max(1, -(-await bars.count(reader, guild_id, now) // PAGE))
    page = min(max(page, 1), pages)
    return BarList(await bars.in_force(reader, guild_id, now, PAGE, PAGE * (page - 1)), page, pages)


async def _require_unbarred(connection: Connection, guild_id: int, moderator_id: int, now: float) -> None:
    if await bars.is_barred(connection, guild_id, moderator_id, now):
        raise Refusal("You are barred yourself, so you cannot make or lift a bar. Ask another moderator.")


async def _leave_tables(tables: TableManager, guild_id: int, user_id: int, done: Barred) -> None:
    """A hand is played out first, so that nobody can be barred off a pot."""
    for table in [view.table for view in tables.views() if view.table.guild_id == guild_id]:
        if table.kind.open_seating and (table.is_seated(user_id) or waiting_list.is_waiting(table, user_id)):
            # A table that has closed meanwhile, or kicked them, sends their chips back itself.
            with suppress(Refusal):
                async with tables.change(table.id) as change:
                    waiting_list.step_out(change, user_id)
                    if change.table.is_seated(user_id):
                        seating.leave_after_hand(change, user_id, wanted=True)
                        done.tables.append(table.channel_id)
