"""/practice, and hints."""

from functools import partial
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.storage import users
from bot.study.strategy import Strength
from bot.tables import opening
from bot.tables.play.practice import may_set_strength, next_hand, set_strength
from bot.tournaments.practice import play_now
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.permissions import require_table_permissions, require_tournament_channel
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import (
    channel_of,
    guild_of,
    new_thread,
    person,
    pressed_change,
    take_press,
)
from bot.ui.pages import verdict
from bot.ui.pages.table import answers
from bot.ui.pages.table.dms import with_dm_notice
from bot.ui.pages.table.panel_buttons import Menu
from bot.ui.pages.table.tournament import PRACTICE_BEGUN


class Practice(AppCog):
    @app_commands.command(
        description="Play at once against house players, for practice chips. Your cards also come by DM"
    )
    @app_commands.describe(
        opponents="How many house players (3)",
        game="Razz, unless you pick another",
        strength="How well they play",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def practice(
        self,
        interaction: Interaction,
        opponents: Range[int, 1, 7] = 3,
        game: str | None = None,
        strength: Literal["casual", "strong", "expert"] = "strong",
    ) -> None:
        await self._start(interaction, game, opponents, Strength(strength))

    @control("practice")
    async def play_pressed(self, press: Interaction, game: str, opponents: int, strength: Strength) -> None:
        await self._start(press, game or None, opponents, strength)

    @control("expert")
    async def expert_pressed(self, press: Interaction, game: str) -> None:
        """At the member's own practice table if it is here, and otherwise heads-up at a new one."""
        view, user_id = self.bot.tables.view_in(channel_of(press)), press.user.id
        if not (view and view.table.is_seated(user_id) and may_set_strength(view.table, user_id)):
            await self._start(press, game or None, 1, Strength.EXPERT)
            return
        await defer_private(press)
        async with self.bot.tables.change(view.table.id) as change:
            set_strength(change, user_id, Strength.EXPERT)
        self.bot.publisher.panels.open(press, view.table.id)

    @control("strength")
    async def strength_pressed(self, press: Interaction, table_id: int, strength: Strength) -> None:
        if panel := await take_press(self.bot, press, table_id):
            panel.menu = Menu.SEAT  # where the button shows the change
        async with self.bot.tables.change(table_id) as change:
            set_strength(change, press.user.id, strength)

    @control("tpractice")
    async def tournament_pressed(self, press: Interaction) -> None:
        require_tournament_channel(press)
        await defer_private(press)
        await play_now(
            self.bot.director, self.bot.tables.allowances, guild_of(press), channel_of(press), person(press)
        )
        preferences = await users.preferences(self.bot.database.reader, press.user.id)
        await reply(press, with_dm_notice(PRACTICE_BEGUN, preferences.dms))

    @control("next")
    async def next_pressed(self, press: Interaction, table_id: int, hand_id: int) -> None:
        async with pressed_change(self.bot, press, table_id) as change:
            next_hand(change, press.user.id, hand_id)

    async def _start(
        self, interaction: Interaction, game: str | None, opponents: int, strength: Strength
    ) -> None:
        guild_id, me = guild_of(interaction), person(interaction)
        require_table_permissions(interaction)
        tables, choices = self.bot.tables, opening.practice_choices(game, opponents, strength)
        opening.check_may_practise(tables, guild_id, me.user_id)
        await defer_private(interaction)
        await self.bot.cashier.admit(guild_id, me.user_id)
        terms = await opening.terms_for(tables, guild_id, choices)
        thread_name = answers.practice_thread_name(terms.rules.game.name, me.name)
        elsewhere = partial(new_thread, interaction, thread_name)
        table_id = await opening.open_practice(
            tables, guild_id, channel_of(interaction), me, choices, elsewhere
        )
        channel_id = tables.view(table_id).table.channel_id
        if channel_id == interaction.channel_id:
            self.bot.publisher.panels.open(interaction, table_id)
        else:
            preferences = await users.preferences(self.bot.database.reader, me.user_id)
            await reply(interaction, with_dm_notice(answers.practice_elsewhere(channel_id), preferences.dms))
            greeting = answers.practice_greeting(me.user_id, table_id)
            await self.bot.get_partial_messageable(channel_id).send(**greeting.arguments())

    @control("hint")
    async def hint_pressed(self, press: Interaction, table_id: int) -> None:
        panel = await take_press(self.bot, press, table_id)
        hint = verdict.hint(*await self.bot.house.hint(table_id, press.user.id))
        if panel:
            panel.show_hint(hint)
        else:
            await reply(press, hint)


async def setup(bot: App) -> None:
    await bot.add_cog(Practice(bot))
