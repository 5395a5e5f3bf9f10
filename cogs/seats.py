"""Taking a seat and giving it up."""

from collections.abc import Awaitable, Callable

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.tables.play import flow, seating, waiting_list
from bot.tables.state import Seat
from bot.tables.views import TableView
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.new_seat import seat_taken
from bot.ui.interactions.options import Chips
from bot.ui.interactions.replies import Question, acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import (
    channel_of,
    own_table,
    person,
    pressed_change,
    pressed_table,
    redraw_dm,
    table_here,
    take_press,
)
from bot.ui.pages.page import Page
from bot.ui.pages.table import answers
from bot.ui.pages.table.tournament import give_up_page

_Answer = Callable[[Interaction, Page], Awaitable[None]]


class Seats(AppCog):
    @app_commands.command(description="Take a seat at this channel's table")
    @app_commands.describe(buy_in="Chips to bring to the table (25 big bets)")
    async def sit(self, interaction: Interaction, buy_in: Chips | None = None) -> None:
        view = table_here(self.bot.tables, interaction)
        await defer_private(interaction)
        if seat := await self._sit(interaction, view, buy_in):
            await reply(interaction, answers.seated(self.bot.tables.view(view.table.id).table, seat))
            await seat_taken(self.bot, interaction, view.table.id)

    @control("join")
    async def join_pressed(self, press: Interaction, table_id: int) -> None:
        view = await self._pressed(press, table_id)
        if view.table.is_seated(press.user.id):
            raise Refusal("You are seated already. **My cards** opens your panel.")
        await self._offer_seat(press, view, await self.bot.cashier.funds(table_id, press.user.id))

    @control("sit", costly=True)
    async def sit_pressed(self, press: Interaction, table_id: int, chips: int = 0) -> None:
        """Moves the chips that the button names, or else offers what the member can afford."""
        pressed_table(self.bot.tables, press, table_id)
        await (acknowledge(press) if is_private(press) else defer_private(press))
        view, held = self.bot.tables.view(table_id), await self.bot.cashier.funds(table_id, press.user.id)
        panels = self.bot.publisher.panels
        show_panel = panels.pressed if is_private(press) else panels.open
        if view.table.is_seated(press.user.id):
            show_panel(press, table_id)
        elif not 0 < chips <= held:
            await self._offer_seat(press, view, held)
        elif await self._sit(press, view, chips, amend):
            show_panel(press, table_id)
            await seat_taken(self.bot, press, table_id)

    @control("notnow")
    async def not_now_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, answers.NO_CHIPS_MOVED)

    @control("unqueue")
    async def unqueue_pressed(self, press: Interaction, table_id: int) -> None:
        view = await self._pressed(press, table_id)
        if not waiting_list.is_waiting(view.table, press.user.id):
            raise Refusal("You are not on this table's waiting list.")
        await self._leave(press, view)

    @app_commands.command(description="Leave your seat now. A live hand is folded")
    async def leave(self, interaction: Interaction) -> None:
        view = self.bot.tables.view_in(channel_of(interaction))
        if not (view and waiting_list.is_waiting(view.table, interaction.user.id)):
            view = own_table(self.bot.tables, interaction, asking=("menu",))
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
    async def top_up_pressed(self, press: Interaction, table_id: int, chips: int) -> None:
        await take_press(self.bot, press, table_id)
        held = await self.bot.cashier.funds(table_id, press.user.id)
        if 0 < held < chips:
            raise Question(answers.smaller_top_up(table_id, chips, held))
        await self.bot.cashier.top_up(table_id, press.user.id, chips, to_usual=True)
        await redraw_dm(self.bot, press, self.bot.tables.view(table_id))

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

    async def _offer_seat(self, press: Interaction, view: TableView, held: int) -> None:
        chips = seating.default_buy_in(view.table, held)
        seating.require_funds(chips, held)
        await reply(
            press, answers.seat_offer(view.table, chips, None if view.table.kind.free_chips else held)
        )

    async def _sit(
        self, interaction: Interaction, view: TableView, chips: int | None, answer: _Answer = reply
    ) -> Seat | None:
        """None if the table is full, in which case the member has been answered."""
        try:
            return await self.bot.cashier.sit(view.table.id, person(interaction), chips)
        except waiting_list.TableFull as full:
            await answer(interaction, answers.table_full(str(full), view.table.id))
            return None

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
            if panel := self.bot.publisher.panels.of(view.table.id, interaction.user.id):
                panel.hidden = True  # or it would say the same as this answer
        await reply(
            interaction, answers.left(change.table, interaction.user.id, chips, interaction.channel_id)
        )

    async def _back(self, interaction: Interaction, view: TableView) -> None:
        async with self.bot.tables.change(view.table.id) as change:
            seating.come_back(change, interaction.user.id)
        await reply(interaction, answers.back(view.table, interaction.channel_id))


async def setup(bot: App) -> None:
    await bot.add_cog(Seats(bot))
