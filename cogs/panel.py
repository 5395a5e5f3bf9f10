"""The My cards panel: opening it, and the buttons that only it has."""

from discord import Interaction, app_commands

from bot.engine.phases import Phase
from bot.errors import Refusal
from bot.tables.play import pre_actions, time_bank
from bot.tables.state import PreAction, PreActionKind
from bot.tables.views import TableView
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import own_table, pressed_change, pressed_table, redraw_dm, take_press
from bot.ui.pages.page import Page
from bot.ui.pages.table.panel import private_page
from bot.ui.pages.table.panel_buttons import Menu


class MyCards(AppCog):
    @app_commands.command(description="Open your private panel: your cards, your best hand and your buttons")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def cards(self, interaction: Interaction) -> None:
        await self._open(interaction, own_table(self.bot.tables, interaction, to_act=True))

    @control("cards")
    async def cards_pressed(self, press: Interaction, table_id: int) -> None:
        await self._open(press, pressed_table(self.bot.tables, press, table_id))

    @control("choose")
    async def choose_pressed(self, press: Interaction, table_id: int) -> None:
        await self.cards_pressed(press, table_id)

    @control("wake")
    async def wake_pressed(self, press: Interaction, table_id: int) -> None:
        await take_press(self.bot, press, table_id)

    @control("hide")
    async def hide_pressed(self, press: Interaction, table_id: int) -> None:
        if panel := await take_press(self.bot, press, table_id):
            panel.hidden = True
            self._redraw_table(panel.view)

    @control("more")
    async def more_pressed(self, press: Interaction, table_id: int, menu: Menu) -> None:
        if panel := await take_press(self.bot, press, table_id):
            panel.menu = menu

    @control("outs")
    async def outs_pressed(self, press: Interaction, table_id: int, wanted: int) -> None:
        view = pressed_table(self.bot.tables, press, table_id)
        await take_press(self.bot, press, table_id)
        await self.bot.cashier.set_preferences(press.user.id, outs=bool(wanted))
        await redraw_dm(self.bot, press, view)

    @control("pick")
    async def pick_pressed(self, press: Interaction, table_id: int, picked: int) -> None:
        view = pressed_table(self.bot.tables, press, table_id)
        if not (view.hand and view.hand.phase is Phase.DISCARD and press.user.id in view.awaited):
            raise Refusal("There is nothing to discard just now. The discard follows third street's betting.")
        if panel := await take_press(self.bot, press, table_id):
            panel.pick(picked)
        else:
            reader = self.bot.tables.private_view(view, press.user.id)
            await amend(press, private_page(reader, in_dm=True, picked=picked))

    @control("pre", costly=True)
    async def pre_pressed(
        self, press: Interaction, table_id: int, hand_id: int, street: int, price: int, wish: PreActionKind
    ) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            pre_actions.choose(change, press.user.id, PreAction(wish, hand_id, street, price))

    @control("unpre")
    async def unpre_pressed(self, press: Interaction, table_id: int) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            pre_actions.withdraw(change, press.user.id)

    @control("bank")
    async def bank_pressed(self, press: Interaction, table_id: int) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            time_bank.draw(change, press.user.id)

    async def _open(self, interaction: Interaction, view: TableView) -> None:
        user_id = interaction.user.id
        if not view.table.is_seated(user_id):
            raise Refusal("You have no seat at this table. `/sit` takes one.")
        if interaction.guild_id is None:
            await reply(interaction, private_page(self.bot.tables.private_view(view, user_id), in_dm=True))
        else:
            await defer_private(interaction)
            self.bot.publisher.panels.open(interaction, view.table.id)
            self._redraw_table(view)

    def _redraw_table(self, view: TableView) -> None:
        """Its message has the moves only of a player with no panel. An old one is not posted again for this."""
        messages = self.bot.publisher.messages_in(view.table.channel_id)
        if messages and not messages.hand.is_worn(Page()):
            messages.refresh()


async def setup(bot: App) -> None:
    await bot.add_cog(MyCards(bot))
