"""Stores a finished tournament's results, with the points that they earn."""

from collections.abc import Sequence

from bot.storage import results
from bot.storage.database import Transaction
from bot.tournaments.state import Tournament


async def store(
    tx: Transaction, tournament: Tournament, now: float, placed: Sequence[results.Result]
) -> None:
    await results.save(tx, tournament.guild_id, tournament.id, now, placed)
