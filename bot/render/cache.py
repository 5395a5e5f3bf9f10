"""A cache with a limit in bytes, for images and compressed bands of very different sizes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

_Value = TypeVar("_Value")


class SizedCache(Generic[_Value]):
    """Drops the least recently used values to stay within `limit`. Safe to use from several threads."""

    def __init__(self, limit: int, size_of: Callable[[_Value], int]) -> None:
        self.limit = limit
        self.size = 0
        self._size_of = size_of
        self._values: OrderedDict[Hashable, _Value] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], _Value]) -> _Value:
        """`key` must hold everything that `make` reads, or one reader could be given another's cards."""
        with self._lock:
            if (value := self._values.get(key)) is not None:
                self._values.move_to_end(key)
                return value
        value = make()
        with self._lock:
            if self._values.setdefault(key, value) is value:
                self.size += self._size_of(value)
            while self.size > self.limit:
                self.size -= self._size_of(self._values.popitem(last=False)[1])
        return value
