"""Finished hands. Each keeps its result, so history does not depend on a later engine."""

from collections.abc import AsyncGenerator, Collection
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bot.engine.dealer import Shuffle
from bot.engine.events import Awarded
from bot.engine.games import GAMES, Rules
from bot.errors import Refusal
from bot.storage.database import Connection, Database, Transaction, as_json, rows, scalar
from bot.study.phh import History
from bot.study.phh.writer import AWAY_NOTE, away_places
from bot.study.recap.tally import Tally


class Purse(StrEnum):
    """Whose chips a hand is played for."""

    CASH = "cash"
    TOURNAMENT = "tournament"
    PRACTICE = "practice"


class HandRecord(Struct, frozen=True, array_like=True):
    rules: Rules
    starting_stacks: tuple[int, ...]
    finishing_stacks: tuple[int, ...]
    actions: tuple[str, ...]
    """PHH lines, with every card."""
    awards: tuple[Awarded, ...]
    in_tournament: bool = False
    """Older records lack this, so ask `FinishedHand.is_tournament`."""
    by_the_table: tuple[int, ...] = ()
    """As in `History`."""

    def __repr__(self) -> str:
        return "HandRecord(...)"

    @property
    def pot(self) -> int:
        """Side pots included. A bet that nobody called is not in it."""
        return sum(award.amount for award in self.awards)


class FinishedHand(Struct, frozen=True):
    id: int
    guild_id: int
    channel_id: int
    finished_at: float
    purse: Purse
    record: HandRecord
    shuffle: Shuffle
    user_ids: tuple[int, ...]
    names: tuple[str, ...]

    def index_of(self, user_id: int) -> int | None:
        return self.user_ids.index(user_id) if user_id in self.user_ids else None

    @property
    def is_tournament(self) -> bool:
        """Practice tournaments included."""
        return self.purse is Purse.TOURNAMENT or self.record.in_tournament

    @property
    def history(self) -> History:
        record = self.record
        return History(
            rules=record.rules,
            starting_stacks=record.starting_stacks,
            actions=record.actions,
            finishing_stacks=record.finishing_stacks,
            players=self.names,
            hand_id=self.id,
            played_at=self.finished_at,
            by_the_table=record.by_the_table,
        )


class SettledHand(FinishedHand, frozen=True):
    """A hand that has just ended, with what it adds to each player's statistics."""

    tallies: list[Tally]


POT_SIZES = {"small": (0, 5), "5": (5, None), "10": (10, None), "20": (20, None)}
"""In big bets: the least, and what the pot must be under."""


class HandFilter(Struct, frozen=True):
    """Which of a player's hands are wanted. An empty field takes any."""

    game: str = ""
    purse: str = ""
    pot: str = ""

    def __post_init__(self) -> None:
        known = (self.game, GAMES), (self.purse, list(Purse)), (self.pot, POT_SIZES)
        if any(value and value not in values for value, values in known):
            raise Refusal("That is not a filter that I know. `/history` has a menu for each.")


ANY_HAND = HandFilter()
TAUGHT_HANDS = 3
_SELECT = """
    SELECT id, guild_id, channel_id, finished_at, purse, record, shuffle,
        (SELECT json_group_array(json_array(position, user_id, name)) FROM hand_players WHERE hand_id = id)
    FROM hands
"""


