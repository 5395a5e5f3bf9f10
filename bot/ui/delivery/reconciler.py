"""Work that brings Discord into line with some state, however often that changes or fails."""

import logging
from abc import ABC, abstractmethod

import discord

from bot.clock import Alarm, Clock
from bot.errors import StorageFailure
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 1, 15
LOCKED_OUT_SECONDS = 120
"""How long to wait for a lost permission to come back."""
_UNKNOWN_CHANNEL, _UNKNOWN_GUILD, _LOCKED_THREAD = 10003, 10004, 160005


def is_gone(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code in (
        _UNKNOWN_CHANNEL,
        _UNKNOWN_GUILD,
        _LOCKED_THREAD,
    )


class Reconciler(ABC):
    """One pass runs at a time, and the newest state wins. A pass has no time-out: `connection.py` says why."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._stale = self._busy = self._retired = False
        self._locked_out_since: float | None = None
        self._failures = 0
        self._retry = Alarm(clock, self._run)

    @abstractmethod
    async def reconcile(self) -> None: ...

    async def failed(self, error: Exception) -> bool:
        """Whether to try again."""
        return True

    def is_hopeless(self, error: Exception) -> bool:
        """The channel is gone, or Discord has refused for too long: a permission, AutoMod, the cap on threads."""
        if isinstance(error, discord.HTTPException) and error.status in (400, 403, 404):
            self._locked_out_since = self._locked_out_since or self.clock.steady()
            if self.clock.steady() - self._locked_out_since >= LOCKED_OUT_SECONDS:
                return True
        return is_gone(error)

    @property
    def failing(self) -> bool:
        return self._failures > 0

    def retire(self) -> None:
        self._retired = True

    async def _refresh_now(self) -> None:
        """For an `Alarm`."""
        self.refresh()

    def refresh(self) -> None:
        self._stale = True
        if not self._busy:
            self._busy = True
            self.clock.spawn(self._run)

    async def _run(self) -> None:
        while self._stale and not self._retired:
            self._stale = False
            try:
                await self.reconcile()
                self._failures, self._locked_out_since = 0, None
            except Exception as error:
                if isinstance(error, (*DISCORD_FAILURES, StorageFailure)):
                    log.warning("%r was not updated: %s", self, describe_failure(error))
                else:
                    log.exception("%r was not updated", self)
                if await self.failed(error):
                    delay = min(FIRST_RETRY_SECONDS * 2 ** min(self._failures, 10), LAST_RETRY_SECONDS)
                    self._stale, self._failures = True, self._failures + 1
                    self._retry.set_in(delay)
                    return
        self._busy = False
