"""Players' statistics and the leaderboards, kept as running totals. Practice has totals of its own."""

from datetime import UTC, datetime, timedelta
from enum import StrEnum
from math import inf, sqrt

from msgspec import Struct

from bot.storage.database import Connection, Transaction, one, rows
from bot.storage.hands import Purse, SettledHand

ALL_GAMES = ""
CURVE_POINTS = 256
"""The most points kept for one graph. Beyond this, every second point is dropped."""


class Period(StrEnum):
    WEEK = "week"
    MONTH = "month"
    ALL = "all"


class Totals(Struct, frozen=True):
    hands: int
    net: int
    big_bets: float
    played: int
    steal_chances: int
    steals: int
    showdowns: int
    showdowns_won: int
    biggest_pot: int
    biggest_pot_hand: int
    first_at: float
    last_at: float


class Point(Struct, frozen=True):
    """A player's winnings after so many hands."""

    hands: int
    net: int
    at: float


class Career(Struct, frozen=True):
    totals: Totals
    curve: list[Point]
    """From before the first hand to after the last."""


class TournamentRecord(Struct, frozen=True):
    played: int
    wins: int
    cashes: int
    paid: int
    prizes: int
    best_place: int
    best_field: int


class Rank(Struct, frozen=True):
    rank: int
    """Shared by players with equal winnings."""
    user_id: int
    name: str
    hands: int
    net: int


class Leaderboard(Struct, frozen=True):
    players: int
    leaders: list[Rank]
    own: Rank | None


_TOTALS = ", ".join(Totals.__struct_fields__)
_SUMMED = ("hands", "net", "big_bets", "played", "steal_chances", "steals", "showdowns", "showdowns_won")
_ONE_GAME = "guild_id = ? AND user_id = ? AND game = ?"
_TABLES = {Purse.CASH: "record", Purse.PRACTICE: "practice"}
"""How the names of the tables of totals and of curves begin."""


def _adding_totals(table: str, *extra: str) -> str:
    """`extra` columns are summed too, and their values come last."""
    sums = ", ".join(f"{column} = {column} + excluded.{column}" for column in (*_SUMMED, *extra))
    return f"""
        INSERT INTO {table} (guild_id, user_id, game, {", ".join([_TOTALS, *extra])})
        VALUES (?, ?, ?, 1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?{", ?" * len(extra)})
        ON CONFLICT DO UPDATE SET {sums},
            biggest_pot = max(biggest_pot, excluded.biggest_pot),
            biggest_pot_hand = iif(excluded.biggest_pot > biggest_pot, excluded.biggest_pot_hand, biggest_pot_hand),
            last_at = excluded.last_at,
            stride = iif(hands < stride * {CURVE_POINTS}, stride, stride * 2)
    """


_ADD_TOTALS = _adding_totals("record_totals")
_ADD_PRACTICE = _adding_totals("practice_totals", "squares")
# A later period starts from nothing. An earlier one, after the clock was set back, has no board any more.
_ADD_TO_PERIOD = """
    {0}_hands = iif(excluded.{0} > {0}, 0, {0}_hands) + (excluded.{0} >= {0}),
    {0}_net = iif(excluded.{0} > {0}, 0, {0}_net) + (excluded.{0} >= {0}) * excluded.net,
    {0} = max({0}, excluded.{0})
"""
_ADD_WINNINGS = f"""
    INSERT INTO record_winnings VALUES (?1, ?2, ?3, 1, ?4, ?5, 1, ?4, ?6, 1, ?4)
    ON CONFLICT DO UPDATE SET name = excluded.name, hands = hands + 1, net = net + excluded.net,
        {_ADD_TO_PERIOD.format("week")}, {_ADD_TO_PERIOD.format("month")}
"""


