"""The season after one night: who rose and fell, and what is left."""

from collections.abc import Iterable
from itertools import takewhile

from msgspec import Struct

from bot.storage import corrections, results, season_rules
from bot.storage.database import Connection
from bot.storage.results import Counting, Season, Standing
from bot.storage.season_rules import SeasonRules
from bot.tournaments.scheduling import series
from bot.tournaments.seasons.closing import may_count
from bot.tournaments.state import Status, Tournament

SHOWN = 8


class Progress(Struct, frozen=True):
    season: Season
    rules: SeasonRules
    listed: list[Standing]
    ranks_before: dict[int, int]
    """Of those listed who had a rank before the night."""
    nights_left: int | None
    """None for a season with no set end."""
    next_night: Tournament | None


async def after(reader: Connection, night: Tournament, current: Iterable[Tournament]) -> Progress | None:
    """None if the night earned no points. `current` is the server's tournaments."""
    guild_id = night.guild_id
    event = await corrections.event(reader, guild_id, night.id)
    if event is None or event.counting is not Counting.COUNTS:
        return None
    season = next(each for each in await results.seasons(reader, guild_id) if each.number == event.season)
    rules = await season_rules.rules(reader, guild_id, season.number)
    listed = await results.standings(reader, guild_id, season.number, SHOWN)
    before = await results.points_without(reader, guild_id, season, night.id)
    ranks = {
        each.user_id: 1 + sum(points > before[each.user_id] for points in before.values())
        for each in listed
        if each.user_id in before
    }
    coming = [each for each in current if each.status is Status.REGISTERING and may_count(each)]
    left = None
    if rules.events:
        left = max(rules.events - (await results.turnout(reader, guild_id, season.number)).tournaments, 0)
    elif rules.ends_at:
        left = sum(_nights_before(each, rules.ends_at) for each in coming)
    # Another channel's tournament may be hidden from those who read this one.
    here = [each for each in coming if each.channel_id == night.channel_id and each.starts_at]
    return Progress(
        season, rules, listed, ranks, left, min(here, key=lambda t: t.starts_at or 0, default=None)
    )


def _nights_before(tournament: Tournament, end: float) -> int:
    if tournament.starts_at is None or tournament.starts_at >= end:
        return 0
    later = takewhile(
        lambda night: night.usual_start.at < end, series.later_nights(tournament, tournament.starts_at)
    )
    return 1 + sum(night.is_played and night.plan.counts and night.start.at < end for night in later)
