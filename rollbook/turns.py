"""Requests take turns.

Python runs one thread at a time, and a thread that has asked the database anything must then queue behind all the
others. So ten requests at once take far longer than ten in a row, and a write holds its lock all that while.
"""

import heapq
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest, HttpResponse

from .middleware import View

LONGEST_TURN = 0.025
"""In seconds. A request that takes longer is probably waiting for something, so the next starts beside it."""
COURTESY = 0.5
"""For this many seconds, a live page that is catching up lets people go first."""


class Turnstile:
    def __init__(self, longest_turn: float = LONGEST_TURN) -> None:
        self._longest_turn = longest_turn
        self._changed = threading.Condition()
        self._queue: list[tuple[float, int]] = []
        self._open_at = 0.0

    @contextmanager
    def turn(self, courtesy: float = 0) -> Iterator[None]:
        ticket = time.monotonic() + courtesy, threading.get_ident()
        with self._changed:
            heapq.heappush(self._queue, ticket)
            while self._queue[0] != ticket or self._open_at > time.monotonic():
                self._changed.wait(self._open_at - time.monotonic() if self._queue[0] == ticket else None)
            heapq.heappop(self._queue)
            self._open_at = ends_at = time.monotonic() + self._longest_turn
            self._changed.notify_all()  # Whoever is now first must watch the clock.
        try:
            yield
        finally:
            with self._changed:
                if self._open_at == ends_at:
                    self._open_at = 0
                    self._changed.notify_all()


def take_turns(get_response: View) -> View:
    turnstile = Turnstile()

    def middleware(request: HttpRequest) -> HttpResponse:
        with turnstile.turn(COURTESY if request.headers.get("Live") == "catching-up" else 0):
            return get_response(request)

    return middleware
