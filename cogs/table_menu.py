"""A table's More button: tonight's result, the cards as text, and new stakes or a new game."""

from discord import Interaction

from bot.tables import hosting, stakes
from bot.tables.play import new_terms
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.permissions import is_moderator
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.table_lookup import pressed_change, pressed_table, require_opener, runs_table
from bot.ui.pages.table import menu


class TableMenu(AppCog):
    @control("menu")
    async def menu_pressed(self, press: Interaction, table_id: int) -> None:
        table = pressed_table(self.bot.tables, press, table_id).table
        await reply(press, menu.menu_page(table, press.user.id, runs_table(press, table)))

    @control("boards")
    async def boards_pressed(self, press: Interaction, table_id: int) -> None:
        view = pressed_table(self.bot.tables, press, table_id)
        await acknowledge(press)
        await amend(press, menu.boards_page(view))

    @control("terms")
    async def terms_pressed(self, press: Interaction, table_id: int) -> None:
        table = pressed_table(self.bot.tables, press, table_id).table
        require_opener(press, table)
        await press.response.send_modal(menu.terms_form(table).modal())

    @control("setterms")
    async def terms_submitted(self, form: Interaction, table_id: int) -> None:
        require_opener(form, pressed_table(self.bot.tables, form, table_id).table)
        values = form_values(form)
        game_key, new_stakes = values.get("game", menu.KEEP_THE_MIX), stakes.parse(values.get("stakes", ""))
        await defer_private(form)
        new_game = None if game_key == menu.KEEP_THE_MIX else game_key
        table = await hosting.set_terms(
            self.bot.tables, table_id, form.user.id, new_game, new_stakes, trusted=is_moderator(form)
        )
        await reply(form, menu.terms_changed(table))

    @control("setgame")
    async def game_pressed(self, press: Interaction, table_id: int, game_key: str) -> None:
        require_opener(press, pressed_table(self.bot.tables, press, table_id).table)
        async with pressed_change(self.bot, press, table_id) as change:
            new_terms.set_game(change, game_key)


async def setup(bot: App) -> None:
    await bot.add_cog(TableMenu(bot))
