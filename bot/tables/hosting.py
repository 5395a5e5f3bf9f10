"""Inviting, pausing and changing terms, each within its ration. Moderators are `trusted` with the last two."""

from bot.engine.games import Stakes
from bot.storage import invitations
from bot.tables import allowances
from bot.tables.manager import TableManager
from bot.tables.play import flow, new_terms, waiting_list
from bot.tables.state import Table


async def invite(
    tables: TableManager, table_id: int, host_id: int, guest_id: int, *, runs_table: bool
) -> invitations.Obstacle | None:
    """Returns why the guest may not be pinged, if so. They are admitted either way."""
    async with tables.change(table_id) as change:
        flow.check_run_by_opener(change.table)
        waiting_list.invite(change, host_id, guest_id, runs_table)
    async with tables.database.transaction() as tx:
        obstacle = (await invitations.obstacles(tx, host_id, [guest_id], change.now)).get(guest_id)
        if obstacle is None:
            await invitations.record(tx, change.table.guild_id, host_id, [guest_id], change.now)
    return obstacle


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
