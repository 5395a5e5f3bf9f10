"""Set up: one form for a server's home channel, its time zone and a weekly league."""

import asyncio
from collections.abc import Mapping

import discord
from discord import Interaction
from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.storage import guilds
from bot.tournaments import plans
from bot.tournaments.scheduling import series, times, zones
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Tournament
from bot.tournaments.terms import Plan
from bot.ui.delivery.home_channel import missing_permissions
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.permissions import can_see, require_manage_server
from bot.ui.interactions.replies import Question, defer_private, reply
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament.lookup import visible
from bot.ui.interactions.tournament_options import PlanOptions, read_choices
from bot.ui.pages import setup as pages
from bot.ui.pages.admin import home_is_forbidden, setting_lines
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import rezoning
from bot.upkeep import server_defaults


class Setup(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._refused: dict[int, dict[str, str]] = {}
        """By server, the form that was last refused, so that nothing need be typed again."""
        self._saving = asyncio.Lock()

    @control("setup")
    async def setup_pressed(self, press: Interaction) -> None:
        require_manage_server(press)
        guild_id = guild_of(press)
        settings = await guilds.settings(self.bot.database.reader, guild_id)
        channel = self._text_channel(press, settings.home_channel_id) or self._text_channel(
            press, press.channel_id
        )
        values = {"channel": str(channel.id) if channel else "", "zone": settings.time_zone or ""}
        form = pages.setup_form(values | self._refused.get(guild_id, {}), bool(self._league(press)))
        await press.response.send_modal(form.modal())

    @control("setup-save")
    async def form_sent(self, form: Interaction) -> None:
        require_manage_server(form)
        await defer_private(form)
        typed = form_values(form)
        try:
            # Two managers who send the form at once get one league.
            async with self._saving:
                page = await self._save(form, typed)
        except Refusal as refusal:
            self._refused[guild_of(form)] = typed
            raise Question(pages.try_again_page(str(refusal))) from refusal
        self._refused.pop(guild_of(form), None)
        await reply(form, page)

    async def _save(self, form: Interaction, typed: Mapping[str, str]) -> Page:
        """The whole form is read before anything changes."""
        bot, guild_id, league = self.bot, guild_of(form), self._league(form)
        chosen = typed.get("channel", "")
        channel = self._text_channel(form, int(chosen) if chosen.isdecimal() else None)
        if channel is None:
            raise Refusal(pages.CHOOSE_A_CHANNEL)
        night = pages.NO_NIGHT if league else typed.get("night", pages.NO_NIGHT)
        if missing := missing_permissions(channel, league=night != pages.NO_NIGHT):
            raise Refusal(home_is_forbidden(channel.id, missing))
        zone = zones.read_zone(typed.get("zone", ""))
        if night != pages.NO_NIGHT:
            plan, start = await self._plan(form, night, typed.get("time", ""), zone)
            league = await bot.director.create(guild_id, channel.id, form.user.id, plan, start, True)
        choices = server_defaults.Choices(time_zone=zone, home_channel_id=channel.id)
        await server_defaults.change(
            bot.database, guild_id, form.user.id, choices, bot.clock.now(), setting_lines
        )
        bot.homes.chosen(guild_id)
        return rezoning.offer(pages.done_page(channel.id, zone, league), visible(bot, form), zone)

    async def _plan(self, form: Interaction, night: str, time: str, zone: str) -> tuple[Plan, Start]:
        if night not in pages.NIGHTS:
            raise Refusal(pages.CHOOSE_A_NIGHT)
        start = times.read_start(f"{night} {time}", self.bot.clock.now(), zone)
        settings = await guilds.settings(self.bot.database.reader, guild_of(form))
        given = PlanOptions(name=f"{night} {GAMES[settings.game_key].name}", repeat="weekly")
        return plans.make(replace(await read_choices(self.bot, form, given), zone=zone), start), start

    def _league(self, interaction: Interaction) -> Tournament | None:
        current = (view.tournament for view in visible(self.bot, interaction))
        return next((each for each in current if each.is_official and series.repeats(each)), None)

    def _text_channel(self, interaction: Interaction, channel_id: int | None) -> discord.TextChannel | None:
        channel = interaction.guild.get_channel(channel_id or 0) if interaction.guild else None
        if isinstance(channel, discord.TextChannel) and not channel.is_news():
            return channel if can_see(interaction, channel.id) else None
        return None


async def setup(bot: App) -> None:
    await bot.add_cog(Setup(bot))
