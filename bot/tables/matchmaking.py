"""Finding a member a seat at the server's usual game, so that those who want to play end up together."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from bot.storage.guilds import GuildSettings
from bot.tables import opening
from bot.tables.cashier import Cashier
from bot.tables.manager import TableManager
from bot.tables.play import flow, lone_player, waiting_list
from bot.tables.state import SLOW_SECONDS, Person, Table
from bot.tables.store import TableClosed


def cash_tables(tables: TableManager, guild_id: int, can_see: Callable[[int], bool]) -> list[Table]:
    """Those in channels that the member can see, with the most players first."""
    found = [
        table
        for view in tables.views()
        if (table := view.table).guild_id == guild_id
        and table.kind.uses_wallets
        and not table.ending
        and can_see(table.channel_id)
    ]
    return sorted(found, key=lambda table: (-len(table.ready_seats), -len(table.seats)))


def has_room_for(table: Table, user_id: int) -> bool:
    is_open = table.free_seats > 0 and table.paused_at is None and not table.terms.invite_only
    return is_open and user_id not in table.barred and table.seat_of(user_id) is None


def is_usual(table: Table, settings: GuildSettings) -> bool:
    terms = table.terms
    is_default = (terms.rules.game_key, terms.rules.stakes) == (settings.game_key, settings.stakes)
    return is_default and not (terms.mix or terms.slow)


class Matchmaker:
    def __init__(self, tables: TableManager, cashier: Cashier) -> None:
        self._tables, self._cashier = tables, cashier
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, guild_id: int) -> asyncio.Lock:
        """Held from looking for a table until the member sits, so that two who ask at once meet."""
        return self._locks.setdefault(guild_id, asyncio.Lock())

    async def return_to_seat(self, visible: list[Table], user_id: int) -> int | None:
        """The id of a table where the member sits already. A slow table is no game for now."""
        for table in visible:
            if table.is_seated(user_id) and not table.terms.slow:
                async with self._tables.change(table.id) as change:
                    lone_player.answer(change, user_id)
                return table.id
        return None

    async def seat(
        self,
        visible: list[Table],
        guild_id: int,
        settings: GuildSettings,
        person: Person,
        chips: int,
        free_channel: Callable[[], Awaitable[int]],
    ) -> int:
        """Returns the id of the first usual table with room, or else of a new one in `free_channel`."""
        await self._cashier.admit(guild_id, person.user_id)
        for table in visible:
            if is_usual(table, settings) and has_room_for(table, person.user_id):
                with suppress(waiting_list.TableFull, TableClosed):
                    await self._cashier.sit(table.id, person, chips)
                    return table.id
        choices = opening.TableChoices(
            game_key=settings.game_key,
            stakes=settings.stakes,
            turn_seconds=opening.SPEEDS["normal"] if settings.turn_seconds >= SLOW_SECONDS else None,
        )
        table_id = await opening.open_table(self._tables, guild_id, free_channel, person.user_id, choices)
        await self._cashier.sit(table_id, person, chips)
        return table_id

    async def move(self, from_id: int, to_id: int, person: Person, chips: int) -> None:
        """Sits at one table, and gives up the seat at the other if the member is still alone there."""
        await self._cashier.sit(to_id, person, chips)
        with suppress(TableClosed):
            async with self._tables.change(from_id) as change:
                if (lone := change.table.lone_seat) and lone.user_id == person.user_id:
                    flow.leave(change, person.user_id)