async def save(tx: Transaction, hand: FinishedHand) -> None:
    await tx.execute(
        "INSERT INTO hands (id, guild_id, channel_id, finished_at, purse, record, shuffle)"
        " VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            *(hand.id, hand.guild_id, hand.channel_id, hand.finished_at, hand.purse.value),
            *(as_json(hand.record), msgspec.msgpack.encode(hand.shuffle)),
        ),
    )
    rules = hand.record.rules
    await tx.execute(
        "INSERT INTO hand_summaries VALUES (?, ?, ?, ?)",
        (hand.id, rules.game_key, hand.purse.value, hand.record.pot // rules.stakes.big_bet),
    )
    players = enumerate(zip(hand.user_ids, hand.names, strict=True))
    await tx.executemany(
        "INSERT INTO hand_players (hand_id, guild_id, position, user_id, name) VALUES (?, ?, ?, ?, ?)",
        [(hand.id, hand.guild_id, position, *player) for position, player in players],
    )


async def amend(tx: Transaction, hand_id: int, record: HandRecord) -> None:
    await tx.execute("UPDATE hands SET record = ? WHERE id = ?", (as_json(record), hand_id))


async def load(connection: Connection, guild_id: int, hand_id: int) -> FinishedHand | None:
    found = await rows(connection, f"{_SELECT} WHERE id = ? AND guild_id = ?", hand_id, guild_id)
    return _from_row(found[0]) if found else None


async def load_own(connection: Connection, user_id: int, hand_id: int) -> FinishedHand | None:
    """A hand that this user played, in whichever server."""
    found = await rows(connection, f"{_SELECT} WHERE id = ?", hand_id)
    hand = _from_row(found[0]) if found else None
    return hand if hand and user_id in hand.user_ids else None


async def of_player(
    connection: Connection,
    guild_id: int,
    user_id: int,
    limit: int,
    *,
    before: int = 2**63 - 1,
    after: int = 0,
    only: HandFilter = ANY_HAND,
) -> list[FinishedHand]:
    """The hands nearest to `after`, if that is given, or else to `before`. Newest first."""
    least, under = POT_SIZES.get(only.pot, (0, None))
    tests = {
        "game = ?": only.game,
        "purse = ?": only.purse,
        "pot_big_bets >= ?": least,
        "pot_big_bets < ?": under,
    }
    wanted = {f" AND {test}": value for test, value in tests.items() if value}
    ids = (
        f"SELECT hand_id FROM hand_players {'CROSS JOIN hand_summaries USING (hand_id)' if wanted else ''}"
        f" WHERE user_id = ? AND guild_id = ? AND hand_id < ? AND hand_id > ?{''.join(wanted)}"
        f" ORDER BY hand_id {'ASC' if after else 'DESC'} LIMIT ?"
    )
    sql = f"{_SELECT} WHERE id IN ({ids}) ORDER BY id DESC"
    found = await rows(connection, sql, user_id, guild_id, before, after, *wanted.values(), limit)
    return [_from_row(row) for row in found]


async def every(connection: Connection) -> AsyncGenerator[FinishedHand, None]:
    """Oldest first."""
    async with connection.execute(f"{_SELECT} ORDER BY id") as cursor:
        async for row in cursor:
            yield _from_row(row)


async def reveal(tx: Transaction, hand_id: int, position: int) -> None:
    await tx.execute(
        "UPDATE hand_players SET revealed = 1 WHERE hand_id = ? AND position = ?", (hand_id, position)
    )


async def reveal_cards_of(database: Database, hand: FinishedHand, user_id: int) -> int | None:
    """Records that a player shared their own cards. Returns their position, or None if they did not play."""
    position = hand.index_of(user_id)
    if position is not None:
        async with database.transaction() as tx:
            await reveal(tx, hand.id, position)
    return position


async def is_revealed(connection: Connection, hand_id: int, position: int) -> bool:
    sql = "SELECT revealed FROM hand_players WHERE hand_id = ? AND position = ?"
    return bool(await scalar(connection, sql, hand_id, position))


def _from_row(row: Any) -> FinishedHand:
    hand_id, guild_id, channel_id, finished_at, purse, record, shuffle, players = row
    _, user_ids, names = zip(*sorted(msgspec.json.decode(players)), strict=True)
    return FinishedHand(
        *(hand_id, guild_id, channel_id, finished_at, Purse(purse)),
        record=_record(record),
        shuffle=msgspec.msgpack.decode(shuffle, type=Shuffle),
        user_ids=user_ids,
        names=names,
    )


def _record(stored: str) -> HandRecord:
    record = msgspec.json.decode(stored, type=HandRecord)
    if AWAY_NOTE not in stored:
        return record
    # A record from before `by_the_table` marks those moves on their lines.
    lines = tuple([line.removesuffix(AWAY_NOTE) for line in record.actions])
    return replace(record, actions=lines, by_the_table=away_places(record.actions))


async def lessons_due(connection: Connection, user_ids: Collection[int]) -> dict[int, int]:
    """How many of each member's first hands are still to come, at any table of any server."""
    played = "SELECT 1 FROM hand_players WHERE user_id = value LIMIT ?1"
    sql = f"SELECT value, ?1 - (SELECT count(*) FROM ({played})) FROM json_each(?2)"
    return dict(await rows(connection, sql, TAUGHT_HANDS, as_json(list(user_ids))))
