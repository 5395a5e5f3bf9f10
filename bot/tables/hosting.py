"""What a table's opener does to its players, within their allowances. Moderators are `trusted`, and have no limit."""

from enum import Enum, auto

from bot.engine.games import Stakes
from bot.storage import users
from bot.tables import allowances
from bot.tables.manager import TableManager
from bot.tables.play import flow, new_terms, waiting_list
from bot.tables.state import Table


class Ping(Enum):
    ALLOWED = auto()
    DECLINED = auto()
    SPENT = auto()


async def invite(
    tables: TableManager, table_id: int, host_id: int, guest_id: int, *, trusted: bool = False
) -> Ping:
    """Returns whether the guest may be pinged. The invitation holds either way."""
    async with tables.change(table_id) as change:
        waiting_list.invite(change, guest_id)
    if not (await users.preferences(tables.database.reader, guest_id)).invitations:
        return Ping.DECLINED
    spending, host = tables.allowances.spending, (change.table.guild_id, host_id)
    try:
        with (
            spending(allowances.PINGS, *host, trusted=trusted),
            spending(allowances.PINGS_TO_ONE, *host, guest_id, trusted=trusted),
        ):
            return Ping.ALLOWED
    except allowances.Spent:
        return Ping.SPENT


async def pause(tables: TableManager, table_id: int, user_id: int, *, trusted: bool = False) -> None:
    with tables.allowances.spending(allowances.PAUSES, table_id, user_id, trusted=trusted):
        async with tables.change(table_id) as change:
            flow.pause(change, by_moderator=trusted)


async def set_terms(
    tables: TableManager,
    table_id: int,
    user_id: int,
    game_key: str | None,
    stakes: Stakes,
    *,
    trusted: bool = False,
) -> Table:
    """New stakes start the countdown to the next hand again, so they could put it off for ever."""
    with tables.allowances.spending(allowances.NEW_TERMS, table_id, user_id, trusted=trusted):
        async with tables.change(table_id) as change:
            if game_key:
                new_terms.set_game(change, game_key)
            new_terms.set_stakes(change, stakes)
    return change.table
