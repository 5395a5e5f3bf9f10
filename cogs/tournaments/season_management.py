"""Corrections and settings of a season, and what a change in its standings does to a final."""

import logging
from functools import partial
from typing import Any

import discord
from discord import Interaction
from discord.ext import commands

from bot.errors import Refusal
from bot.storage import corrections
from bot.storage.results import Counting, Season
from bot.tables.state import Ending, Person
from bot.tables.views import TableView
from bot.tournaments.seasons import calendar, correcting
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import require_director
from bot.ui.interactions.replies import acknowledge, amend
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.season_lookup import show_management
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.tournament import season_management as pages
from bot.upkeep import finalists
from bot.work import Lane

log = logging.getLogger(__name__)


class SeasonManagement(AppCog):
    async def cog_load(self) -> None:
        self.bot.tables.observers.append(self._watch_for_results)

    @commands.Cog.listener()
    async def on_finalists_changed(self, guild_id: int) -> None:
        self._review_finals(guild_id)

    @control("season-record")
    async def record_pressed(self, press: Interaction, season: int, page: int) -> None:
        await acknowledge(press)
        record = await self.bot.read(press.user.id, correcting.record, guild_of(press), season, page)
        await amend(press, pages.record_page(record))

    @control("season-manage")
    async def manage_pressed(self, press: Interaction, season: int) -> None:
        await acknowledge(press)
        await self._admit(press, season)
        await show_management(self.bot, press, season)

    @control("season-terms")
    async def terms_pressed(self, press: Interaction, season: int) -> None:
        await press.response.send_modal(pages.terms_form(await self._admit(press, season)).modal())

    @control("season-terms-set")
    async def terms_submitted(self, form: Interaction, season: int) -> None:
        await acknowledge(form)
        await self._admit(form, season)
        typed = form_values(form)
        best = correcting.read_number(typed.get("best", "").strip() or "0", "the best results", "6")
        wanted = Season(season, typed.get("name", ""), best)
        recount = await self.bot.read(
            form.user.id, calendar.recount_for, guild_of(form), wanted, lane=Lane.LONG
        )
        await calendar.set_terms(
            self.bot.database, guild_of(form), form.user.id, wanted, self.bot.clock.now(), recount
        )
        await self._changed(form, season, pages.SAVED)

    @control("season-adjust")
    async def adjust_pressed(self, press: Interaction, season: int) -> None:
        await self._admit(press, season)
        await press.response.send_modal(pages.adjust_form(season).modal())

    @control("season-adjusted")
    async def adjust_submitted(self, form: Interaction, season: int) -> None:
        await acknowledge(form)
        await self._admit(form, season)
        typed = form_values(form)
        player = _chosen(form, typed.get("player", ""))
        points = correcting.read_number(typed.get("points", ""), "the points", "5 or -5")
        standing = await correcting.adjust(
            self.bot.database,
            guild_of(form),
            form.user.id,
            season,
            player,
            points,
            typed.get("reason", ""),
            self.bot.clock.now(),
        )
        await self._changed(form, season, pages.adjusted(player.name, points, standing))

    @control("season-void")
    async def void_pressed(self, press: Interaction, season: int, void: int) -> None:
        await self._admit(press, season)
        counting = Counting.COUNTS if void else Counting.VOID
        reader = self.bot.database.reader
        events = await corrections.events(reader, guild_of(press), season, counting, pages.MOST_CHOICES + 1)
        if not events:
            raise Refusal(f"This season has no tournament to {'void' if void else 'reinstate'}.")
        await press.response.send_modal(pages.void_form(season, bool(void), events).modal())

    @control("season-voided")
    async def void_submitted(self, form: Interaction, season: int, void: int) -> None:
        await acknowledge(form)
        await self._admit(form, season)
        typed = form_values(form)
        named = typed.get("older", "").strip().removeprefix("#") or typed.get("event", "")
        number = correcting.read_number(named, "the tournament", "12")
        event = await correcting.set_void(
            self.bot.database,
            guild_of(form),
            form.user.id,
            number,
            bool(void),
            typed.get("reason", ""),
            self.bot.clock.now(),
        )
        await self._changed(form, season, pages.voided(event, bool(void)))

    async def _admit(self, interaction: Interaction, season: int) -> Season:
        await require_director(self.bot, interaction)
        return await calendar.require_current(self.bot.database.reader, guild_of(interaction), season)

    async def _changed(self, form: Interaction, season: int, news: str) -> None:
        self._review_finals(guild_of(form))
        self.bot.season_ends.review(guild_of(form))
        await show_management(self.bot, form, season, news)

    def _watch_for_results(self, view: TableView) -> None:
        if view.table.closed and view.table.ending is Ending.WON:
            self._review_finals(view.table.guild_id)

    def _review_finals(self, guild_id: int) -> None:
        self.bot.clock.spawn(partial(self._withdraw_overtaken, guild_id))

    async def _withdraw_overtaken(self, guild_id: int) -> None:
        reader = self.bot.database.reader
        for final, user_ids in await finalists.withdraw_overtaken(self.bot.director, reader, guild_id):
            channel = self.bot.get_partial_messageable(final.channel_id)
            try:
                for some in discord.utils.as_chunks(user_ids, pages.MOST_PINGED):
                    await channel.send(**pages.overtaken_page(final, some).arguments())
            except DISCORD_FAILURES as error:
                log.warning("Could not tell the overtaken entrants of a final: %s", describe_failure(error))


def _chosen(form: Interaction, user_id: str) -> Person:
    """The member who was picked in a form, under the name that the server shows."""
    data: Any = form.data
    resolved = data.get("resolved", {})
    user = resolved.get("users", {}).get(user_id)
    if user is None or user.get("bot"):
        raise Refusal("Choose a member. Bots have no points.")
    nick = resolved.get("members", {}).get(user_id, {}).get("nick")
    return Person(int(user_id), nick or user.get("global_name") or user["username"])


async def setup(bot: App) -> None:
    await bot.add_cog(SeasonManagement(bot))
