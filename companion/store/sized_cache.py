"""A cache for threads to share, limited by the size of its values: one game may be a thousand times another's size."""

from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class SizedCache(Generic[T]):
    """Keeps one value for each key, with the stamp of the state that the value was made from.

    A stamp is never used for a second state, so nothing needs invalidating. `room` is in the same unit as the sizes.
    """

    def __init__(self, room: int) -> None:
        self._entries = LRUCache[str, tuple[str, T, int]](room, getsizeof=lambda entry: entry[2])
        self._lock = Lock()

    def get(self, key: str, stamp: str) -> T | None:
        """Return the value kept for `key`, or None if there is none with this stamp."""
        with self._lock:
            entry = self._entries.get(key)
        return entry[1] if entry and entry[0] == stamp else None

    def put(self, key: str, stamp: str, value: T, size: int) -> T:
        """Keep `value`, unless it is larger than the whole cache, and return it."""
        if size <= self._entries.maxsize:
            with self._lock:
                self._entries[key] = stamp, value, size
        return value
