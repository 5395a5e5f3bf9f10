"""Pings. An edit notifies nobody, so whoever is wanted at the table gets a message of their own."""

from bot.clock import Alarm, Clock
from bot.tables.assignment import Hold
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.delivery.posted_messages import PostedMessages
from bot.ui.pages.table.pings import greeting, no_dms_ping, wanted_pings
from bot.ui.pages.table.tournament import farewell_page


class TurnPings:
    """Posts one table's pings, and deletes each once it no longer applies."""

    def __init__(self, clock: Clock, messages: PostedMessages, wake: Alarm) -> None:
        self._clock, self._messages, self._wake = clock, messages, wake
        self._since: dict[str, float] = {}

    async def greet(self, table: Table) -> None:
        """A mention adds its player to a tournament table's thread. This one stays.

        At the start it waits for the other tables, so that it calls players when there is something to play.
        """
        posted = self._messages.posted
        if table.assignment and table.assignment.hold is not Hold.START:
            if new := [
                seat.user_id for seat in table.seats if not (seat.house or seat.user_id in posted.greeted)
            ]:
                await self._messages.mention(new, greeting(table), "greeting")
            posted.greeted = tuple([seat.user_id for seat in table.seats])

    async def say_farewell(self, table: Table) -> None:
        """Tells each player who has gone out, or won, how they did. These stay too."""
        posted = self._messages.posted
        for farewell in table.farewells:
            if farewell.entry not in posted.bidden_farewell:
                page = farewell_page(table, farewell)
                await self._messages.mention(
                    [farewell.user_id], page.content, f"out {farewell.entry}", page.rows
                )
                posted.bidden_farewell += (farewell.entry,)

    async def update(
        self, view: TableView, unreachable: bool, buried: bool = False, without_dms: tuple[int, ...] = ()
    ) -> None:
        """`unreachable`: this turn could not be sent by DM, so its ping does not wait."""
        now, messages = self._clock.steady(), self._messages
        wanted = {ping.key: ping for ping in wanted_pings(view, self._clock.now(), buried)}
        if without_dms:
            pointer = no_dms_ping(view.table, without_dms)
            wanted[pointer.key] = pointer
        for key in messages.posted.calls.keys() - wanted.keys():
            messages.discard(messages.posted.calls.pop(key))
        self._since = {key: self._since.get(key, now) for key in wanted}
        due = {key: self._since[key] + ping.after_seconds for key, ping in wanted.items()}
        for key, ping in wanted.items():
            if key not in messages.posted.calls and (unreachable or now + 0.01 >= due[key]):
                messages.posted.calls[key] = await messages.mention(ping.user_ids, ping.text, key, ping.rows)
        waits = [when - self._clock.steady() for key, when in due.items() if key not in messages.posted.calls]
        self._wake.set_in(min(waits, default=None))
