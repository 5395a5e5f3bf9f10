"""What is on in a server now, as its home message lists it."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from bot.sets import days
from bot.storage import day_scores, results
from bot.storage.database import Connection
from bot.storage.guilds import GuildSettings
from bot.storage.results import Standing
from bot.tables import kinds
from bot.tables.state import Table, Terms
from bot.tournaments.state import Status, Tournament

LEADERS = 3


class ListedTable(Struct, frozen=True):
    channel_id: int
    terms: Terms
    names: tuple[str, ...]
    wants_game: bool


class WhatsOn(Struct, frozen=True):
    tables: list[ListedTable]
    """Those where someone wants a game come first, and then the fullest."""
    finishers: int
    """Of today's hands."""
    day_leaders: list[str]
    day_ends_at: float
    running: Tournament | None
    next_event: Tournament | None
    season_leaders: list[Standing]


def listing_of(table: Table) -> ListedTable | None:
    """Only a cash table with somebody at it is listed."""
    seated = [seat for seat in table.people if not seat.gone]
    if table.kind is not kinds.CASH or table.closed or not seated:
        return None
    lone = table.lone_seat if table.may_deal and table.free_seats and not table.terms.invite_only else None
    names = tuple(seat.name for seat in ([lone] if lone else seated))
    return ListedTable(table.channel_id, table.terms, names, wants_game=lone is not None)


async def look_up(
    reader: Connection,
    guild_id: int,
    settings: GuildSettings,
    tables: Iterable[ListedTable],
    tournaments: Iterable[Tournament],
    may_list: Callable[[int], bool],
    now: float,
) -> WhatsOn:
    """`may_list` is asked of the channel of each table and tournament."""
    listed = sorted(
        (each for each in tables if may_list(each.channel_id)),
        key=lambda each: (not each.wants_game, -len(each.names), each.channel_id),
    )
    events = sorted(
        (each for each in tournaments if not each.plan.practice and may_list(each.channel_id)),
        key=lambda each: (each.starts_at is None, each.starts_at or 0, each.id),
    )
    day = days.day_at(settings, now)
    scores = await day_scores.between(reader, guild_id, day.number, day.number)
    most = max((each.beaten for each in scores), default=0)
    season = await results.current_season(reader, guild_id)
    return WhatsOn(
        tables=listed,
        finishers=len(scores),
        day_leaders=sorted(each.name for each in scores if each.beaten == most),
        day_ends_at=day.ends_at,
        running=next((each for each in events if each.status is Status.RUNNING), None),
        next_event=next((each for each in events if each.status is Status.REGISTERING), None),
        season_leaders=await results.standings(reader, guild_id, season.number, LEADERS),
    )
