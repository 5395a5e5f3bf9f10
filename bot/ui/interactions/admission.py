"""Admits interactions: not a flood from one user, and none once the bot is stopping."""

import asyncio
from collections import Counter

from bot.clock import Clock
from bot.errors import Refusal

AT_ONCE = 8
A_MINUTE = 240


class Admission:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._inside: Counter[int] = Counter()
        self._this_minute: Counter[int] = Counter()
        self._minute = 0.0
        self._tasks: set[asyncio.Task[object]] = set()
        self._closed = False

    async def close(self, grace_seconds: float) -> None:
        """Admits no more, and waits for running interactions, so that none meets a closed database."""
        self._closed = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=grace_seconds)
            for task in late:
                task.cancel()
            if late:
                await asyncio.wait(late, timeout=grace_seconds)

    def admit(self, user_id: int) -> None:
        """Raises a `Refusal`, or counts the current task against the user's limits until it ends."""
        if self._closed:
            raise Refusal(
                "I am restarting, so that did nothing. Your hand will be waiting; try again shortly."
            )
        if (minute := self._clock.steady() // 60) != self._minute:
            self._minute, self._this_minute = minute, Counter()
        if self._inside[user_id] >= AT_ONCE or self._this_minute[user_id] >= A_MINUTE:
            raise Refusal("That is too much at once, so this one did nothing. Wait a moment, then try again.")
        task = asyncio.current_task()
        assert task is not None
        self._inside[user_id] += 1
        self._this_minute[user_id] += 1
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: self._left(user_id))

    def _left(self, user_id: int) -> None:
        self._inside[user_id] -= 1
        if not self._inside[user_id]:
            del self._inside[user_id]
