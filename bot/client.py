"""Puts the bot together, and takes it apart."""

import hashlib
import importlib
import json
import logging
import pkgutil
import time
from collections import deque
from email.utils import mktime_tz, parsedate_tz
from pathlib import Path
from random import Random, SystemRandom

import aiohttp
import discord
import yarl
from discord import app_commands
from discord.ext import commands

import cogs
from bot.clock import Clock, seconds_asleep
from bot.errors import Refusal
from bot.sets.keeper import SetKeeper
from bot.storage import meta
from bot.storage.database import Database
from bot.study.review.verdict_cache import VerdictCache
from bot.tables.cashier import Cashier
from bot.tables.house import HousePlayers
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.ui.delivery.connection import DiscordConnection
from bot.ui.delivery.home_messages import HomeMessages
from bot.ui.delivery.lobbies import Lobbies
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.rate_limit import RateLimiter
from bot.ui.delivery.season_ends import SeasonEnds
from bot.ui.interactions.admission import Admission
from bot.ui.interactions.app import App
from bot.ui.interactions.replies import report
from bot.ui.interactions.routing import Controls, pressed_id
from bot.upkeep.privacy import PrivacyRequests
from bot.upkeep.scheduler import UpkeepScheduler
from bot.work import WorkQueue

log = logging.getLogger(__name__)

STOP_GRACE_SECONDS = 3.0
_ROUTED_BY_ID = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Tree(app_commands.CommandTree[App]):
    async def interaction_check(self, interaction: discord.Interaction[App]) -> bool:
        self.client.tell_time(interaction)
        try:
            self.client.admission.admit(interaction.user.id)
        except Refusal as refusal:
            if interaction.type is not discord.InteractionType.autocomplete:
                await report(interaction, refusal)
            return False
        return True

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        await report(interaction, error)


class Razzbot(App):
    def __init__(self, database: Path, rng: Random | None = None) -> None:
        """`rng` is for tests. Real cards are shuffled by the operating system's randomness."""
        self._rate_limiter = RateLimiter()
        trace = self._rate_limiter.trace()
        trace.on_request_end.append(self._compare_clocks)
        trace.on_request_end.append(self._note_global_limit)
        super().__init__(
            http_trace=trace,
            # Never used. With any other prefix, discord.py warns that messages cannot be read.
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Message events, without their content, tell when a table is buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            tree_cls=Tree,
        )
        self.database_path, self._rng = database, rng or SystemRandom()
        self._controls = Controls(self)
        self._running = False
        self._last_date: str | None = None
        self.clock = Clock(
            lambda: discord.utils.utcnow().timestamp(), lambda: time.monotonic(), seconds_asleep
        )
        self.admission = Admission(self.clock)
        self.recent_shares = deque(maxlen=10_000)
        self.awaiting_marks = {}
        self.work = WorkQueue(self.clock)
        self.verdicts = VerdictCache(self.work)
        self.connection = DiscordConnection(self, self._rate_limiter)

    async def setup_hook(self) -> None:
        self.database = await Database.open(self.database_path)
        self.tables = TableManager(self.database, self.clock, self._rng)
        self.cashier = Cashier(self.tables)
        self.house = HousePlayers(self.tables, self.work)
        self.sets = SetKeeper(self.database, self.clock, self._rng, self.verdicts)
        self.director = Director(self.tables, self.cashier)
        self.odds_queue = OddsQueue(self.clock, self.work)
        self.publisher = Publisher(self, self.tables, self.director, self.odds_queue, self.connection)
        self.lobbies = Lobbies(self, self.tables, self.director, self.publisher.threads)
        self.homes = HomeMessages(self, self.tables, self.director, self.lobbies)
        self.season_ends = SeasonEnds(self, self.tables, self.director)
        self.upkeep = UpkeepScheduler(self.tables, self.director, self.database_path)
        self.privacy = PrivacyRequests(self.tables, self.director, self.upkeep, self.work)
        self._running = True
        for module in pkgutil.walk_packages(cogs.__path__, "cogs."):
            if not module.ispkg:
                await importlib.import_module(module.name).setup(self)
        for cog in self.cogs.values():
            self._controls.add_cog(cog)
        await self._sync_commands()
        await self.tables.load()
        await self.director.load(self.homes)
        await self.tables.start(self.publisher)
        await self.director.start()
        self.work.start()

    async def launch_shards(self) -> None:
        self.connection.limit_attempts()
        self.connection.space_out_sweeps()
        await super().launch_shards()

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        await super().launch_shard(gateway, shard_id, initial=initial)
        self.connection.keep(shard_id)

    async def close(self) -> None:
        await self.stop_dealing()
        await super().close()

    async def stop_dealing(self) -> None:
        """Everything shown has been committed, so a live hand needs no saving here."""
        if self._running:
            self._running = False
            await self.admission.close(STOP_GRACE_SECONDS)
            self.publisher.panels.put_to_sleep()
            await self.clock.stop(STOP_GRACE_SECONDS)
            await self.work.stop()
            await self.database.close()

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _ROUTED_BY_ID and interaction.data:
            self.tell_time(interaction)
            self.awaiting_marks.pop(interaction.user.id, None)
            try:
                self.admission.admit(interaction.user.id)
                await self._controls.press(interaction, pressed_id(interaction))
                if interaction.type is discord.InteractionType.modal_submit:
                    self.homes.note_activity(interaction.guild_id)
            except Exception as error:
                await report(interaction, error)

    async def _compare_clocks(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        header = request.response.headers.get("Date")
        if header != self._last_date and (date := parsedate_tz(header)):
            self._last_date = header
            # The header leaves out the fraction of its second.
            self.clock.compare_with_discord(mktime_tz(date) + 0.5)

    async def _note_global_limit(self, _: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
        headers = request.response.headers
        if "X-RateLimit-Global" in headers or (request.response.status == 429 and request.url.name == "@me"):
            self.connection.excuse(float(headers.get("Retry-After", 0)))

    async def _sync_commands(self) -> None:
        """Only when they differ from the last ones sent, since Discord rations command changes."""
        definitions = [
            self.application_id,
            *(command.to_dict(self.tree) for command in self.tree.get_commands()),
        ]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        if await meta.get(self.database.reader, "commands") != digest:
            await self.tree.sync()
            async with self.database.transaction() as tx:
                await meta.put(tx, "commands", digest)
            log.info("Slash commands were sent to Discord.")
