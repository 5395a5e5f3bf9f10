"""Today's hands across a server: the standings, records, reminders, and the post of each day's results."""

from discord import Interaction
from discord.ext import commands

from bot.sets import reminding, results
from bot.sets.standings import Span
from bot.storage import reminders
from bot.ui.delivery.day_posts import DayPosts
from bot.ui.delivery.reminders import ReminderSender
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.pressed_message import reword
from bot.ui.interactions.record_lookup import look_up_day_record, look_up_standings
from bot.ui.interactions.replies import amend, defer_private, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.days import REMINDERS_STOPPED, reminder_set_page
from bot.ui.pages.page import Page


class Days(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._posts = DayPosts(bot, bot.database, bot.clock, self._results)
        self._reminders = ReminderSender(bot, bot.database, bot.clock, bot.publisher.dm_channels)
        bot.clock.on_jump.append(self.catch_up)

    @commands.Cog.listener("on_ready")
    async def catch_up(self) -> None:
        """Until every shard has listed its servers, any channel would seem to have gone."""
        if self.bot.is_ready():
            self._posts.chore.start()
            self._reminders.chore.start()

    @control("dayboard")
    async def standings_pressed(self, press: Interaction, day: int) -> None:
        await defer_private(press)
        await reply(press, await self._standings(press, Span.WEEK, day))

    @control("dayspan")
    async def span_picked(self, press: Interaction, span: Span, day: int) -> None:
        hold(press)
        await amend(press, await self._standings(press, span, day))

    @control("dayrecord")
    async def record_pressed(self, press: Interaction, user_id: int) -> None:
        await defer_private(press)
        now = self.bot.clock.now()
        await reply(
            press, await self.bot.read(press.user.id, look_up_day_record, guild_of(press), user_id, now)
        )

    @control("remind")
    async def remind_pressed(self, press: Interaction) -> None:
        await defer_private(press)
        await reply(press, await self._ask(press, None))

    @control("remind-at")
    async def hour_pressed(self, press: Interaction, hour: int) -> None:
        hold(press)
        await amend(press, await self._ask(press, hour))

    @control("remind-stop")
    async def stop_pressed(self, press: Interaction, guild_id: int) -> None:
        hold(press)
        async with self.bot.database.transaction() as tx:
            await reminders.delete(tx, guild_id, press.user.id)
        await (reword if press.guild_id is None else amend)(press, REMINDERS_STOPPED)

    async def _results(self, guild_id: int, set_id: int) -> results.DayResults | None:
        return await self.bot.read(None, results.of_set, guild_id, set_id)

    async def _standings(self, press: Interaction, span: Span, day: int) -> Page:
        user_id, now = press.user.id, self.bot.clock.now()
        return await self.bot.read(user_id, look_up_standings, guild_of(press), user_id, span, day, now)

    async def _ask(self, press: Interaction, hour: int | None) -> Page:
        guild_id, now = guild_of(press), self.bot.clock.now()
        assert press.channel_id
        async with self.bot.database.transaction() as tx:
            reminder = await reminding.ask(tx, guild_id, press.user.id, press.channel_id, hour, now)
        self._reminders.chore.start()
        return reminder_set_page(reminder)


async def setup(bot: App) -> None:
    await bot.add_cog(Days(bot))
