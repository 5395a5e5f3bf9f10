"""Reads a player's statistics or a leaderboard, and makes its page."""

from zoneinfo import ZoneInfo

from bot.storage import guilds, records
from bot.storage.database import Connection
from bot.storage.records import Period
from bot.tables.state import Person
from bot.ui.pages.page import Page
from bot.ui.pages.records import leaderboard_page, stats_page, with_graph

LEADERS = 10


async def look_up_player(reader: Connection, guild_id: int, player: Person, own: bool, game_key: str) -> Page:
    career = await records.career(reader, guild_id, player.user_id, game_key)
    games = await records.hands_by_game(reader, guild_id, player.user_id)
    tournaments = await records.tournament_record(reader, guild_id, player.user_id)
    page = stats_page(player.name, own, game_key, career.totals if career else None, games, tournaments)
    if not career:
        return page
    zone = ZoneInfo((await guilds.settings(reader, guild_id)).time_zone or "UTC")
    return with_graph(page, career, zone)


async def look_up_leaderboard(
    reader: Connection, guild_id: int, user_id: int, period: Period, now: float
) -> Page:
    board = await records.leaderboard(reader, guild_id, period, now, user_id, LEADERS)
    return leaderboard_page(board, period, now)
