"""/tournament: creating, entering and directing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tournaments import ending, registration
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import schedule, times
from bot.tournaments.state import Cause, Plan, Status
from bot.tournaments.structures import library
from bot.tournaments.views import TournamentView
from bot.ui.interactions import tournament_options as option
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import require_director
from bot.ui.interactions.options import ShortText, TurnSeconds
from bot.ui.interactions.permissions import require_manage_server, require_table_permissions
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.table_lookup import channel_of, guild_of
from bot.ui.interactions.tournament_options import choose
from bot.ui.pages.page import Page
from bot.ui.pages.text import countdown, listed, plain
from bot.ui.pages.tournament.lobby import info_page, summary
from cogs import entrants

LATE_MINUTES = 15


def which(command: Any) -> Any:
    completed = app_commands.autocomplete(tournament=option.suggest_tournaments)(command)
    return app_commands.describe(tournament=option.WHICH)(completed)


def _waiting(view: TournamentView) -> bool:
    return view.tournament.status is Status.REGISTERING


class Tournaments(AppCog):
    group = app_commands.Group(name="tournament", description="Scheduled tournaments and sit-and-gos")

    @group.command(description="Schedule a tournament in this channel, or open a sit-and-go")
    @option.plan_options
    async def create(
        self,
        interaction: Interaction,
        name: option.Name,
        start: ShortText,
        game: ShortText | None = None,
        structure: ShortText | None = None,
        buy_in: option.Amount | None = None,
        starting_stack: option.Stack | None = None,
        table_size: option.TableSize | None = None,
        min_players: option.FieldSize | None = None,
        max_players: option.FieldSize | None = None,
        late_registration: option.LateMinutes | None = None,
        re_entries: option.ReEntries | None = None,
        payouts: ShortText | None = None,
        repeat: option.Repeat | None = None,
        role: discord.Role | None = None,
        turn_time: TurnSeconds | None = None,
        added_prize: option.Amount | None = None,
    ) -> None:
        given = _plan_options(locals())
        guild_id, sit_and_go = guild_of(interaction), option.is_when_full(start)
        if not isinstance(interaction.channel, discord.TextChannel) or interaction.channel.is_news():
            raise Refusal("Each table gets a thread, so create the tournament in an ordinary text channel.")
        require_table_permissions(interaction, "create_public_threads", "send_messages_in_threads")
        await defer_private(interaction)
        fields = await self._fields(interaction, given, needs_director=not sit_and_go or role is not None)
        zone = await option.zone_of(self.bot, interaction)
        when = None if sit_and_go else times.read_start(start, self.bot.clock.now(), zone or "UTC")
        usual = await library.find(self.bot.database.reader, guild_id, "turbo" if sit_and_go else "standard")
        fields.setdefault("starting_stack", fields.setdefault("structure", usual).starting_stack)
        fields.setdefault("table_size", min(GAMES[key].max_seats for key in fields.get("games", ["razz"])))
        fields.setdefault("late_minutes", LATE_MINUTES if when or re_entries else 0)
        if sit_and_go:
            if fields.get("repeat_days"):
                raise Refusal("A sit-and-go has no time to repeat at. Give a time as the start.")
            fields.setdefault(
                "min_players", fields.setdefault("max_players", max(fields["table_size"], min_players or 0))
            )
        plan = Plan(zone=zone or "UTC", **fields)
        await self.bot.director.create(guild_id, channel_of(interaction), interaction.user.id, plan, when)
        await reply(interaction, f"**{plain(plan.name)}** is open for registration. {_starts(when, zone)}")

    @group.command(description="Change a tournament, and its repeats. For directors")
    @which
    @option.plan_options
    async def edit(
        self,
        interaction: Interaction,
        tournament: ShortText | None = None,
        name: option.Name | None = None,
        start: ShortText | None = None,
        game: ShortText | None = None,
        structure: ShortText | None = None,
        buy_in: option.Amount | None = None,
        starting_stack: option.Stack | None = None,
        table_size: option.TableSize | None = None,
        min_players: option.FieldSize | None = None,
        max_players: option.FieldSize | None = None,
        late_registration: option.LateMinutes | None = None,
        re_entries: option.ReEntries | None = None,
        payouts: ShortText | None = None,
        repeat: option.Repeat | None = None,
        role: discord.Role | None = None,
        turn_time: TurnSeconds | None = None,
        added_prize: option.Amount | None = None,
    ) -> None:
        given = _plan_options(locals())
        await defer_private(interaction)
        fields = await self._fields(interaction, given, needs_director=True)
        zone = await option.zone_of(self.bot, interaction)
        when = times.read_start(start, self.bot.clock.now(), zone or "UTC") if start else None
        if not fields and not when:
            raise Refusal("Give the options that you want to change.")
        if when:
            fields["zone"] = zone or "UTC"
        if structure:
            fields.setdefault("starting_stack", fields["structure"].starting_stack)
        async with self.bot.director.change(
            (await choose(self.bot, interaction, tournament)).tournament.id
        ) as draft:
            schedule.edit(draft, when, fields)
            told = [
                f"{key} {getattr(v, 'name', v)}"
                for key, v in (given | {"start": start}).items()
                if v is not None
            ]
            draft.record(interaction.user.id, "edited", detail=listed(told)[:200])
        await reply(interaction, "Changed, and recorded." + (f" {_starts(when, zone)}" if when else ""))

    @group.command(description="Enter a tournament, late or again if it allows")
    @which
    async def register(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        def fits(view: TournamentView) -> bool:
            is_open = _waiting(view) or view.tournament.late_seconds_left(self.bot.clock.now()) > 0
            return is_open and not view.is_in(interaction.user.id)

        await defer_private(interaction)
        await entrants.register(self.bot, interaction, await choose(self.bot, interaction, tournament, fits))

    @group.command(description="Withdraw before the start, for a refund")
    @which
    async def unregister(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(
            self.bot, interaction, tournament, lambda v: _waiting(v) and v.is_in(interaction.user.id)
        )
        await entrants.unregister(self.bot, interaction, view)

    @group.command(name="list", description="See this server's tournaments")
    async def list_tournaments(self, interaction: Interaction) -> None:
        views = sorted(
            self.bot.director.views(guild_of(interaction)), key=lambda view: view.tournament.starts_at or 0
        )
        nothing = "Nothing is scheduled. Anyone can open a sit-and-go: `/tournament create start: when full`."
        await reply(interaction, Page(body="\n".join(map(summary, views)) or nothing))

    @group.command(description="See a tournament's terms, level and prizes")
    @which
    async def info(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, past_too=True)
        await reply(interaction, info_page(view, self.bot.clock.now()))

    @group.command(description="See the stacks, or the results of a finished tournament")
    @which
    @app_commands.describe(page="Twenty players to a page")
    async def standings(
        self, interaction: Interaction, tournament: ShortText | None = None, page: Range[int, 1, 1000] = 1
    ) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, lambda view: not _waiting(view), past_too=True)
        await entrants.standings(self.bot, interaction, view, page)

    @group.command(description="Start now, with whoever has registered. For directors")
    @which
    async def start(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, _waiting)
        await self._admit(interaction, view)
        await self.bot.director.start_now(view.tournament.id, interaction.user.id)
        await reply(interaction, "It has started. Each player is being pinged into their table.")

    @group.command(description="Stop the level clock, the turn clocks and the dealing. For directors")
    @which
    async def pause(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        async with self._direct(interaction, tournament, "paused", lambda v: not _waiting(v)) as draft:
            schedule.set_paused(draft, True)
        await reply(interaction, "Paused. `/tournament resume` goes on.")

    @group.command(description="Go on after a pause. For directors")
    @which
    async def resume(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        async with self._direct(interaction, tournament, "resumed", lambda v: v.tournament.paused) as draft:
            schedule.set_paused(draft, False)
        await reply(interaction, "The tournament is running again.")

    @group.command(
        description="Remove a player: refunded before the start, knocked out after it. For directors"
    )
    @which
    @app_commands.describe(player="Who to remove")
    async def remove(
        self, interaction: Interaction, player: discord.User, tournament: ShortText | None = None
    ) -> None:
        deed = "removed a player from"
        async with self._direct(
            interaction, tournament, deed, lambda v: v.is_in(player.id), player.id
        ) as draft:
            registration.remove(draft, player.id)
        await reply(interaction, f"{plain(player.display_name)} is removed, and cannot enter it again.")

    @group.command(description="Call a tournament off, and refund every entry. For directors")
    @which
    @app_commands.describe(stop_repeating="Also end the series, if it repeats")
    async def cancel(
        self, interaction: Interaction, tournament: ShortText | None = None, stop_repeating: bool = False
    ) -> None:
        async with self._direct(interaction, tournament, "cancelled", lambda view: True) as draft:
            if stop_repeating:
                schedule.edit(draft, None, {"repeat_days": 0})
            ending.cancel(draft, Cause.DIRECTOR)
        sequel = (
            " The next one is open; to end the series, cancel that with `stop_repeating`."
            if draft.sequel
            else ""
        )
        await reply(interaction, f"Cancelled, and every buy-in refunded.{sequel}")

    async def _fields(
        self, interaction: Interaction, given: dict[str, Any], needs_director: bool
    ) -> dict[str, Any]:
        if needs_director:
            await require_director(self.bot, interaction)
        if given["added_prize"]:
            require_manage_server(interaction)
        return await option.plan_fields(self.bot, interaction, given)

    async def _admit(self, interaction: Interaction, view: TournamentView) -> None:
        """A sit-and-go is its opener's until it starts."""
        if not (view.tournament.starts_at is None and view.tournament.organiser_id == interaction.user.id):
            await require_director(self.bot, interaction)

    @asynccontextmanager
    async def _direct(
        self,
        interaction: Interaction,
        typed: str | None,
        deed: str,
        fits: option.Fit,
        subject_id: int | None = None,
    ) -> AsyncIterator[TournamentChange]:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, typed, fits)
        await self._admit(interaction, view)
        async with self.bot.director.change(view.tournament.id) as draft:
            yield draft
            draft.record(interaction.user.id, deed, subject_id)


def _plan_options(arguments: dict[str, Any]) -> dict[str, Any]:
    return {
        key: value
        for key, value in arguments.items()
        if key not in ("self", "interaction", "tournament", "start")
    }


def _starts(when: times.Start | None, zone: str | None) -> str:
    if when is None:
        return "It starts when it is full, or with `/tournament start`. Press **Register** to play."
    note = (
        "" if zone else " I read the time as UTC: an admin sets this server's zone in `/razz-admin defaults`."
    )
    return f"It starts <t:{int(when.at)}:F>, {countdown(when.at)}.{note}"


async def setup(bot: App) -> None:
    await bot.add_cog(Tournaments(bot))
