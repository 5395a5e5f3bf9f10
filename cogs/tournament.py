"""/tournament: creating, entering and directing."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range
from msgspec.structs import replace

from bot.tournaments import plans
from bot.tournaments.scheduling import times
from bot.tournaments.state import Status
from bot.tournaments.views import TournamentView
from bot.ui.interactions import entrants
from bot.ui.interactions import tournament_options as option
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import is_director, require_control, require_right_to_plan
from bot.ui.interactions.options import ShortText, TurnSeconds
from bot.ui.interactions.permissions import require_tournament_channel
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.table_lookup import channel_of, guild_of
from bot.ui.interactions.tournament_options import choose
from bot.ui.pages.tournament import replies
from bot.ui.pages.tournament.lobby import info_page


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
        bounty: option.Amount | None = None,
        description: option.Description | None = None,
        practice: bool | None = None,
        counts: bool | None = None,
        entry_role: discord.Role | None = None,
        entry_top: option.EntryTop | None = None,
    ) -> None:
        given = option.PlanOptions(
            name=name,
            start=start,
            game=game,
            structure=structure,
            buy_in=buy_in,
            starting_stack=starting_stack,
            table_size=table_size,
            min_players=min_players,
            max_players=max_players,
            late_registration=late_registration,
            re_entries=re_entries,
            payouts=payouts,
            repeat=repeat,
            role=role,
            turn_time=turn_time,
            added_prize=added_prize,
            bounty=bounty,
            description=description,
            practice=practice,
            counts=counts,
            entry_role=entry_role,
            entry_top=entry_top,
        )
        guild_id, sit_and_go = guild_of(interaction), option.is_when_full(start)
        require_tournament_channel(interaction)
        await defer_private(interaction)
        await require_right_to_plan(self.bot, interaction, given, new_sit_and_go=sit_and_go)
        choices = await option.read_choices(self.bot, interaction, given)
        zone = await option.zone_of(self.bot, interaction)
        when = None if sit_and_go else times.read_start(start, self.bot.clock.now(), zone or "UTC")
        plan = plans.make(replace(choices, zone=zone), when)
        directs = await is_director(self.bot, interaction)
        await self.bot.director.create(
            guild_id, channel_of(interaction), interaction.user.id, plan, when, directs
        )
        await reply(interaction, replies.created(plan, when, zone))

    @group.command(description="Change a tournament, and its repeats. For directors")
    @option.which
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
        bounty: option.Amount | None = None,
        description: option.Description | None = None,
        practice: bool | None = None,
        counts: bool | None = None,
        entry_role: discord.Role | None = None,
        entry_top: option.EntryTop | None = None,
    ) -> None:
        given = option.PlanOptions(
            name=name,
            start=start,
            game=game,
            structure=structure,
            buy_in=buy_in,
            starting_stack=starting_stack,
            table_size=table_size,
            min_players=min_players,
            max_players=max_players,
            late_registration=late_registration,
            re_entries=re_entries,
            payouts=payouts,
            repeat=repeat,
            role=role,
            turn_time=turn_time,
            added_prize=added_prize,
            bounty=bounty,
            description=description,
            practice=practice,
            counts=counts,
            entry_role=entry_role,
            entry_top=entry_top,
        )
        await defer_private(interaction)
        await require_right_to_plan(self.bot, interaction, given)
        choices = await option.read_choices(self.bot, interaction, given)
        zone, when = await option.zone_of(self.bot, interaction), None
        if start:
            when = times.read_start(start, self.bot.clock.now(), zone or "UTC")
            choices = replace(choices, zone=zone or "UTC")
        view = await choose(self.bot, interaction, tournament)
        await self.bot.director.edit(
            view.tournament.id, interaction.user.id, choices, when, given.for_journal()
        )
        await reply(interaction, replies.edited(when, zone))

    @group.command(description="Enter a tournament, late or again if it allows")
    @option.which
    async def register(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        def fits(view: TournamentView) -> bool:
            return view.tournament.is_open(self.bot.clock.now()) and not view.is_in(interaction.user.id)

        await defer_private(interaction)
        await entrants.register(self.bot, interaction, await choose(self.bot, interaction, tournament, fits))

    @group.command(description="Withdraw before the start, for a refund")
    @option.which
    async def unregister(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(
            self.bot, interaction, tournament, lambda v: _waiting(v) and v.is_in(interaction.user.id)
        )
        await entrants.unregister(self.bot, interaction, view)

    @group.command(name="list", description="See this server's tournaments")
    async def list_tournaments(self, interaction: Interaction) -> None:
        await reply(interaction, replies.listing(self.bot.director.views(guild_of(interaction))))

    @group.command(description="See a tournament's terms, level and prizes")
    @option.which
    async def info(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, past_too=True)
        await reply(interaction, info_page(view, self.bot.clock.now()))

    @group.command(description="See the stacks, or the results of a finished tournament")
    @option.which
    @app_commands.describe(page="Ten players to a page")
    async def standings(
        self, interaction: Interaction, tournament: ShortText | None = None, page: Range[int, 1, 1000] = 1
    ) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, lambda view: not _waiting(view), past_too=True)
        await entrants.standings(self.bot, interaction, view, page)

    @group.command(description="Start now, with whoever has registered. For directors")
    @option.which
    async def start(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        tournament_id = await self._directed(interaction, tournament, _waiting)
        await self.bot.director.start_now(tournament_id, interaction.user.id)
        await reply(interaction, replies.STARTED)

    @group.command(description="Stop the level clock, the turn clocks and the dealing. For directors")
    @option.which
    async def pause(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        tournament_id = await self._directed(interaction, tournament, lambda view: not _waiting(view))
        await self.bot.director.set_paused(tournament_id, interaction.user.id, True)
        await reply(interaction, replies.PAUSED)

    @group.command(description="Go on after a pause. For directors")
    @option.which
    async def resume(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        tournament_id = await self._directed(interaction, tournament, lambda view: view.tournament.paused)
        await self.bot.director.set_paused(tournament_id, interaction.user.id, False)
        await reply(interaction, replies.RESUMED)

    @group.command(
        description="Remove a player: refunded before the start, knocked out after it. For directors"
    )
    @option.which
    @app_commands.describe(player="Who to remove")
    async def remove(
        self, interaction: Interaction, player: discord.User, tournament: ShortText | None = None
    ) -> None:
        tournament_id = await self._directed(interaction, tournament, lambda view: view.is_in(player.id))
        await self.bot.director.remove_player(tournament_id, interaction.user.id, player.id)
        await reply(interaction, replies.removed(player.display_name))

    @group.command(description="Call a tournament off, and refund every entry. For directors")
    @option.which
    @app_commands.describe(stop_repeating="Also end the series, if it repeats")
    async def cancel(
        self, interaction: Interaction, tournament: ShortText | None = None, stop_repeating: bool = False
    ) -> None:
        tournament_id = await self._directed(interaction, tournament, lambda view: True)
        sequel = await self.bot.director.call_off(tournament_id, interaction.user.id, stop_repeating)
        await reply(interaction, replies.cancelled(repeats=sequel is not None))

    async def _directed(self, interaction: Interaction, typed: str | None, fits: option.Fit) -> int:
        """The id of the tournament that the member means, if they may direct it."""
        await defer_private(interaction)
        view = await choose(self.bot, interaction, typed, fits)
        await require_control(self.bot, interaction, view.tournament)
        return view.tournament.id


async def setup(bot: App) -> None:
    await bot.add_cog(Tournaments(bot))
