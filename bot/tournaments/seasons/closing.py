"""A season that ends by itself. Each step follows from what is stored, so downtime only delays it."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from bot.storage import guilds, results, season_rules, tournaments
from bot.storage.database import Database
from bot.storage.season_rules import Closing, Ends, Final, SeasonRules
from bot.tournaments import plans, state
from bot.tournaments.director import Director
from bot.tournaments.seasons import calendar, periods
from bot.tournaments.seasons.rules import final_start
from bot.tournaments.state import Cause, Status, Tournament


async def close_if_due(database: Database, guild_id: int, current: Iterable[Tournament], now: float) -> None:
    """Fixes the table, so that later nights count toward the next season. A night in play is waited for."""
    started = [each.starts_at or 0 for each in current if each.status is Status.RUNNING and may_count(each)]
    async with database.transaction() as tx:
        season = await results.current_season(tx, guild_id)
        rules = await season_rules.rules(tx, guild_id, season.number)
        turnout = await results.turnout(tx, guild_id, season.number)
        if rules.ends is Ends.AFTER_EVENTS:
            is_due = turnout.tournaments >= rules.events
        else:
            is_due = rules.ends_at is not None and rules.ends_at <= min([now, *started])
        if is_due and turnout.players:
            await calendar.begin_next(tx, guild_id, season, now)
            await season_rules.save_closing(tx, guild_id, season.number, Closing())
        elif is_due:
            zone = (await guilds.settings(tx, guild_id)).time_zone or "UTC"
            await season_rules.save_rules(tx, guild_id, season.number, periods.renewed(rules, now, zone))


def may_count(tournament: Tournament) -> bool:
    return tournament.is_official and tournament.plan.counts and not tournament.plan.practice


async def final_of(database: Database, guild_id: int, closing: Closing) -> Tournament | None:
    row = await tournaments.load(database.reader, guild_id, closing.final_id)
    return state.decode(row)[0] if row else None


async def advance(
    database: Database,
    director: Director,
    guild_id: int,
    number: int,
    rules: SeasonRules,
    closing: Closing,
    host_id: int,
    now: float,
) -> None:
    """Opens the final, moves it or decides the title. The final, if there is one, must be over."""
    last = await final_of(database, guild_id, closing)
    was_played = last is not None and last.status is Status.FINISHED
    is_settled = was_played or closing.moved or (last is not None and last.cause is Cause.DIRECTOR)
    players = (await results.turnout(database.reader, guild_id, number)).players
    if rules.final is None or is_settled or players < 2:
        by_final = was_played and rules.final is not None and rules.final.decides
        async with database.transaction() as tx:
            decided = replace(closing, decided=True, by_final=by_final, told=False)
            await season_rules.save_closing(tx, guild_id, number, decided)
        return
    game = (await guilds.settings(database.reader, guild_id)).game_key
    start = final_start(rules.final, now)
    plan = last.plan if last else plans.make(_choices(number, rules.final, game), start)
    note = partial(season_rules.save_closing, guild_id=guild_id, number=number)
    await director.open_final(
        guild_id,
        rules.channel_id,
        host_id,
        plan,
        start,
        number,
        lambda tx, final_id: note(tx, closing=Closing(final_id, moved=bool(closing.final_id))),
    )


def _choices(number: int, final: Final, game: str) -> plans.Choices:
    return plans.Choices(
        name=f"Season {number} final",
        games=(game,),
        buy_in=final.buy_in,
        entry_top=final.seats,
        counts=False,
        zone=final.zone,
    )
