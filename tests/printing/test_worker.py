import os
import threading

import pytest

from rules.pdf import libraries
from rules.pdf.job import PrintFailure, PrintJob
from rules.pdf.worker import WORKER, Worker


def obey(job):
    if job.html == "hang":
        threading.Event().wait()
    if job.html == "die":
        os._exit(1)
    if job.html == "lack a library":
        raise PrintFailure(libraries.advice())
    return str(os.getpid()).encode()


@pytest.fixture
def render():
    worker = Worker(obey, seconds=10)
    yield lambda order: worker.render(PrintJob(order, "", "a4"))
    worker.stop()


def test_jobs_share_one_process_that_is_not_the_servers(render):
    assert int(render("work")) == int(render("work")) != os.getpid()


@pytest.mark.parametrize(
    ("order", "reason"), [("hang", "was stopped"), ("die", "could not be made"), ("lack a library", "Pango")]
)
def test_a_failure_is_reported_and_leaves_the_next_job_working(render, order, reason):
    with pytest.raises(PrintFailure, match=reason):
        render(order)
    assert render("work").isdigit()


def test_the_page_gives_the_reason(as_player, character, monkeypatch):
    monkeypatch.setattr(WORKER, "render", lambda job: obey(PrintJob("lack a library", "", "a4")))
    response = as_player.get(f"/characters/{character.pk}/sheet.pdf")
    assert response.status_code == 503
    assert "PDFs need the Pango library" in response.text
