"""Rounds of drills, and progress by theme. Each write names the state that it follows, so a repeat does nothing."""

from msgspec import Struct

from bot.storage.database import Connection, Transaction, rows

SPOTS = 10
"""In a round."""
_AT_SPOT = "guild_id = ? AND user_id = ? AND theme = ? AND game = ? AND deal = ?"


class Drill(Struct, frozen=True):
    """A member's latest round of one theme and game, and their totals for those."""

    theme: str
    game: str
    seed: int
    number: int
    """Of the spot on show, from 1."""
    deal: int
    answer: str | None
    score: int
    total_answered: int
    total_right: int
    best_score: int | None

    @property
    def is_over(self) -> bool:
        return self.number == SPOTS and self.answer is not None


async def of_member(connection: Connection, guild_id: int, user_id: int) -> dict[tuple[str, str], Drill]:
    """By theme and game."""
    sql = f"SELECT {', '.join(Drill.__struct_fields__)} FROM drills WHERE guild_id = ? AND user_id = ?"
    return {(row[0], row[1]): Drill(*row) for row in await rows(connection, sql, guild_id, user_id)}


async def begin(
    tx: Transaction, guild_id: int, user_id: int, theme: str, game: str, seed: int, deal: int
) -> None:
    """Does nothing while a round of this theme and game is under way."""
    await tx.execute(
        "INSERT INTO drills (guild_id, user_id, theme, game, seed, number, deal, score)"
        " VALUES (?, ?, ?, ?, ?, 1, ?, 0) ON CONFLICT DO UPDATE SET"
        " seed = excluded.seed, number = 1, deal = excluded.deal, answer = NULL, score = 0"
        f" WHERE number = {SPOTS} AND answer IS NOT NULL",
        (guild_id, user_id, theme, game, seed, deal),
    )


async def answer(tx: Transaction, guild_id: int, user_id: int, drill: Drill, move: str, right: bool) -> None:
    await tx.execute(
        "UPDATE drills SET answer = ?1, score = score + ?2,"
        " total_answered = total_answered + 1, total_right = total_right + ?2,"
        f" best_score = iif(number = {SPOTS}, max(score + ?2, ifnull(best_score, 0)), best_score)"
        f" WHERE {_AT_SPOT} AND answer IS NULL",
        (move, right, guild_id, user_id, drill.theme, drill.game, drill.deal),
    )


async def advance(tx: Transaction, guild_id: int, user_id: int, drill: Drill, deal: int) -> None:
    await tx.execute(
        "UPDATE drills SET number = number + 1, deal = ?, answer = NULL"
        f" WHERE {_AT_SPOT} AND answer IS NOT NULL AND number < {SPOTS}",
        (deal, guild_id, user_id, drill.theme, drill.game, drill.deal),
    )
