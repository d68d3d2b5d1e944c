import threading
from collections import OrderedDict


class Cache:
    """Files in memory. Past the limit, those unused for longest go."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._files: OrderedDict[str, tuple[bytes, ...]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: str) -> tuple[bytes, ...] | None:
        with self._lock:
            if key in self._files:
                self._files.move_to_end(key)
            return self._files.get(key)

    def put(self, key: str, files: tuple[bytes, ...]) -> tuple[bytes, ...]:
        with self._lock:
            self._files[key] = files
            while sum(len(file) for kept in self._files.values() for file in kept) > self._most_bytes:
                self._files.popitem(last=False)
        return files
