"""The bot as the cogs know it."""

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple

from discord import Interaction
from discord.ext import commands

from bot.clock import Clock
from bot.sets.keeper import SetKeeper
from bot.storage import long_reads
from bot.storage.database import Connection, Database
from bot.study.review.verdict_cache import VerdictCache
from bot.tables.cashier import Cashier
from bot.tables.house import HousePlayers
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.ui.delivery.home_messages import HomeMessages
from bot.ui.delivery.lobbies import Lobbies
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.delivery.publisher import Publisher
from bot.ui.delivery.season_ends import SeasonEnds
from bot.ui.interactions.admission import Admission
from bot.upkeep.privacy import PrivacyRequests
from bot.upkeep.scheduler import UpkeepScheduler
from bot.work import Lane, WorkQueue

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class App(commands.AutoShardedBot):
    """These exist from `setup_hook` on, and so before any cog does."""

    clock: Clock
    admission: Admission
    recent_shares: deque[int]
    """What `sharing` has posted lately."""
    awaiting_marks: dict[int, int]
    """By member, the interaction whose score is to be redrawn with its marks. Their next press calls that off."""
    work: WorkQueue
    verdicts: VerdictCache
    database_path: Path
    database: Database
    tables: TableManager
    cashier: Cashier
    director: Director
    house: HousePlayers
    sets: SetKeeper
    odds_queue: OddsQueue
    publisher: Publisher
    lobbies: Lobbies
    homes: HomeMessages
    season_ends: SeasonEnds
    upkeep: UpkeepScheduler
    privacy: PrivacyRequests

    def read(
        self,
        user_id: int | None,
        function: Callable[[Connection, *Arguments], Coroutine[Any, Any, T]],
        *arguments: *Arguments,
        lane: Lane = Lane.QUICK,
    ) -> asyncio.Future[T]:
        """Runs a reader of storage as the member's work in a worker, on a connection of its own."""
        reading: Callable[[], T] = partial(long_reads.read, self.database.path, function, *arguments)
        return self.work.run(user_id, reading, lane=lane)

    def tell_time(self, interaction: Interaction) -> None:
        self.clock.hear_from_discord(interaction.created_at.timestamp())
        self.clock.notice_jump()


class AppCog(commands.Cog):
    def __init__(self, bot: App) -> None:
        self.bot = bot
