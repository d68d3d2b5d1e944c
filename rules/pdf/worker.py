"""Rendering in a process of its own, so that a PDF never holds up the server's other requests."""

import logging
import multiprocessing
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from .job import PrintFailure, PrintJob

logger = logging.getLogger(__name__)

MOST_WAITING = 8
"""Each holds one of the server's threads, so this must stay well under their number."""


def _typeset(job: PrintJob) -> bytes:
    from .typesetter import typeset

    return typeset(job)


class Worker:
    """One process that takes one job at a time. It starts on demand, and again after it hangs or dies."""

    def __init__(self, work: Callable[[PrintJob], bytes] = _typeset, seconds: float = 60) -> None:
        self._work = work
        self._seconds = seconds
        self._places = threading.Semaphore(MOST_WAITING)
        self._turn = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    def render(self, job: PrintJob) -> bytes:
        if not self._places.acquire(blocking=False):
            raise PrintFailure("Many sheets are being printed just now. Try again in a minute.")
        try:
            with self._turn:
                result = self._exchange(job)
        finally:
            self._places.release()
        if isinstance(result, PrintFailure):
            raise result
        return result

    def stop(self) -> None:
        if self._running:
            process, pipe = self._running
            process.kill()
            process.join()
            pipe.close()
            self._running = None

    def _exchange(self, job: PrintJob) -> bytes | PrintFailure:
        try:
            pipe = self._pipe()
            pipe.send(job)
            if pipe.poll(self._seconds):
                result: bytes | PrintFailure = pipe.recv()
                return result
            failure = f"The PDF took more than {self._seconds:g} seconds and was stopped."
        except (EOFError, OSError):
            logger.exception("The PDF process died")
            failure = "The PDF could not be made. Try again; if it fails again, the server's log has the cause."
        self.stop()
        return PrintFailure(failure)

    def _pipe(self) -> Connection:
        if self._running is None or not self._running[0].is_alive():
            self.stop()
            # A fork would copy the server's threads' locks and its database connections.
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, self._work), daemon=True)
            process.start()
            theirs.close()
            self._running = process, ours
        return self._running[1]


def _serve(pipe: Connection, work: Callable[[PrintJob], bytes]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, whose end closes the pipe.
    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pipe.recv()
            try:
                pipe.send(work(job))
            except PrintFailure as failure:
                pipe.send(failure)


WORKER = Worker()
