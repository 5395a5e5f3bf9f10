"""Tells a series' regulars that a night is coming, that they were not entered, or that they have lapsed."""

from collections.abc import Awaitable, Callable

from bot.storage import regulars
from bot.storage.database import Database
from bot.storage.regulars import Regular
from bot.tournaments import every_night
from bot.tournaments.every_night import Obstacle
from bot.tournaments.state import Tournament
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import every_night as pages

Ping = Callable[[list[int], Page, object], Awaitable[None]]
"""Takes the members, the page, and a purpose from which the nonce is made."""


def reminder_time(tournament: Tournament) -> float:
    return (tournament.starts_at or 0) - every_night.REMINDER_SECONDS


async def remind(database: Database, tournament: Tournament, awaited: list[Regular], ping: Ping) -> None:
    start, unaware = tournament.starts_at or 0, [r for r in awaited if r.reminded_of != tournament.starts_at]
    for agreed in (True, False):
        if members := [r.user_id for r in unaware if every_night.has_agreed(r, tournament.plan) is agreed]:
            await ping(members, pages.reminder(tournament, agreed), ("day before", start, members))
            async with database.transaction() as tx:
                await regulars.note_reminder(tx, tournament.series_id, members, start)


async def deliver_notices(
    database: Database, tournament: Tournament, everyone: list[Regular], now: float, ping: Ping
) -> None:
    for obstacle in Obstacle:
        if members := [each.user_id for each in everyone if each.notice == obstacle]:
            await ping(members, pages.not_entered(tournament, obstacle, now), obstacle.value)
            async with database.transaction() as tx:
                await regulars.set_notices(tx, tournament.series_id, dict.fromkeys(members))
    if members := [each.user_id for each in everyone if each.has_lapsed]:
        await ping(members, pages.lapsed(tournament), "lapsed")
        async with database.transaction() as tx:
            await regulars.delete(tx, tournament.series_id, members)
