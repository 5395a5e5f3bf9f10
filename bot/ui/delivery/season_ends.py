"""Takes each server's seasons through their endings, and announces every step."""

import logging
from functools import partial

import discord
from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import results, season_rules
from bot.storage.season_rules import Closing, SeasonRules
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.tournaments.seasons import calendar, closing, eligibility
from bot.tournaments.state import Tournament
from bot.ui.delivery import champion_roles
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.live_message import LiveMessage, nonce
from bot.ui.delivery.members import is_member
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import champions
from bot.upkeep import finalists
from bot.upkeep.chore import RETRY_SECONDS, Chore

log = logging.getLogger(__name__)


class SeasonEnds:
    def __init__(self, client: discord.Client, tables: TableManager, director: Director) -> None:
        self._client, self._director = client, director
        self._database, self._clock = tables.database, tables.clock
        self._chores: dict[int, Chore] = {}

    async def start(self) -> None:
        """Does whatever is due. Call it once the servers are known, and again after the clock jumps."""
        for guild_id in await season_rules.servers_with_rules(self._database.reader):
            self.watch(guild_id)

    def watch(self, guild_id: int) -> None:
        """Call it when a server's rules have changed."""
        job = partial(self._do_what_is_due, guild_id)
        self._chores.setdefault(guild_id, Chore(self._clock, "Ending a season", job)).start()

    def review(self, guild_id: int) -> None:
        if chore := self._chores.get(guild_id):
            chore.start()

    async def _do_what_is_due(self, guild_id: int) -> float | None:
        guild, reader = self._client.get_guild(guild_id), self._database.reader
        if guild is None:
            return None
        current = [view.tournament for view in self._director.views(guild_id)]
        # A host's clock that is far ahead must not end a season early.
        now = min(self._clock.now(), self._clock.discord_now() + 2)
        await closing.close_if_due(self._database, guild_id, current, now)
        try:
            for number, step in (await season_rules.closings(reader, guild_id)).items():
                while not (step.decided and step.told) and await self._take_step(guild, number, step):
                    step = (await season_rules.closings(reader, guild_id))[number]
        except DISCORD_FAILURES as error:
            log.warning("A season's end is held up, and will be tried again: %s", describe_failure(error))
            return self._clock.now() + RETRY_SECONDS
        season = await results.current_season(reader, guild_id)
        ends_at = (await season_rules.rules(reader, guild_id, season.number)).ends_at
        if ends_at is None or ends_at > self._clock.now():
            return ends_at and ends_at + 1
        return self._clock.now() + RETRY_SECONDS

    async def _take_step(self, guild: discord.Guild, number: int, step: Closing) -> bool:
        """False while the final is awaited."""
        database = self._database
        rules = await season_rules.rules(database.reader, guild.id, number)
        final = await closing.final_of(database, guild.id, step)
        if step.decided:
            await self._crown(guild, number, rules, step, final)
        elif final is None or final.over:
            now = self._clock.now()
            await closing.advance(database, self._director, guild.id, number, rules, step, guild.me.id, now)
            return True
        elif step.told:
            return False
        else:
            await finalists.note_leavers(database, final, partial(is_member, guild))
            seated = await eligibility.qualified(database.reader, final)
            page = champions.final_page(final, seated, rules, step.moved)
            await self._post(guild, rules, page, "final", final.id)
        async with database.transaction() as tx:
            await season_rules.save_closing(tx, guild.id, number, replace(step, told=True))
        return True

    async def _crown(
        self, guild: discord.Guild, number: int, rules: SeasonRules, step: Closing, final: Tournament | None
    ) -> None:
        reader = self._database.reader
        season = next(each for each in await results.seasons(reader, guild.id) if each.number == number)
        outcome = await calendar.outcome(reader, guild.id, season)
        unplayed = bool(step.final_id) and (final is None or final.cause is not None)
        page = champions.champion_page(outcome, unplayed)
        await self._post(guild, rules, page, "champion", number)
        try:
            await calendar.reigning(reader, guild.id, number)
        except Refusal:
            return  # A later season has its champion already.
        move = await champion_roles.move(self._database, guild, outcome.champions)
        if move and move.obstacle:
            await self._post(guild, rules, champions.role_page(number, move), "role", number)

    async def _post(self, guild: discord.Guild, rules: SeasonRules, page: Page, *purpose: object) -> None:
        channel = self._client.get_partial_messageable(rules.channel_id, guild_id=guild.id)
        try:
            await LiveMessage(self._clock, channel, None).post(
                page, None, nonce(channel.id, "season", *purpose)
            )
        except (discord.NotFound, discord.Forbidden) as error:
            log.warning("A season's end could not be announced: %s", describe_failure(error))
