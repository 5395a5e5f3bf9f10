"""A read-only view of a tournament, and the interface through which its changes are announced."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from bot.tables.state import Table
from bot.tournaments.scheduling import series
from bot.tournaments.state import Entry, Tournament


@dataclass(frozen=True, slots=True)
class TournamentView:
    tournament: Tournament
    entries: dict[int, Entry]
    tables: tuple[Table, ...] = ()

    @property
    def title(self) -> str:
        """Its name, and its night if it is one of a series. Not escaped."""
        return series.title(self.tournament)

    def table_of(self, user_id: int) -> Table | None:
        return next((table for table in self.tables if table.is_seated(user_id)), None)

    def is_in(self, user_id: int) -> bool:
        return any(entry.user_id == user_id and entry.out is None for entry in self.entries.values())


class Announcer(Protocol):
    def announce(self, tournament_id: int) -> None:
        """Called after each commit, and must return at once.

        Once the end of a tournament has been shown, the announcer calls `Director.archive`.
        """

    async def roles_of(self, guild_id: int, user_id: int) -> Collection[int] | None:
        """The ids of a member's roles, or None if Discord would not say."""
