"""One tournament's next state, with its tables and everything that must be stored along with it."""

from collections.abc import Awaitable, Callable
from copy import copy
from itertools import count

from bot.storage import guilds, ledger, regulars, results, tournaments
from bot.storage.database import Transaction, as_json
from bot.tables.assignment import Assignment
from bot.tables.batch import Batch
from bot.tables.change import Change
from bot.tables.manager import TableManager
from bot.tables.state import Table, Terms
from bot.tournaments.seasons import scoring
from bot.tournaments.state import Entry, Tournament


class TournamentChange:
    """A private copy of a tournament, which its rules alter without awaiting. If they raise, it is dropped."""

    def __init__(
        self,
        tables: TableManager,
        batch: Batch,
        tournament: Tournament,
        entries: dict[int, Entry],
        is_new: bool,
    ) -> None:
        self._tables, self._batch = tables, batch
        self._before, self._entries_before = None if is_new else tournament, entries
        self.tournament, self.entries = copy(tournament), dict(entries)
        self.as_of, self.now, self.rng = batch.as_of, batch.as_of.now, tables.rng
        self.results: list[results.Result] = []
        self.untold: list[Entry] = []
        """Those who went out in the last hand, and are told their places with the finish."""
        self.sequel: Tournament | None = None
        """The next of a repeating tournament."""
        self._transfers: list[ledger.Transfer] = []
        self._journal: list[guilds.JournalEntry] = []

    @property
    def changes(self) -> list[Change]:
        """The tables that this batch has touched."""
        return [
            change for change in self._batch.changes.values() if change.table.id in self.tournament.table_ids
        ]

    @property
    def tables(self) -> list[Table]:
        """To read only: `change` gives a table that may be altered."""
        drafts = self._batch.changes
        return [
            drafts[id_].table if id_ in drafts else self._tables.table(id_)
            for id_ in self.tournament.table_ids
        ]

    @property
    def players_left(self) -> int:
        return sum(len(table.seats) for table in self.tables)

    @property
    def cut_off(self) -> bool:
        """No table that is dealing can be seen."""
        dealing = [table for table in self.tables if table.deadline is not None]
        return bool(dealing) and all(self._tables.is_cut_off(table.id) for table in dealing)

    def can_play(self, table: Table) -> bool:
        """False while it waits for a thread."""
        return table.channel_id > 0 or not self._tables.needs_threads

    def change(self, table: Table) -> Change:
        return self._tables.draft(self._batch, table.id)

    def add_table(self) -> Change:
        """It takes the lowest free number, and that number's thread if there is one."""
        tournament = self.tournament
        terms = Terms(
            tournament.level()[1],
            tournament.plan.table_size,
            tournament.plan.turn_seconds,
            practice=tournament.plan.practice,
        )
        taken = {table.assignment.number for table in self.tables if table.assignment}
        number = next(each for each in count(1) if each not in taken)
        thread_id = tournament.threads.get(number)
        if thread_id and self._tables.view_in(thread_id):
            thread_id = None  # a member has opened a table of their own there
        change = self._tables.add_table(
            self._batch, tournament.guild_id, thread_id, tournament.organiser_id, terms
        )
        tournament.tables_made = max(tournament.tables_made, number)
        tournament.table_ids += (change.table.id,)
        change.table.assignment = Assignment(
            tournament.id, tournament.plan.name, tournament.channel_id, number
        )
        return change

    def live_entries(self) -> dict[int, Entry]:
        """By user."""
        return {entry.user_id: entry for entry in self.entries.values() if entry.out is None}

    def transfer(self, key: str, reason: str, amounts: dict[ledger.Account, int]) -> None:
        """The other side of `amounts` is the prize pool. A practice tournament moves no chips."""
        tournament = self.tournament
        if tournament.plan.practice:
            return
        amounts = amounts | {ledger.pool(tournament.id): -sum(amounts.values())}
        self._transfers.append(
            ledger.Transfer(f"e{tournament.id}.{key}", tournament.guild_id, reason, self.now, amounts)
        )

    def write(self, write: Callable[[Transaction], Awaitable[object]]) -> None:
        """Adds a write to the transaction that stores this change."""
        self._batch.writes.append(write)

    def absentees(self) -> set[int]:
        """The members whom Every night entered, and who have made no decision."""
        entries = self.entries.values()
        return {e.user_id for e in entries} - {e.user_id for e in entries if not e.unattended}

    def record(self, director_id: int, deed: str, subject_id: int | None = None, detail: str = "") -> None:
        told = (
            f"{deed} tournament {self.tournament.id}, {self.tournament.plan.name}{detail and f': {detail}'}"
        )
        self._journal.append(guilds.JournalEntry(self.now, director_id, subject_id, told))

    async def store(self, tx: Transaction) -> None:
        tournament, before = self.tournament, self._entries_before
        for each in (tournament, self.sequel):
            if each is not None and each != self._before:
                await tournaments.save(tx, each.id, each.guild_id, as_json(each))
        if changed := {n: (e.user_id, as_json(e)) for n, e in self.entries.items() if e is not before.get(n)}:
            await tournaments.save_entries(tx, tournament.id, changed)
        for number in before.keys() - self.entries.keys():
            await tournaments.delete_entry(tx, tournament.id, number)
        for transfer in self._transfers:
            await ledger.post_once(tx, transfer)
        for entry in self._journal:
            await guilds.record(tx, tournament.guild_id, entry)
        if self.results:
            await scoring.store(tx, tournament, self.now, self.results, self.entries, self.absentees())
            present = {entry.user_id for entry in self.entries.values()} - self.absentees()
            await regulars.count_night(tx, tournament.series_id, tournament.id, present)
        if tournament.over and not self.sequel:
            await regulars.delete_series(tx, tournament.series_id)
