"""/tournament: creating, entering and directing."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.tournaments.scheduling import series
from bot.tournaments.state import Status
from bot.tournaments.views import TournamentView
from bot.ui.interactions import entrants
from bot.ui.interactions import tournament_options as option
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import ShortText, TurnSeconds
from bot.ui.interactions.replies import Question, defer_private, reply
from bot.ui.interactions.tournament import directing, planning
from bot.ui.interactions.tournament.lookup import Fit, choose, is_inferred, visible, which
from bot.ui.pages.tournament import confirmations, replies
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
        if form := planning.form_for(interaction, given):
            await interaction.response.send_modal(form.modal())
            return
        await defer_private(interaction)
        await planning.create(self.bot, interaction, given)

    @group.command(description="Change a tournament, or every night of a series. For directors")
    @app_commands.describe(applies_to="For a series: this night only, or later nights too")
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
        bounty: option.Amount | None = None,
        description: option.Description | None = None,
        practice: bool | None = None,
        counts: bool | None = None,
        entry_role: discord.Role | None = None,
        entry_top: option.EntryTop | None = None,
        applies_to: option.Nights | None = None,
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
        view = await choose(self.bot, interaction, tournament)
        inferred = is_inferred(view, interaction, tournament)
        await planning.edit(self.bot, interaction, view, given, applies_to, inferred=inferred)

    @group.command(description="Enter a tournament, late or again if it allows")
    @which
    async def register(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        def fits(view: TournamentView) -> bool:
            return view.tournament.is_open(self.bot.clock.now()) and not view.is_in(interaction.user.id)

        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, fits)
        if fits(view) and is_inferred(view, interaction, tournament):
            raise Question(confirmations.register(view.tournament))
        await entrants.register(self.bot, interaction, view)

    @group.command(description="Withdraw before the start, for a refund")
    @which
    async def unregister(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(
            self.bot, interaction, tournament, lambda v: _waiting(v) and v.is_in(interaction.user.id)
        )
        if _waiting(view) and view.is_in(interaction.user.id) and is_inferred(view, interaction, tournament):
            raise Question(confirmations.withdraw(view.tournament))
        await entrants.unregister(self.bot, interaction, view)

    @group.command(name="list", description="See this server's tournaments")
    async def list_tournaments(self, interaction: Interaction) -> None:
        await reply(interaction, replies.listing(visible(self.bot, interaction)))

    @group.command(description="See a tournament's terms, level and prizes")
    @which
    async def info(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, past_too=True)
        await reply(interaction, info_page(view, self.bot.clock.now()))

    @group.command(description="See the stacks, or the results of a finished tournament")
    @which
    @app_commands.describe(page="Ten players to a page")
    async def standings(
        self, interaction: Interaction, tournament: ShortText | None = None, page: Range[int, 1, 1000] = 1
    ) -> None:
        await defer_private(interaction)
        view = await choose(self.bot, interaction, tournament, lambda view: not _waiting(view), past_too=True)
        await entrants.standings(self.bot, interaction, view, page)

    @group.command(description="Start now, with whoever has registered. For directors")
    @which
    async def start(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        view = await self._chosen(interaction, tournament, _waiting)
        await reply(interaction, await directing.start(self.bot, interaction, view, confirmed=False))

    @group.command(description="Stop the level clock, the turn clocks and the dealing. For directors")
    @which
    async def pause(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        view = await self._chosen(interaction, tournament, lambda view: not _waiting(view))
        ask = is_inferred(view, interaction, tournament)
        await reply(interaction, await directing.set_paused(self.bot, interaction, view, True, ask=ask))

    @group.command(description="Go on after a pause. For directors")
    @which
    async def resume(self, interaction: Interaction, tournament: ShortText | None = None) -> None:
        view = await self._chosen(interaction, tournament, lambda view: view.tournament.paused)
        ask = is_inferred(view, interaction, tournament)
        await reply(interaction, await directing.set_paused(self.bot, interaction, view, False, ask=ask))

    @group.command(
        description="Remove a player: refunded before the start, knocked out after it. For directors"
    )
    @which
    @app_commands.describe(player="Who to remove")
    async def remove(
        self, interaction: Interaction, player: discord.User, tournament: ShortText | None = None
    ) -> None:
        view = await self._chosen(interaction, tournament, lambda view: view.is_in(player.id))
        ask = bool(view.tables) or is_inferred(view, interaction, tournament)
        await reply(interaction, await directing.remove(self.bot, interaction, view, player.id, ask=ask))

    @group.command(description="Call a tournament off, and refund every entry. For directors")
    @which
    @app_commands.describe(stop_repeating="Also end the series, if it repeats")
    async def cancel(
        self, interaction: Interaction, tournament: ShortText | None = None, stop_repeating: bool = False
    ) -> None:
        view = await self._chosen(interaction, tournament, lambda view: True)
        # Skipping a night opens the next, which the same command sent twice would skip as well.
        skips = (
            series.repeats(view.tournament) and not stop_repeating and tournament != str(view.tournament.id)
        )
        ask = bool(view.entries) or skips or is_inferred(view, interaction, tournament)
        await reply(
            interaction, await directing.cancel(self.bot, interaction, view, stop_repeating or None, ask=ask)
        )

    async def _chosen(self, interaction: Interaction, typed: str | None, fits: Fit) -> TournamentView:
        await defer_private(interaction)
        return await choose(self.bot, interaction, typed, fits)


async def setup(bot: App) -> None:
    await bot.add_cog(Tournaments(bot))
