"""Taking a seat and giving it up."""

from discord import Interaction, app_commands

from bot.tables import flow, seating
from bot.tables.views import TableView
from bot.ui.app import App, AppCog
from bot.ui.controls import control
from bot.ui.replies import acknowledge, reply, think
from cogs.options import Chips
from cogs.whereabouts import elsewhere, own_table, person, pressed_table, table_here


class Seats(AppCog):
    @app_commands.command(description="Take a seat at this channel's table")
    @app_commands.describe(buy_in="Chips to bring to the table (25 big bets)")
    async def sit(self, interaction: Interaction, buy_in: Chips | None = None) -> None:
        view = table_here(self.bot.tables, interaction)
        await think(interaction)
        await self._sit(interaction, view, buy_in)

    @control("sit")
    async def sit_pressed(self, interaction: Interaction, table_id: int) -> None:
        await self._sit(interaction, await self._pressed(interaction, table_id), None)

    @app_commands.command(description="Leave your seat now. A live hand is folded")
    async def leave(self, interaction: Interaction) -> None:
        view = own_table(self.bot.tables, interaction)
        await think(interaction)
        await self._leave(interaction, view)

    @control("leave")
    async def leave_pressed(self, interaction: Interaction, table_id: int) -> None:
        await self._leave(interaction, await self._pressed(interaction, table_id))

    @app_commands.command(description="Keep your seat, but miss the next hands")
    async def sitout(self, interaction: Interaction) -> None:
        view = own_table(self.bot.tables, interaction)
        await think(interaction)
        async with self.bot.tables.change(view.table.id) as change:
            seating.sit_out(change, interaction.user.id)
        where = elsewhere(view, interaction)
        if view.table.assignment:
            await reply(interaction, f"Your hands{where} are folded, and you still pay antes, until `/back`.")
        else:
            await reply(
                interaction, f"You are sitting out{where} from the next hand. `/back` deals you in again."
            )

    @app_commands.command(description="Be dealt in again after sitting out")
    async def back(self, interaction: Interaction) -> None:
        view = own_table(self.bot.tables, interaction)
        await think(interaction)
        await self._back(interaction, view)

    @control("back")
    async def back_pressed(self, interaction: Interaction, table_id: int) -> None:
        await self._back(interaction, await self._pressed(interaction, table_id))

    @app_commands.command(description="Add chips from your wallet to your stack, between hands")
    @app_commands.describe(amount="Chips to add (enough to make 25 big bets)")
    async def topup(self, interaction: Interaction, amount: Chips | None = None) -> None:
        view = own_table(self.bot.tables, interaction)
        await think(interaction)
        chips = await self.bot.cashier.top_up(view.table.id, interaction.user.id, amount)
        when = " They play from the next hand." if view.table.in_hand else ""
        await reply(interaction, f"You added {chips:,} chips{elsewhere(view, interaction)}.{when}")

    async def _pressed(self, interaction: Interaction, table_id: int) -> TableView:
        view = pressed_table(self.bot.tables, interaction, table_id)
        await acknowledge(interaction)
        self.bot.publisher.lend(table_id, interaction)
        return view

    async def _sit(self, interaction: Interaction, view: TableView, chips: int | None) -> None:
        seat = await self.bot.cashier.sit(view.table.id, person(interaction), chips)
        cards = (
            "come by DM, and **My cards** shows them here"
            if seat.preferences.dms
            else "are under **My cards**"
        )
        await reply(interaction, f"You sat down with {seat.stack:,} chips. Your cards {cards}.")

    async def _leave(self, interaction: Interaction, view: TableView) -> None:
        async with self.bot.tables.change(view.table.id) as change:
            chips = flow.leave(change, interaction.user.id)
        owed = (
            " If your last hand wins anything, that follows."
            if change.table.seat_of(interaction.user.id)
            else ""
        )
        where = elsewhere(view, interaction)
        await reply(interaction, f"You left the table{where}. {chips:,} chips are back in your wallet.{owed}")

    async def _back(self, interaction: Interaction, view: TableView) -> None:
        async with self.bot.tables.change(view.table.id) as change:
            seating.come_back(change, interaction.user.id)
        await reply(interaction, f"Welcome back. You are in the next hand{elsewhere(view, interaction)}.")


async def setup(bot: App) -> None:
    await bot.add_cog(Seats(bot))
