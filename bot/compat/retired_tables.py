"""Stand-ins for the retired names of the tables and their messages."""

import asyncio
from collections.abc import Sequence
from typing import Any

import discord

from bot.engine import dealer
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.store import OpenTable
from bot.tables.timekeeper import Timekeeper
from bot.tables.views import TableView
from bot.ui.pages.page import Page
from bot.ui.pages.table import answers


class Running(OpenTable):
    def __init__(
        self, tables: TableManager, table: Table, play: dealer.Play | None, lock: asyncio.Lock
    ) -> None:
        super().__init__(table, play, lock)
        self.keeper = Timekeeper(tables, self)


def elsewhere(view: TableView, interaction: discord.Interaction) -> str:
    return answers.where(view.table, interaction.channel_id)


def mentioning(user_ids: Sequence[int], text: str, role_id: int | None = None) -> dict[str, Any]:
    arguments = Page(text).pinging(user_ids, role_id).arguments()
    return {key: arguments[key] for key in ("content", "allowed_mentions")}
