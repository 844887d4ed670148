"""Remembering a bounded number of words, each for a while."""

from collections import OrderedDict
from collections.abc import Callable, Hashable


class Cache:
    def __init__(self, size: int, clock: Callable[[], float]) -> None:
        self._size = size
        self._clock = clock
        self._entries: OrderedDict[Hashable, tuple[str, float]] = OrderedDict()

    def get(self, key: Hashable) -> str | None:
        entry = self._entries.get(key)
        return entry[0] if entry and self._clock() < entry[1] else None

    def put(self, key: Hashable, value: str, seconds: float) -> None:
        self._entries[key] = value, self._clock() + seconds
        self._entries.move_to_end(key)
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)
