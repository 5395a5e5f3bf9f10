"""Keeps one user's flood from costing the others anything."""

import asyncio
from collections import Counter

from bot.clock import Clock
from bot.errors import Refusal

AT_ONCE = 8
A_MINUTE = 240


class Doorman:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._inside: Counter[int] = Counter()
        self._this_minute: Counter[int] = Counter()
        self._minute = 0.0

    def admit(self, user_id: int) -> None:
        """For as long as the current task runs."""
        if (minute := self._clock.now() // 60) != self._minute:
            self._minute, self._this_minute = minute, Counter()
        if self._inside[user_id] >= AT_ONCE or self._this_minute[user_id] >= A_MINUTE:
            raise Refusal("That is too much at once, so this one did nothing. Wait a moment, then try again.")
        task = asyncio.current_task()
        assert task is not None
        self._inside[user_id] += 1
        self._this_minute[user_id] += 1
        task.add_done_callback(lambda _: self._left(user_id))

    def _left(self, user_id: int) -> None:
        self._inside[user_id] -= 1
        if not self._inside[user_id]:
            del self._inside[user_id]
