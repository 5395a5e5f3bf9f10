"""Erasing members and servers while play goes on, one small transaction at a time."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import departures, erasure
from bot.storage.erasure import FIRST_STAND_IN, NAME, NOBODY
from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Ending, Person, Table
from bot.tournaments import ending
from bot.tournaments.director import Director
from bot.tournaments.state import Cause, Status


class Eraser:
    def __init__(self, tables: TableManager, director: Director) -> None:
        self._tables, self._director, self._database = tables, director, tables.database

    async def require_free(self, user_id: int) -> None:
        """Refuses a member who has a seat or a tournament entry, since erasing those would affect other players."""
        for guild_id in await erasure.servers_entered(self._database.reader, user_id):
            for view in self._director.views(guild_id):
                if any(entry.user_id == user_id for entry in view.entries.values()):
                    where = f"tournament #{view.tournament.id} in <#{view.tournament.channel_id}>"
                    if view.tournament.status is Status.REGISTERING:
                        raise Refusal(f"You are registered for {where}. Unregister first.")
                    raise Refusal(f"You have played in {where}, and may yet be paid. Wait for it to end.")
        for table in (each.table for each in self._tables.views()):
            if seat := table.seat_of(user_id):
                advice = "Wait for the hand that you left to end" if seat.gone else "`/leave` it first"
                raise Refusal(f"You have a seat in <#{table.channel_id}>. {advice}.")

    async def begin_member(self, user_id: int) -> None:
        """Erases all of a member's data but their hands, which it queues for `finish_members`."""
        await self.require_free(user_id)
        reader = self._database.reader
        naming = await erasure.tournaments_naming(reader, user_id)
        for guild_id in {guild_id for guild_id, _ in naming}:
            for tournament in [view.tournament for view in self._director.views(guild_id)]:
                if (guild_id, tournament.id) in naming:
                    async with self._director.change(tournament.id) as draft:
                        draft.tournament.barred = _without(draft.tournament.barred, user_id)
                        if draft.tournament.organiser_id == user_id:
                            draft.tournament.organiser_id = NOBODY
        involved = await erasure.tables_sat_at(reader, user_id) | await erasure.tables_naming(reader, user_id)
        for table in (view.table for view in self._tables.views()):
            # Someone who leaves a practice table before a deal is in its news, and nowhere else.
            if table.id in involved or (table.terms.practice and table.news):
                async with self._tables.change(table.id) as change:
                    _strike_out(change.table, user_id)
        async with self._database.transaction() as tx:
            await erasure.begin(tx, user_id, [each for _, each in naming], self._tables.clock.now())

    async def finish_members(self) -> bool:
        """Finishes queued erasures, and returns whether all are done. A member who is still in play must wait."""
        for user_id, last_hand_id in await erasure.unfinished(self._database.reader):
            if last_hand_id is None:
                with suppress(Refusal):
                    await self.begin_member(user_id)
        for user_id, last_hand_id in await erasure.unfinished(self._database.reader):
            more = True
            while more and last_hand_id is not None:
                async with self._database.transaction() as tx:
                    more = await erasure.erase_some_hands(tx, user_id, last_hand_id)
        return not await erasure.unfinished(self._database.reader)

    async def erase_server(self, guild_id: int, is_absent: Callable[[int], bool]) -> bool:
        """Erases a server's data. Returns False if a table or tournament is still closing, or the bot is back."""
        for tournament in [view.tournament for view in self._director.views(guild_id)]:
            async with self._director.change(tournament.id) as draft:
                ending.cancel(draft, Cause.UNREACHABLE)
        for table in [view.table for view in self._tables.views() if view.table.guild_id == guild_id]:
            async with self._tables.change(table.id) as change:
                flow.close(change, Ending.UNREACHABLE)
        while True:
            async with self._database.transaction() as tx:
                if not is_absent(guild_id) or await departures.is_in_play(tx, guild_id):
                    return False
                if not await departures.erase_some(tx, guild_id):
                    return True


def _strike_out(table: Table, user_id: int) -> None:
    if table.seat_of(user_id):
        raise Refusal(f"You have a seat in <#{table.channel_id}>. `/leave` it first.")
    stand_in = min([FIRST_STAND_IN, *table.takings]) - 1
    if own := table.takings.get(user_id):
        others = {each: takings for each, takings in table.takings.items() if each != user_id}
        table.takings = others | {stand_in: replace(own, name=NAME)}
        table.last_wins = tuple([replace(w, name=NAME) if w.name == own.name else w for w in table.last_wins])
    if table.hand:
        players = [Person(stand_in, NAME) if each.user_id == user_id else each for each in table.hand.players]
        table.hand.players = tuple(players)
    # News has only names, and the member may have had another then, so all news of the departed goes.
    present = {"", *(seat.name for seat in table.seats)}
    table.news = tuple([news for news in table.news if news.name in present])
    table.invited, table.barred = _without(table.invited, user_id), _without(table.barred, user_id)
    table.waiting_list = tuple([each for each in table.waiting_list if each.user_id != user_id])
    if table.may_show and table.may_show[1] == user_id:
        table.may_show = None
    if table.chooser_id == user_id:
        table.chooser_id = None
    if table.opener_id == user_id:
        table.opener_id = NOBODY


def _without(user_ids: tuple[int, ...], user_id: int) -> tuple[int, ...]:
    return tuple([each for each in user_ids if each != user_id])
