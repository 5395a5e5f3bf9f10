"""Reads a player's statistics or a leaderboard, and makes its page."""

from bot.errors import Refusal
from bot.sets import days, standings
from bot.sets.standings import Span
from bot.storage import day_scores, drills, guilds, records
from bot.storage.database import Connection
from bot.storage.hands import Purse
from bot.storage.records import Career, Period
from bot.tables.state import Person
from bot.ui.pages.days import THIS_DAY, record_page, standings_page
from bot.ui.pages.drills import themes_page
from bot.ui.pages.page import Page
from bot.ui.pages.records import (
    leaderboard_page,
    offering_drills,
    offering_practice,
    offering_record,
    practice_page,
    stats_page,
    with_graph,
)

LEADERS = 10


async def look_up_player(
    reader: Connection, guild_id: int, player: Person, own: bool, game_key: str, now: float
) -> Page:
    """Their record in today's hands is a button away, or shown at once if they have played at no table."""
    record = await standings.record_of(reader, guild_id, player.user_id, now)
    page = await _look_up_figures(reader, guild_id, player, own, game_key)
    if not record:
        return page
    purses = [Purse.CASH, Purse.PRACTICE] if own else [Purse.CASH]
    if any([await _has_figures(reader, guild_id, player.user_id, purse) for purse in purses]):
        return offering_record(page, player.user_id)
    page = record_page(player.name, record)
    return offering_drills(page, game_key) if own else page


async def _look_up_figures(
    reader: Connection, guild_id: int, player: Person, own: bool, game_key: str
) -> Page:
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
    return with_graph(page, career, days.zone_of(await guilds.settings(reader, guild_id)))


async def look_up_leaderboard(
    reader: Connection, guild_id: int, user_id: int, period: Period, now: float
) -> Page:
    board = await records.leaderboard(reader, guild_id, period, now, user_id, LEADERS)
    if not board.leaders:
        events = await records.tournament_leaderboard(reader, guild_id, period, now, user_id, LEADERS)
        if events.leaders:
            return leaderboard_page(events, period, now, of_tournaments=True)
    return leaderboard_page(board, period, now)


async def look_up_standings(
    reader: Connection, guild_id: int, user_id: int, span: Span, day: int, now: float
) -> Page:
    today = (await days.today(reader, guild_id, now)).number
    period = span.around(today if day == THIS_DAY else min(day, today))
    return standings_page(await standings.of_days(reader, guild_id, period), span, period, today, user_id)


async def look_up_day_record(reader: Connection, guild_id: int, user_id: int, now: float) -> Page:
    if record := await standings.record_of(reader, guild_id, user_id, now):
        return record_page(await day_scores.latest_name(reader, guild_id, user_id), record)
    raise Refusal("That member has no record in today's hands here. `/stats` shows yours.")
