"""A director's corrections to the current season. Each needs a reason, and goes on the record."""

import re

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import corrections, guilds, results
from bot.storage.corrections import Correction, CorrectionKind, Event
from bot.storage.database import Connection, Database
from bot.storage.results import Counting, Standing
from bot.tables.state import Person
from bot.tournaments import limits
from bot.tournaments.seasons.calendar import require_current

REASON_LENGTH = limits.Limit(1, 100)
MOST_POINTS = 10_000
PAGE = 10

_WHOLE_NUMBER = re.compile(r"([-+−–]?)\s*(\d{1,9}|\d{1,3}(?:,\d{3}){1,2})")


class Record(Struct, frozen=True):
    """One page of a season's corrections."""

    season: int
    listed: list[Correction]
    page: int
    pages: int


async def record(reader: Connection, guild_id: int, season: int, page: int) -> Record:
    pages = max(1, -(-await corrections.count(reader, guild_id, season) // PAGE))
    page = min(max(page, 1), pages)
    listed = await corrections.of_season(reader, guild_id, season, PAGE, PAGE * (page - 1))
    return Record(season, listed, page, pages)


def read_number(typed: str, what: str, example: str) -> int:
    found = _WHOLE_NUMBER.fullmatch(typed.strip())
    if found is None:
        raise Refusal(f"Give {what} as a whole number, such as {example}. Nothing was changed.")
    return int(found[2].replace(",", "")) * (1 if found[1] in ("", "+") else -1)


async def adjust(
    database: Database,
    guild_id: int,
    director_id: int,
    number: int,
    player: Person,
    points: int,
    reason: str,
    now: float,
) -> Standing | None:
    """Adds points or, if negative, takes them. Returns the player's standing, if they still have one."""
    if not 1 <= abs(points) <= MOST_POINTS:
        raise Refusal(f"Add or take from 1 to {MOST_POINTS:,} points.")
    made = Correction(now, CorrectionKind.POINTS, player.name, _tidy(reason), player.user_id, points)
    deed = f"adjusted points in season {number} by {points:+,}"
    async with database.transaction() as tx:
        season = await require_current(tx, guild_id, number)
        await corrections.add(tx, guild_id, number, made)
        await results.add_up(tx, guild_id, season, [player.user_id])
        await guilds.record(
            tx, guild_id, guilds.JournalEntry(now, director_id, player.user_id, deed, made.reason)
        )
        return await results.standing_of(tx, guild_id, number, player.user_id)


async def set_void(
    database: Database,
    guild_id: int,
    director_id: int,
    tournament_id: int,
    void: bool,
    reason: str,
    now: float,
) -> Event:
    """Takes a tournament's points out of the season, or puts them back. Its prizes stay paid."""
    reason, kind = _tidy(reason), CorrectionKind.VOIDED if void else CorrectionKind.REINSTATED
    before, after = (Counting.COUNTS, Counting.VOID) if void else (Counting.VOID, Counting.COUNTS)
    async with database.transaction() as tx:
        event = await corrections.event(tx, guild_id, tournament_id)
        if event is None:
            raise Refusal(f"This server has no finished tournament #{tournament_id}.")
        season = await require_current(tx, guild_id, event.season)
        if event.counting is not before:
            states = {Counting.COUNTS: "counts already", Counting.VOID: "is void already"}
            raise Refusal(f"Tournament #{event.id} {states.get(event.counting, 'never earned points')}.")
        await corrections.set_counting(tx, event.id, after)
        await corrections.add(tx, guild_id, season.number, Correction(now, kind, label(event), reason))
        players = [result.user_id for result in await results.of_tournament(tx, event.id)]
        await results.add_up(tx, guild_id, season, players)
        deed = f"{kind} tournament {event.id}, {event.name}"
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed, reason))
    return event


def label(event: Event) -> str:
    return f"#{event.id} {event.name}".strip()


def _tidy(reason: str) -> str:
    if not (reason := " ".join(reason.split())):
        raise Refusal("Give a reason, for the record.")
    REASON_LENGTH.check(len(reason), "The length of the reason")
    return reason
