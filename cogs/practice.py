"""/practice, and hints."""

import re
import sys
from typing import Literal

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.storage import guilds, users
from bot.study.strategy import Strength
from bot.tables.house import seat_house_players
from bot.tables.play import hands, seating
from bot.tables.state import Terms
from bot.ui.delivery.threads import make_thread
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.permissions import require_table_permissions
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import channel_of, guild_of, person, seats_of, take_press
from bot.ui.pages.page import mentioning
from bot.ui.pages.table import phrases
from bot.ui.pages.text import spread

TURN_SECONDS = 120
MAX_PRACTICE_TABLES_EACH = 2


class Practice(AppCog):
    @app_commands.command(description="Play at once against house players, for practice chips")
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
        strength: Literal["casual", "strong"] = "strong",
    ) -> None:
        guild_id, me = guild_of(interaction), person(interaction)
        require_table_permissions(interaction)
        practising = [
            view.table for view in seats_of(self.bot.tables, interaction) if view.table.terms.practice
        ]
        if len(practising) >= MAX_PRACTICE_TABLES_EACH:
            raise Refusal(
                f"You are practising already, in <#{practising[0].channel_id}>. `/leave` there first."
            )
        await defer_private(interaction)
        defaults = await guilds.settings(self.bot.database.reader, guild_id)
        chosen = GAMES[game or defaults.game_key]
        if opponents >= chosen.max_seats:
            raise Refusal(
                f"{chosen.name} seats {chosen.max_seats}, so at most {chosen.max_seats - 1} opponents fit."
            )
        preferences = await users.preferences(self.bot.database.reader, me.user_id)
        channel_id = await self._free_channel(interaction, f"{chosen.name} practice · {me.name}")
        terms = Terms(Rules(chosen.key, defaults.stakes), chosen.max_seats, TURN_SECONDS, practice=True)
        async with self.bot.tables.open(guild_id, channel_id, me.user_id, terms) as change:
            seating.sit(change, me, preferences, None, sys.maxsize)
            seat_house_players(change, opponents, Strength(strength))
            hands.deal(change)
        if channel_id == interaction.channel_id:
            self.bot.publisher.panels.open(interaction, change.table.id)
        else:
            await reply(
                interaction, f"This channel has a table, so your practice table is in <#{channel_id}>."
            )
            greeting = mentioning([me.user_id], "this is your practice table. **My cards** shows your hand.")
            await self.bot.get_partial_messageable(channel_id).send(**greeting)

    @control("hint")
    async def hint_pressed(self, press: Interaction, table_id: int) -> None:
        panel = await take_press(self.bot, press, table_id)
        own, advice = await self.bot.house.hint(table_id, press.user.id)
        if advice.move:
            deed = f"**{phrases.offer(advice.move, own.public.options[advice.move]).lower()}**"
        else:
            deed = f"**discard** {spread(advice.discards)}"
        why = re.sub(r"^[A-Z](?=[a-z ])", lambda first: first[0].lower(), advice.why)
        hint = f"💡 A house player would {deed}: {why}"
        if panel:
            panel.show_hint(hint)
        else:
            await reply(press, hint)

    async def _free_channel(self, interaction: Interaction, thread_name: str) -> int:
        channel = interaction.channel
        if not self.bot.tables.view_in(channel_of(interaction)):
            return channel_of(interaction)
        parent = channel.parent if isinstance(channel, discord.Thread) else channel
        if not isinstance(parent, discord.TextChannel) or parent.is_news():
            raise Refusal("This channel has a table, and cannot have threads. Try `/practice` in another.")
        require_table_permissions(interaction, "create_public_threads", "send_messages_in_threads")
        return await make_thread(self.bot, parent.id, thread_name)


async def setup(bot: App) -> None:
    await bot.add_cog(Practice(bot))
