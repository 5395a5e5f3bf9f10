"""Taking a seat and giving it up."""

from discord import Interaction, app_commands

from bot.tables.play import flow, seating, waiting_list
from bot.tables.views import TableView
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import Chips
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import (
    channel_of,
    own_table,
    person,
    pressed_change,
    pressed_table,
    table_here,
    take_press,
)
from bot.ui.pages.table import answers
from bot.ui.pages.table.tournament import give_up_page


class Seats(AppCog):
    @app_commands.command(description="Take a seat at this channel's table")
    @app_commands.describe(buy_in="Chips to bring to the table (25 big bets)")
    async def sit(self, interaction: Interaction, buy_in: Chips | None = None) -> None:
        view = table_here(self.bot.tables, interaction)
        await defer_private(interaction)
        await self._sit(interaction, view, buy_in)

    @control("sit", costly=True)
    async def sit_pressed(self, interaction: Interaction, table_id: int) -> None:
        await self._sit(interaction, await self._pressed(interaction, table_id), None)

    @app_commands.command(description="Leave your seat now. A live hand is folded")
    async def leave(self, interaction: Interaction) -> None:
        view = self.bot.tables.view_in(channel_of(interaction))
        if not (view and waiting_list.is_waiting(view.table, interaction.user.id)):
            view = own_table(self.bot.tables, interaction, asking=("leave",))
        await defer_private(interaction)
        await self._leave(interaction, view)

    @control("queue")
    async def queue_pressed(self, press: Interaction, table_id: int) -> None:
        pressed_table(self.bot.tables, press, table_id)
        await defer_private(press)
        place = await self.bot.cashier.join_waiting_list(table_id, person(press))
        await reply(press, answers.waiting(place))

    @control("sitout")
    async def sit_out_pressed(self, press: Interaction, table_id: int, wanted: int) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            if change.seat(press.user.id).away != bool(wanted):
                (seating.sit_out if wanted else seating.come_back)(change, press.user.id)

    @control("last")
    async def last_hand_pressed(self, press: Interaction, table_id: int, wanted: int) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            await self.bot.cashier.set_last_hand(change, press.user.id, bool(wanted))

    @control("topup", costly=True)
    async def top_up_pressed(self, press: Interaction, table_id: int) -> None:
        await take_press(self.bot, press, table_id)
        await self.bot.cashier.top_up(table_id, press.user.id)

    @control("leave", costly=True)
    async def leave_pressed(self, interaction: Interaction, table_id: int) -> None:
        if is_private(interaction) and self.bot.tables.view(table_id).table.kind.open_seating:
            # The pressed message becomes the player's panel, which says that they have left.
            async with pressed_change(self.bot, interaction, table_id) as change:
                flow.leave(change, interaction.user.id)
        else:
            await self._leave(interaction, await self._pressed(interaction, table_id))

    @app_commands.command(description="Keep your seat, but miss the next hands")
    async def sitout(self, interaction: Interaction) -> None:
        view = own_table(self.bot.tables, interaction, asking=("sitout", 1))
        await defer_private(interaction)
        async with self.bot.tables.change(view.table.id) as change:
            seating.sit_out(change, interaction.user.id)
        await reply(interaction, answers.sitting_out(view.table, interaction.channel_id))

    @app_commands.command(description="Be dealt in again after sitting out")
    async def back(self, interaction: Interaction) -> None:
        view = own_table(self.bot.tables, interaction, asking=("back",))
        await defer_private(interaction)
        await self._back(interaction, view)

    @control("back")
    async def back_pressed(self, interaction: Interaction, table_id: int) -> None:
        if is_private(interaction):
            await self.sit_out_pressed(interaction, table_id, 0)
        else:
            await self._back(interaction, await self._pressed(interaction, table_id))

    @app_commands.command(description="Add chips from your wallet to your stack, between hands")
    @app_commands.describe(amount="Chips to add (enough to make 25 big bets)")
    async def topup(self, interaction: Interaction, amount: Chips | None = None) -> None:
        view = own_table(self.bot.tables, interaction)
        await defer_private(interaction)
        chips = await self.bot.cashier.top_up(view.table.id, interaction.user.id, amount)
        await reply(interaction, answers.topped_up(view.table, chips, interaction.channel_id))

    async def _pressed(self, interaction: Interaction, table_id: int) -> TableView:
        await take_press(self.bot, interaction, table_id)
        return self.bot.tables.view(table_id)

    async def _sit(self, interaction: Interaction, view: TableView, chips: int | None) -> None:
        table = view.table
        try:
            seat = await self.bot.cashier.sit(table.id, person(interaction), chips)
        except waiting_list.TableFull as full:
            await reply(interaction, answers.table_full(str(full), table.id))
            return
        if seat.preferences.dms:
            self.bot.publisher.dm_channels.prepare(seat.user_id)
        await reply(interaction, answers.seated(self.bot.tables.view(table.id).table, seat))

    async def _leave(self, interaction: Interaction, view: TableView) -> None:
        if not view.table.kind.open_seating:
            await reply(interaction, give_up_page(view.table))
            return
        if waiting_list.is_waiting(view.table, interaction.user.id):
            async with self.bot.tables.change(view.table.id) as change:
                waiting_list.step_out(change, interaction.user.id)
            await reply(interaction, answers.OFF_THE_WAITING_LIST)
            return
        async with self.bot.tables.change(view.table.id) as change:
            chips = flow.leave(change, interaction.user.id)
        await reply(
            interaction, answers.left(change.table, interaction.user.id, chips, interaction.channel_id)
        )

    async def _back(self, interaction: Interaction, view: TableView) -> None:
        async with self.bot.tables.change(view.table.id) as change:
            seating.come_back(change, interaction.user.id)
        await reply(interaction, answers.back(view.table, interaction.channel_id))


async def setup(bot: App) -> None:
    await bot.add_cog(Seats(bot))
