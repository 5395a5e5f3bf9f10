"""The callbacks by which a director once joined a batch, in terms of `Participant` and `Supervisor`."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.storage.database import Database, Transaction
from bot.tables.batch import Batch
from bot.tables.manager import TableManager


@dataclass
class _CallbackParticipant:
    callback: Callable[[], None]

    def proceed(self) -> None:
        self.callback()

    async def store(self, tx: Transaction) -> None:
        """Callers of the old interface store through `Batch.writes`."""

    def committed(self) -> None:
        """Callers of the old interface are told through `committed` below."""


@dataclass
class _CallbackSupervisor:
    callback: Callable[[Batch, int], None]

    def join(self, batch: Batch, tournament_id: int) -> None:
        self.callback(batch, tournament_id)


def _supervise(batch: Batch) -> Callable[[], None] | None:
    return batch.participant.proceed if batch.participant else None


def _set_supervise(batch: Batch, callback: Callable[[], None] | None) -> None:
    batch.participant = _CallbackParticipant(callback) if callback else None


def _committed(batch: Batch) -> list[Callable[[], None]]:
    """Callbacks that run as soon as the batch is stored. They leave `participant` free for the director."""
    if "_callbacks" not in vars(batch):

        async def commit(database: Database) -> None:
            await Batch.commit(batch, database)
            for callback in _committed(batch):
                callback()

        vars(batch).update(_callbacks=[], commit=commit)
    callbacks: list[Callable[[], None]] = vars(batch)["_callbacks"]
    return callbacks


def _set_committed(batch: Batch, callbacks: list[Callable[[], None]]) -> None:
    _committed(batch)[:] = callbacks


def _call_director(tables: TableManager) -> Callable[[Batch, int], None]:
    if tables._supervisor is None:
        raise AttributeError("call_director")
    return tables._supervisor.join


def _set_call_director(tables: TableManager, callback: Callable[[Batch, int], None]) -> None:
    tables.set_supervisor(_CallbackSupervisor(callback))


supervise = property(_supervise, _set_supervise)
committed = property(_committed, _set_committed)
call_director = property(_call_director, _set_call_director)
