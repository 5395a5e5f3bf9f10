"""Reads a player's statistics or a leaderboard, and makes its page."""

from zoneinfo import ZoneInfo

from bot.storage import drills, guilds, records
from bot.storage.database import Connection
from bot.storage.hands import Purse
from bot.storage.records import Career, Period
from bot.tables.state import Person
from bot.ui.pages.drills import themes_page
from bot.ui.pages.page import Page
from bot.ui.pages.records import leaderboard_page, offering_practice, practice_page, stats_page, with_graph

LEADERS = 10


async def look_up_player(reader: Connection, guild_id: int, player: Person, own: bool, game_key: str) -> Page:
    """Practice and drills are offered only to the player themselves, and at once if they are all that they have."""
    user_id = player.user_id
    games = await records.hands_by_game(reader, guild_id, user_id)
    tournaments = await records.tournament_record(reader, guild_id, user_id)
    practised = own and await _has_figures(reader, guild_id, user_id, Purse.PRACTICE)
    if practised and not (games or tournaments):
        return await look_up_practice(reader, guild_id, user_id, game_key)
    if own and not (games or tournaments) and (drilled := await drills.of_member(reader, guild_id, user_id)):
        return themes_page(drilled.values(), game_key)
    career = await records.career(reader, guild_id, user_id, game_key)
    page = stats_page(player.name, own, game_key, career.totals if career else None, games, tournaments)
    page = offering_practice(page, game_key, practised) if own else page
    return await _graphed(reader, guild_id, page, career)


async def look_up_practice(reader: Connection, guild_id: int, user_id: int, game_key: str) -> Page:
    career = await records.career(reader, guild_id, user_id, game_key, Purse.PRACTICE)
    page = practice_page(
        game_key,
        career.totals if career else None,
        await records.practice_margin(reader, guild_id, user_id, game_key),
        await records.hands_by_game(reader, guild_id, user_id, Purse.PRACTICE),
        await records.tournament_record(reader, guild_id, user_id, Purse.PRACTICE),
        has_others=await _has_figures(reader, guild_id, user_id, Purse.CASH),
    )
    return await _graphed(reader, guild_id, page, career)


async def _has_figures(reader: Connection, guild_id: int, user_id: int, purse: Purse) -> bool:
    return bool(
        await records.hands_by_game(reader, guild_id, user_id, purse)
        or await records.tournament_record(reader, guild_id, user_id, purse)
    )


async def _graphed(reader: Connection, guild_id: int, page: Page, career: Career | None) -> Page:
    if not career:
        return page
    return with_graph(page, career, ZoneInfo((await guilds.settings(reader, guild_id)).time_zone or "UTC"))


async def look_up_leaderboard(
    reader: Connection, guild_id: int, user_id: int, period: Period, now: float
) -> Page:
    board = await records.leaderboard(reader, guild_id, period, now, user_id, LEADERS)
    return leaderboard_page(board, period, now)
