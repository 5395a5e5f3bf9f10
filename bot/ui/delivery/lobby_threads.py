"""The threads under a lobby: making them ahead, reusing them, putting them away, and Discord's notices of them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord

from bot.clock import Alarm, Clock
from bot.errors import StorageFailure
from bot.tournaments import threads
from bot.tournaments.director import Director, TournamentOver
from bot.tournaments.state import Tournament
from bot.tournaments.views import TournamentView
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.live_message import delete_message
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.delivery.reconciler import Reconciler, is_gone
from bot.ui.delivery.threads import ThreadSource
from bot.ui.pages.table.pings import numbered_thread_name

REFUSED_SECONDS = 600
"""How long to leave off making threads ahead, once Discord has kept refusing them."""
BURYING_NOTICES = 5


class ThreadsAhead(Reconciler):
    """Keeps one tournament's stock of threads. None of it is essential: a table that lacks one asks for its own."""

    def __init__(
        self,
        client: discord.Client,
        clock: Clock,
        director: Director,
        source: ThreadSource,
        view: TournamentView,
    ) -> None:
        super().__init__(clock)
        self._client, self._director, self._source, self._view = client, director, source, view
        self._alarm = Alarm(clock, self._refresh_now)
        self._names: dict[int, str] = {}
        """What each thread is known to be called, or has been asked to be."""
        self._put_away: set[int] = set()
        self._resting_until = float("-inf")

    def __repr__(self) -> str:
        return f"Tournament {self._view.tournament.id}'s stock of threads"

    def show(self, view: TournamentView) -> None:
        self._view = view
        if view.tournament.over:
            self._alarm.set(None)
            self.retire()
        else:
            self.refresh()

    async def reconcile(self) -> None:
        view, now = self._view, self.clock.now()
        tournament = view.tournament
        wait = max(threads.seconds_until_wanted(tournament, now), self._resting_until - self.clock.steady())
        self._alarm.set_in(wait or None)
        if wait:
            return
        wanted, seated = threads.wanted_ahead(view, now), _numbers_in_play(view)
        await self._claim({n: each for n, each in tournament.threads.items() if n in wanted or n in seated})
        await self.put_away_unused()
        missing = next((n for n in wanted if n not in tournament.threads and n not in seated), None)
        # Tables whose players are waiting have the first call on Discord's allowance.
        if missing and all(table.channel_id > 0 for table in view.tables):
            await self._make(missing)
            self.refresh()

    async def failed(self, error: Exception) -> bool:
        if self.is_hopeless(error):
            self._resting_until = self.clock.steady() + REFUSED_SECONDS
        return True

    async def put_away_unused(self) -> None:
        for thread_id in threads.unused(self._view.tournament, self.clock.now()):
            await self._client.wait_until_ready()
            # Only threads that are not archived are cached.
            if thread_id not in self._put_away and self._client.get_channel(thread_id):
                self._put_away.add(thread_id)
                with urgency(Urgency.COSMETIC):
                    await self._source.put_away(thread_id)

    async def _make(self, number: int) -> None:
        tournament, name = self._view.tournament, self._name(number)
        thread_id = await self._source.obtain(
            tournament.guild_id, tournament.channel_id, name, lambda: not self._view.tournament.over
        )
        if thread_id:
            self._names[thread_id] = name
            await self._store(partial(threads.keep, number=number, thread_id=thread_id))

    async def _claim(self, held: dict[int, int]) -> None:
        """Gives an earlier night's threads this night's name, which also shows whether they can still be used."""
        for number, thread_id in held.items():
            if self._names.get(thread_id) != (name := self._name(number)):
                await self._client.wait_until_ready()
                self._names[thread_id] = name
                if getattr(self._client.get_channel(thread_id), "name", None) != name:
                    # On its own, since a third rename in 10 minutes has to wait, and play need not.
                    self.clock.spawn(partial(self._rename, thread_id, name))

    async def _rename(self, thread_id: int, name: str) -> None:
        try:
            with urgency(Urgency.COSMETIC):
                await self._client.http.edit_channel(thread_id, name=name, archived=False)
        except DISCORD_FAILURES as error:
            if is_gone(error) or isinstance(error, discord.Forbidden):
                await self.forget(thread_id)

    async def forget(self, thread_id: int) -> None:
        if thread_id in self._view.tournament.threads.values():
            with suppress(StorageFailure):
                await self._store(partial(threads.forget, thread_id=thread_id))

    async def _store(self, alter: Callable[[Tournament], None]) -> None:
        with suppress(TournamentOver):
            async with self._director.change(self._view.tournament.id) as draft:
                alter(draft.tournament)

    def _name(self, number: int) -> str:
        tournament = self._view.tournament
        return numbered_thread_name(number, tournament.plan.name, tournament.id)


def _numbers_in_play(view: TournamentView) -> set[int]:
    return {table.assignment.number for table in view.tables if table.assignment}


class ThreadNotices:
    """Discord posts a line under the lobby for each new thread. It is the bot's own, so the bot may delete it."""

    def __init__(self, channel: discord.PartialMessageable) -> None:
        self._channel = channel
        self.pending: list[int] = []
        self._left: list[int] = []
        """Once one deletion is refused, no more are tried."""

    def bury(self, message_id: int | None) -> bool:
        below = [each for each in (*self.pending, *self._left) if each > (message_id or 0)]
        return len(below) >= BURYING_NOTICES

    async def delete(self, most: int) -> None:
        """The newest first, since those are what the channel shows."""
        for notice in sorted(self.pending, reverse=True)[:most]:
            try:
                if self._left:
                    self._left.append(notice)
                else:
                    with urgency(Urgency.COSMETIC):
                        await delete_message(self._channel, notice)
            except discord.Forbidden:
                self._left.append(notice)
            self.pending.remove(notice)
