"""A cache with a limit in bytes, for images and compressed bands of very different sizes."""

import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from msgspec import Struct

_Value = TypeVar("_Value")

UNUSED_SECONDS = 90
"""Longer than most hands. Much of what is drawn names a stack or a board that will not come again."""
KEPT_SHARE = 0.2
"""Of the limit. So much stays however old it is, so that a quiet bot need not paint each card afresh."""


class _Held(Struct, Generic[_Value], gc=False):
    value: _Value
    used_at: float


class SizedCache(Generic[_Value]):
    """Drops the least recently used values to stay within `limit`. Safe to use from several threads.

    It also drops what has lain unused, so its size follows the tables in play and not the hands ever dealt.
    """

    def __init__(self, limit: int, size_of: Callable[[_Value], int]) -> None:
        self.limit = limit
        self.size = 0
        self._size_of = size_of
        self._values: OrderedDict[Hashable, _Held[_Value]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], _Value]) -> _Value:
        """`key` must hold everything that `make` reads, or one reader could be given another's cards."""
        now = time.monotonic()
        with self._lock:
            if (held := self._values.get(key)) is not None:
                held.used_at = now
                self._values.move_to_end(key)
                return held.value
        value = make()
        with self._lock:
            if self._values.setdefault(key, new := _Held(value, now)) is new:
                self.size += self._size_of(value)
            while self.size > self.limit or (
                self.size > self.limit * KEPT_SHARE and self._oldest_use() < now - UNUSED_SECONDS
            ):
                self.size -= self._size_of(self._values.popitem(last=False)[1].value)
        return value

    def _oldest_use(self) -> float:
        return next(iter(self._values.values())).used_at
