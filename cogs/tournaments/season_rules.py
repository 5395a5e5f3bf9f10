"""The forms for a season's ending, final and points, and the events that move a season toward its end."""

from typing import Any

from discord import Guild, Interaction, Thread
from discord.ext import commands

from bot.storage import guilds, season_rules
from bot.storage.season_rules import SeasonRules
from bot.tournaments.seasons import calendar, rules
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import require_director
from bot.ui.interactions.replies import acknowledge
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.season_lookup import show_management
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.tournament import season_rules as pages
from bot.ui.pages.tournament.season_management import SAVED


class SeasonRuleForms(AppCog):
    async def cog_load(self) -> None:
        self.bot.clock.on_jump.append(self.bot.season_ends.start)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.bot.season_ends.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener()
    async def on_guild_available(self, guild: Guild) -> None:
        self.bot.season_ends.review(guild.id)

    @commands.Cog.listener()
    async def on_tournament_archived(self, guild_id: int) -> None:
        self.bot.season_ends.review(guild_id)

    @control("season-ends")
    async def ending_pressed(self, press: Interaction, season: int) -> None:
        current, zone = await self._admit(press, season)
        await press.response.send_modal(pages.ending_form(season, current, zone).modal())

    @control("season-ends-set")
    async def ending_submitted(self, form: Interaction, season: int) -> None:
        await acknowledge(form)
        _, zone = await self._admit(form, season)
        ends, day, events = _typed(form, "ends", "day", "events")
        ending = rules.read_ending(ends, day, events, self.bot.clock.now(), zone)
        channel_id = form.channel.parent_id if isinstance(form.channel, Thread) else form.channel_id
        await self._save(form, season, "ending", channel_id=channel_id, **ending)

    @control("season-final")
    async def final_pressed(self, press: Interaction, season: int) -> None:
        current, zone = await self._admit(press, season)
        await press.response.send_modal(pages.final_form(season, current.final, zone).modal())

    @control("season-final-set")
    async def final_submitted(self, form: Interaction, season: int) -> None:
        await acknowledge(form)
        _, zone = await self._admit(form, season)
        seats, day, hour, decides, buy_in = _typed(form, "seats", "day", "time", "decides", "buy_in")
        final = rules.read_final(seats, day, hour, decides == "final", buy_in, self.bot.clock.now(), zone)
        await self._save(form, season, "final", final=final)

    @control("season-points")
    async def points_pressed(self, press: Interaction, season: int) -> None:
        current, _ = await self._admit(press, season)
        await press.response.send_modal(pages.points_form(season, current.scoring).modal())

    @control("season-points-set")
    async def points_submitted(self, form: Interaction, season: int) -> None:
        await acknowledge(form)
        await self._admit(form, season)
        scoring = rules.read_scoring(*_typed(form, "places", "turning_up", "knockout"))
        await self._save(form, season, "points", scoring=scoring)

    async def _admit(self, interaction: Interaction, season: int) -> tuple[SeasonRules, str]:
        """Gives the season's rules and the server's time zone."""
        await require_director(self.bot, interaction)
        reader, guild_id = self.bot.database.reader, guild_of(interaction)
        await calendar.require_current(reader, guild_id, season)
        zone = (await guilds.settings(reader, guild_id)).time_zone or "UTC"
        return await season_rules.rules(reader, guild_id, season), zone

    async def _save(self, form: Interaction, season: int, what: str, **fields: Any) -> None:
        guild_id, now = guild_of(form), self.bot.clock.now()
        await rules.change(self.bot.database, guild_id, form.user.id, season, what, now, **fields)
        self.bot.season_ends.watch(guild_id)
        await show_management(self.bot, form, season, SAVED)


def _typed(form: Interaction, *keys: str) -> list[str]:
    values = form_values(form)
    return [values.get(key, "") for key in keys]


async def setup(bot: App) -> None:
    await bot.add_cog(SeasonRuleForms(bot))
