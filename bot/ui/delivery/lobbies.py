"""Posts and updates a tournament's lobby, reminder, scheduled event and results."""

import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord
from msgspec import Struct

from bot.clock import Alarm
from bot.errors import Refusal, StorageFailure
from bot.storage import results, tournaments
from bot.storage.database import as_json
from bot.storage.regulars import Regular
from bot.storage.stored_json import or_defaults
from bot.tables.manager import TableManager
from bot.tournaments import every_night
from bot.tournaments.director import Director
from bot.tournaments.scheduling.times import Start
from bot.tournaments.seasons import progress
from bot.tournaments.state import Status, Tournament
from bot.tournaments.structures import pace
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView
from bot.ui.delivery import regulars
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.live_message import LiveMessage, delete_message, nonce
from bot.ui.delivery.lobby_threads import ThreadNotices, ThreadsAhead
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.delivery.threads import ThreadSource
from bot.ui.pages.page import Page
from bot.ui.pages.table.pings import tournament_in_thread_name
from bot.ui.pages.text import address
from bot.ui.pages.tournament.changes import notice_page
from bot.ui.pages.tournament.lobby import (
    cancellation_page,
    lobby_page,
    reminder_page,
    scheduled_event_description,
)
from bot.ui.pages.tournament.results import results_page
from bot.ui.pages.tournament.seasons import progress_page

log = logging.getLogger(__name__)

REFRESH_SECONDS = 10
"""A running tournament changes with every hand, but its lobby only this often."""
MENTIONS_PER_MESSAGE = 70
NOTICES_A_PASS = 5
"""Deleting is slow, and the lobby is looked at again between lots."""


class Notices(Struct, omit_defaults=True):
    """What has been posted, stored so that a restart posts nothing twice."""

    lobby_message: int | None = None
    posted_as: Status | None = None
    """The lobby is posted afresh at the start, when it may be a week up the channel."""
    replaced: int | None = None
    reminded_of: float | None = None
    event_id: int | None = None
    event_terms: str = ""
    told_the_end: bool = False
    plan: Plan | None = None
    start: Start | None = None
    """The plan and start that the entrants last heard of."""
    changes_told: int = 0
    thread_notices: tuple[int, ...] = ()
    """Those that are still to be deleted."""


