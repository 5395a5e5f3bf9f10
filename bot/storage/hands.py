"""Finished hands. Each keeps its result, so history does not depend on a later engine."""

from collections.abc import AsyncGenerator
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from bot.engine.events import Awarded
from bot.engine.games import Rules
from bot.storage.database import Connection, Transaction, as_json
from bot.study.phh import History


class Purse(StrEnum):
    """Whose chips a hand is played for."""

    CASH = "cash"
    TOURNAMENT = "tournament"


class HandRecord(Struct, frozen=True, array_like=True):
    rules: Rules
    starting_stacks: tuple[int, ...]
    finishing_stacks: tuple[int, ...]
    actions: tuple[str, ...]
    """PHH lines, with every card."""
    awards: tuple[Awarded, ...]

    def __repr__(self) -> str:
        return "HandRecord(...)"


class FinishedHand(Struct, frozen=True):
    id: int
    guild_id: int
    finished_at: float
    record: HandRecord
    user_ids: tuple[int, ...]
    names: tuple[str, ...]
    purse: Purse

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
        )


_SELECT = """
    SELECT id, guild_id, finished_at, record,
        (SELECT json_group_array(json_array(position, user_id, name)) FROM hand_players WHERE hand_id = id),
        purse
    FROM hands
"""


async def save(tx: Transaction, hand: FinishedHand) -> None:
    await tx.execute(
        "INSERT INTO hands (id, guild_id, finished_at, record, purse) VALUES (?, ?, ?, ?, ?)",
        (hand.id, hand.guild_id, hand.finished_at, as_json(hand.record), hand.purse.value),
    )
    await tx.executemany(
        "INSERT INTO hand_players (hand_id, position, user_id, name) VALUES (?, ?, ?, ?)",
        [(hand.id, at, *player) for at, player in enumerate(zip(hand.user_ids, hand.names, strict=True))],
    )


async def every(connection: Connection) -> AsyncGenerator[FinishedHand, None]:
    """Oldest first."""
    async with connection.execute(f"{_SELECT} ORDER BY id") as cursor:
        async for row in cursor:
            yield _from_row(row)


def _from_row(row: Any) -> FinishedHand:
    _, user_ids, names = zip(*sorted(msgspec.json.decode(row[4])), strict=True)
    return FinishedHand(
        row[0], row[1], row[2], msgspec.json.decode(row[3], type=HandRecord), user_ids, names, Purse(row[5])
    )
