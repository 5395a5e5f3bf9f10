"""The bot as the cogs know it."""

from pathlib import Path

from discord import Interaction
from discord.ext import commands

from bot.clock import Clock
from bot.storage.database import Database
from bot.tables.cashier import Cashier
from bot.tables.house import HousePlayers
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.ui.delivery.lobbies import Lobbies
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.delivery.publisher import Publisher
from bot.ui.interactions.admission import Admission
from bot.upkeep.privacy import PrivacyRequests
from bot.upkeep.scheduler import UpkeepScheduler


class App(commands.AutoShardedBot):
    """These exist from `setup_hook` on, and so before any cog does."""

    clock: Clock
    admission: Admission
    database_path: Path
    database: Database
    tables: TableManager
    cashier: Cashier
    director: Director
    house: HousePlayers
    odds_queue: OddsQueue
    publisher: Publisher
    lobbies: Lobbies
    upkeep: UpkeepScheduler
    privacy: PrivacyRequests

    def tell_time(self, interaction: Interaction) -> None:
        self.clock.hear_from_discord(interaction.created_at.timestamp())
        self.clock.notice_jump()


class AppCog(commands.Cog):
    def __init__(self, bot: App) -> None:
        self.bot = bot