class Lobby(Reconciler):
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        tournament: Tournament,
        source: ThreadSource,
    ) -> None:
        super().__init__(tables.clock)
        self._client, self._database, self._director, self._id = (
            client,
            tables.database,
            director,
            tournament.id,
        )
        self._channel = client.get_partial_messageable(tournament.channel_id, guild_id=tournament.guild_id)
        self.message = LiveMessage(self.clock, self._channel, None)
        self._notices, self.thread_notices = Notices(), ThreadNotices(self._channel)
        self.threads = ThreadsAhead(client, self.clock, director, source, director.view(tournament.id))
        self._stored: str | None = None
        self._shown: tuple[object, ...] = ()
        self._next_refresh = 0.0
        self._alarm = Alarm(self.clock, self._refresh_now)
        self._reminder = Alarm(self.clock, self._refresh_now)

    def __repr__(self) -> str:
        return f"Tournament {self._id}"

    def changed(self, tournament: Tournament) -> None:
        self.threads.show(self._director.view(self._id))
        if tournament.status is Status.RUNNING and _milestone(tournament) == self._shown:
            self._alarm.set_in(self._next_refresh - self.clock.steady())
        else:
            self.refresh()

    async def reconcile(self) -> None:
        if self._stored is None:
            self._stored = await tournaments.posted(self._database.reader, self._id) or "{}"
            self._notices = or_defaults(self._stored, Notices, f"tournament {self._id}")
            self.message.id = self._notices.lobby_message
            self.thread_notices.pending += self._notices.thread_notices
        view = self._director.view(self._id)
        self._shown, self._next_refresh = _milestone(view.tournament), self.clock.steady() + REFRESH_SECONDS
        if self._notices.plan is None or not view.entries:
            self._notices.plan, self._notices.start = view.tournament.plan, view.tournament.scheduled
        everyone = await every_night.of_series(self._database.reader, view.tournament)
        awaited = every_night.awaited(everyone, view.tournament, {e.user_id for e in view.entries.values()})
        try:
            with urgency(Urgency.COSMETIC if view.tournament.status is Status.RUNNING else Urgency.CARDS):
                await self._show_lobby(view, awaited)
                await self._tell_changes(view)
                await self._remind(view)
                await self._tell_the_end(view)
                await self._tell_regulars(view.tournament, everyone, awaited)
                await self._update_scheduled_event(view.tournament)
            await self.thread_notices.delete(NOTICES_A_PASS)
        finally:
            await self._save()
        if self.thread_notices.pending:
            self.refresh()
        elif view.tournament.over:
            await self.threads.put_away_unused()
            await self._archive()

    async def failed(self, error: Exception) -> bool:
        if not self.is_hopeless(error):
            return True
        tournament = self._director.view(self._id).tournament
        with suppress(Refusal):
            if tournament.over:
                await self._archive()
            else:
                await self._director.lobby_unreachable(self._id)
        return True

    async def _show_lobby(self, view: TournamentView, awaited: list[Regular]) -> None:
        tournament, notices = view.tournament, self._notices
        coming = sum(every_night.has_agreed(each, tournament.plan) for each in awaited)
        page = lobby_page(view, self.clock.now(), coming)
        just_started = tournament.status is Status.RUNNING and notices.posted_as is not Status.RUNNING
        if (
            just_started
            or (not tournament.over and self.thread_notices.bury(self.message.id))
            or (tournament.status is Status.RUNNING and self.message.is_worn(page))
            or not await self.message.edit(page)
        ):
            replaced, key = self.message.id, self._nonce("lobby", notices.lobby_message)
            role = tournament.plan.role_id if notices.posted_as is None and not tournament.over else None
            await self.message.post(page.pinging((), role), None, key)
            notices.lobby_message, notices.posted_as, notices.replaced = (
                self.message.id,
                tournament.status,
                replaced,
            )
        if notices.replaced:
            await delete_message(self._channel, notices.replaced)
        notices.replaced = None

    async def _tell_changes(self, view: TournamentView) -> None:
        tournament, notices = view.tournament, self._notices
        if notices.plan is None or tournament.over:
            return
        if page := notice_page(notices.plan, notices.start, tournament):
            still_in = {number: entry for number, entry in view.entries.items() if entry.out is None}
            await self._tell_players(
                TournamentView(tournament, still_in), page, None, f"change {notices.changes_told}"
            )
            notices.changes_told += 1
        notices.plan, notices.start = tournament.plan, tournament.scheduled

    async def _remind(self, view: TournamentView) -> None:
        tournament = view.tournament
        if (
            tournament.status is Status.REGISTERING
            and tournament.reminder_due
            and self._notices.reminded_of != tournament.starts_at
        ):
            page = reminder_page(tournament, self.message.id)
            await self._tell_players(view, page, tournament.plan.role_id, tournament.starts_at)
            self._notices.reminded_of = tournament.starts_at

    async def _tell_the_end(self, view: TournamentView) -> None:
        tournament = view.tournament
        if not tournament.over or self._notices.told_the_end:
            return
        if tournament.status is Status.FINISHED:
            placed = await results.of_tournament(self._database.reader, tournament.id)
            counting = await results.counting_of(self._database.reader, tournament.id)
            page = results_page(tournament, placed, entries=view.entries.values(), counting=counting)
            await LiveMessage(self.clock, self._channel, None).post(page, None, self._nonce("results"))
            current = [each.tournament for each in self._director.views(tournament.guild_id)]
            if table := await progress.after(self._database.reader, tournament, current):
                page = progress_page(table)
                await LiveMessage(self.clock, self._channel, None).post(page, None, self._nonce("table"))
        elif view.entries:
            await self._tell_players(view, cancellation_page(tournament, self.message.id), None, "cancelled")
        self._notices.told_the_end = True

    async def _tell_regulars(
        self, tournament: Tournament, everyone: list[Regular], awaited: list[Regular]
    ) -> None:
        now = self.clock.now()
        if tournament.status is not Status.REGISTERING:
            self._reminder.set(None)
            await regulars.deliver_notices(self._database, tournament, everyone, now, self._ping)
        elif now < (due := regulars.reminder_time(tournament)):
            self._reminder.set(due if awaited else None)
        else:
            await regulars.remind(self._database, tournament, awaited, self._ping)

    async def _tell_players(
        self, view: TournamentView, page: Page, role_id: int | None, purpose: object
    ) -> None:
        players = list(dict.fromkeys(each.user_id for each in view.entries.values() if not each.is_house))
        await self._ping(players, page, purpose, role_id)

    async def _ping(
        self, players: list[int], page: Page, purpose: object, role_id: int | None = None
    ) -> None:
        for first in range(0, max(len(players), 1), MENTIONS_PER_MESSAGE):
            ping = page.pinging(players[first : first + MENTIONS_PER_MESSAGE], None if first else role_id)
            await self._channel.send(
                **ping.arguments(), suppress_embeds=not page.body, nonce=self._nonce(purpose, first)
            )

    async def _update_scheduled_event(self, tournament: Tournament) -> None:
        """Lists the tournament among the server's events, where permitted. A failure is not retried.

        Any member may schedule a practice tournament, so theirs are left out.
        Without the scheduled events intent discord.py's cache misses new events, so each one is fetched.
        """
        notices, guild = self._notices, self._client.get_guild(tournament.guild_id)
        if guild is None:
            return
        terms = f"{tournament.starts_at} {tournament.plan.name}"
        try:
            if tournament.over and notices.event_id:
                event_id, notices.event_id = notices.event_id, None
                await (await guild.fetch_scheduled_event(event_id, with_counts=False)).delete()
            elif (
                tournament.status is Status.REGISTERING
                and (tournament.is_official or not tournament.plan.practice)
                and (tournament.starts_at or 0) > self.clock.now()
                and terms != notices.event_terms
                and guild.me.guild_permissions.create_events
            ):
                # Stored first, since a lost event is better than a second one.
                notices.event_terms = terms
                await self._save()
                if notices.event_id:
                    listed = await guild.fetch_scheduled_event(notices.event_id, with_counts=False)
                    await listed.edit(**_scheduled_event_fields(tournament))
                else:
                    listed = await guild.create_scheduled_event(**_scheduled_event_fields(tournament))
                    notices.event_id = listed.id
        except DISCORD_FAILURES as error:
            log.info("%r's scheduled event was not updated: %s", self, describe_failure(error))

    def _nonce(self, *purpose: object) -> str:
        return nonce(self._channel.id, "tournament", self._id, *purpose)

    async def _save(self) -> None:
        self._notices.thread_notices = tuple(self.thread_notices.pending)
        if (notices := as_json(self._notices)) != self._stored:
            with suppress(StorageFailure):
                async with self._database.transaction() as tx:
                    await tournaments.save_posted(tx, self._id, notices)
                self._stored = notices

    async def _archive(self) -> None:
        await self._director.archive(self._id)
        self._client.dispatch("tournament_archived", self._channel.guild_id)
        self.retire()


