"""The server's way to a PDF."""

from rules.worker import Worker

from .job import PrintJob


def _typeset(job: PrintJob) -> bytes:
    from .typesetter import typeset

    return typeset(job)


class Press:
    def __init__(self) -> None:
        self._worker = Worker("The PDF")

    def render(self, job: PrintJob) -> bytes:
        return self._worker.run(_typeset, job)


PRESS = Press()