def bounds(period: Period, at: float) -> tuple[int, int]:
    """When the calendar week (from Monday) or month around `at` begins and ends, in UTC."""
    assert period is not Period.ALL
    day = datetime.fromtimestamp(at // 86_400 * 86_400, UTC)
    if period is Period.WEEK:
        start = day - timedelta(day.weekday())
        end = start + timedelta(7)
    else:
        start = day.replace(day=1)
        end = (start + timedelta(31)).replace(day=1)
    return int(start.timestamp()), int(end.timestamp())


async def add(tx: Transaction, hand: SettledHand) -> None:
    """Counts a hand of a cash or a practice table, in the transaction that stores it."""
    if hand.is_tournament:  # it is counted by its result, even in practice
        return
    rules, at, practice = hand.record.rules, hand.finished_at, hand.purse is Purse.PRACTICE
    week, month = bounds(Period.WEEK, at)[0], bounds(Period.MONTH, at)[0]
    totals: list[tuple[object, ...]] = []
    winnings = []
    for user_id, name, each in zip(hand.user_ids, hand.names, hand.tallies, strict=True):
        if user_id < 0:  # a house player, or an erased member
            continue
        big_bets = each.net / rules.stakes.big_bet
        figures = (
            *(each.net, big_bets, each.played, each.could_steal, each.stole),
            *(each.showdown, each.showdown and each.collected > 0, each.collected, hand.id, at, at),
            *[big_bets**2] * practice,
        )
        totals += [(hand.guild_id, user_id, game, *figures) for game in (ALL_GAMES, rules.game_key)]
        winnings.append((hand.guild_id, user_id, name, each.net, week, month))
    if practice:
        await tx.executemany(_ADD_PRACTICE, totals)
    else:
        await tx.executemany(_ADD_TOTALS, totals)
        await tx.executemany(_ADD_WINNINGS, winnings)


async def career(
    connection: Connection, guild_id: int, user_id: int, game: str = ALL_GAMES, purse: Purse = Purse.CASH
) -> Career | None:
    key = guild_id, user_id, game
    row = await one(connection, f"SELECT {_TOTALS} FROM {_TABLES[purse]}_totals WHERE {_ONE_GAME}", *key)
    if not row:
        return None
    totals = Totals(*row)
    # The bound also leaves out any hand that ends between the two reads.
    sql = f"SELECT hands, net, at FROM {_TABLES[purse]}_curve WHERE {_ONE_GAME} AND hands < ? ORDER BY hands"
    between = [Point(*point) for point in await rows(connection, sql, *key, totals.hands)]
    first, last = Point(0, 0, totals.first_at), Point(totals.hands, totals.net, totals.last_at)
    return Career(totals, [first, *between, last])


async def practice_margin(
    connection: Connection, guild_id: int, user_id: int, game: str = ALL_GAMES
) -> float:
    """Half the 95% interval of the big bets per 100 practice hands. It means little until there are many."""
    sql = f"SELECT hands, big_bets, squares FROM practice_totals WHERE {_ONE_GAME} AND hands > 1"
    if not (row := await one(connection, sql, guild_id, user_id, game)):
        return inf
    hands, big_bets, squares = row
    variance = max(squares - big_bets**2 / hands, 0) / (hands - 1)
    return 100 * 1.96 * sqrt(variance / hands)


async def hands_by_game(
    connection: Connection, guild_id: int, user_id: int, purse: Purse = Purse.CASH
) -> dict[str, int]:
    """The most played first."""
    sql = f"SELECT game, hands FROM {_TABLES[purse]}_totals WHERE guild_id = ? AND user_id = ? AND game != ?"
    return dict(await rows(connection, f"{sql} ORDER BY hands DESC, game", guild_id, user_id, ALL_GAMES))


async def tournament_record(
    connection: Connection, guild_id: int, user_id: int, purse: Purse = Purse.CASH
) -> TournamentRecord | None:
    """Of the practice tournaments, or else of all the others."""
    row = await one(
        connection,
        """
        WITH own AS (
            SELECT place, field, paid, prize FROM results INDEXED BY results_by_player
            CROSS JOIN season_events USING (tournament_id)
            WHERE user_id = ? AND results.guild_id = ? AND (counting = 'practice') = ?
        )
        SELECT * FROM (SELECT count(*), sum(place = 1), sum(prize > 0), sum(paid), sum(prize) FROM own),
            (SELECT place, field FROM own ORDER BY place, field DESC LIMIT 1)
        """,
        *(user_id, guild_id, purse is Purse.PRACTICE),
    )
    return TournamentRecord(*row) if row else None


async def leaderboard(
    connection: Connection, guild_id: int, period: Period, now: float, user_id: int, limit: int
) -> Leaderboard:
    """The leaders and one player's own place, read in one statement so that they agree."""
    prefix, current = "", ""
    if period is not Period.ALL:
        prefix, current = f"{period}_", f"AND {period} = {bounds(period, now)[0]}"
    found = await rows(
        connection,
        f"""
        WITH board AS NOT MATERIALIZED (
            SELECT user_id, name, {prefix}hands AS hands, {prefix}net AS net FROM record_winnings
            WHERE guild_id = ?1 AND user_id > 0 {current}
        ),
        leaders AS (SELECT * FROM board ORDER BY net DESC, hands DESC, user_id LIMIT ?3),
        shown AS (
            SELECT rank() OVER (ORDER BY net DESC), * FROM leaders
            UNION
            SELECT (SELECT count(*) + 1 FROM board WHERE net > own.net), * FROM board AS own WHERE user_id = ?2
        )
        SELECT (SELECT count(*) FROM board), * FROM shown ORDER BY net DESC, hands DESC, user_id
        """,
        *(guild_id, user_id, limit),
    )
    ranks = [Rank(*row[1:]) for row in found]
    own = next((rank for rank in ranks if rank.user_id == user_id), None)
    return Leaderboard(found[0][0] if found else 0, ranks[:limit], own)


async def tournament_leaderboard(
    connection: Connection, guild_id: int, period: Period, now: float, user_id: int, limit: int
) -> Leaderboard:
    """By prizes less buy-ins. Each rank's `hands` counts tournaments."""
    found = await rows(
        connection,
        """
        WITH board AS (
            SELECT user_id, name, max(finished_at), count(*) AS played, sum(prize - paid) AS net
            FROM results JOIN season_events USING (tournament_id)
            WHERE results.guild_id = ?1 AND user_id > 0 AND counting != 'practice' AND finished_at >= ?4
            GROUP BY user_id
        )
        SELECT * FROM (
            SELECT row_number() OVER (ORDER BY net DESC, played DESC, user_id) AS line, count(*) OVER (),
                rank() OVER (ORDER BY net DESC), user_id, name, played, net FROM board
        ) WHERE line <= ?3 OR user_id = ?2 ORDER BY line
        """,
        *(guild_id, user_id, limit, 0 if period is Period.ALL else bounds(period, now)[0]),
    )
    ranks = [Rank(*row[2:]) for row in found]
    own = next((rank for rank in ranks if rank.user_id == user_id), None)
    return Leaderboard(found[0][1] if found else 0, ranks[:limit], own)
