"""What becomes of tables and tournaments whose channel the bot can no longer post in."""

from contextlib import suppress

from bot.errors import Refusal
from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Ending, Table
from bot.tournaments.director import Director
from bot.tournaments.state import Cause


class Unreachable:
    def __init__(self, tables: TableManager, director: Director) -> None:
        self._tables, self._director = tables, director

    async def place_gone(self, guild_id: int, channel_id: int | None) -> None:
        """The bot has been removed from this server, or this channel or thread has been deleted."""
        await self._director.abandon(guild_id, channel_id)
        for table in [view.table for view in self._tables.views() if view.table.guild_id == guild_id]:
            if channel_id in (None, table.channel_id):
                await self.table_lost(table, gone=True)

    async def table_lost(self, table: Table, gone: bool = False) -> None:
        """`gone` is a deleted channel, as opposed to one where Discord keeps refusing the bot.

        A cash table closes. A tournament's table gets a new thread if it can, or else the tournament is refunded.
        """
        with suppress(Refusal):
            if table.tournament_id and not gone:
                await self._director.cancel(table.tournament_id, Cause.UNREACHABLE)
                return
            async with self._tables.change(table.id) as change:
                if table.kind.closes_itself:
                    flow.close(change, Ending.UNREACHABLE)
                elif change.table.channel_id == table.channel_id:
                    flow.move_to(change, None)