def _scheduled_event_fields(tournament: Tournament) -> dict[str, Any]:
    plan, start = tournament.plan, tournament.starts_at or 0
    seconds = pace.estimate_seconds(
        plan.structure, max(plan.min_players, 8), plan.starting_stack, plan.table_size
    )
    return {
        "name": plan.name,
        "description": scheduled_event_description(tournament),
        "start_time": datetime.fromtimestamp(start, UTC),
        "end_time": datetime.fromtimestamp(start + seconds, UTC),
        "entity_type": discord.EntityType.external,
        "privacy_level": discord.PrivacyLevel.guild_only,
        "location": address(tournament.guild_id, tournament.channel_id),
    }


def _milestone(tournament: Tournament) -> tuple[object, ...]:
    """The parts of a running tournament whose change is shown without waiting for the next refresh."""
    is_ticking = tournament.ticking_since is not None
    return tournament.status, tournament.step_index, tournament.paused, tournament.plan, is_ticking


class Lobbies:
    """Keeps a `Lobby` for each current tournament, and refreshes it when the director announces a change."""

    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        source: ThreadSource,
    ) -> None:
        self._client, self._tables, self._director = client, tables, director
        self._source = source
        self._lobbies: dict[int, Lobby] = {}

    def announce(self, tournament_id: int) -> None:
        tournament = self._director.view(tournament_id).tournament
        lobby = self._lobbies.get(tournament.id) or Lobby(
            self._client, self._tables, self._director, tournament, self._source
        )
        self._lobbies[tournament.id] = lobby
        lobby.changed(tournament)
        if tournament.over:
            del self._lobbies[tournament.id]

    async def roles_of(self, guild_id: int, user_id: int) -> list[int] | None:
        """Fetched, since the bot has no members intent. Someone who has left has no roles."""
        try:
            member = await self._client.http.get_member(guild_id, user_id)
        except discord.NotFound:
            return []
        except DISCORD_FAILURES as error:
            log.info("A member's roles could not be read: %s", describe_failure(error))
            return None
        return [int(role_id) for role_id in member["roles"]]

    def thread_noticed(self, notice: discord.Message) -> None:
        """Takes Discord's notice of a thread that the bot has made."""
        if lobby := self._lobbies.get(tournament_in_thread_name(notice.content) or 0):
            lobby.thread_notices.pending.append(notice.id)
            lobby.refresh()

    async def thread_deleted(self, thread_id: int) -> None:
        for lobby in list(self._lobbies.values()):
            await lobby.threads.forget(thread_id)

    def lend(self, tournament_id: int, press: discord.Interaction) -> None:
        if lobby := self._lobbies.get(tournament_id):
            lobby.message.lend(press)

    def refresh(self) -> None:
        for lobby in self._lobbies.values():
            lobby.refresh()

    def deleted(self, message_id: int) -> None:
        for lobby in self._lobbies.values():
            if lobby.message.id == message_id:
                lobby.message.let_go()
                lobby.refresh()
