"""Stand-ins, for tests of who may print rather than of what comes out."""

from django.utils import timezone

from campaigns import packs
from characters.models import Job
from rules.pdf.job import Pdf
from rules.pdf.press import PRESS


def skip_typesetting(monkeypatch):
    """Every PDF and picture is its own HTML."""

    def render(job):
        pdf = Pdf(job.html.encode())
        pdf.pages = 1
        return pdf

    monkeypatch.setattr(PRESS, "render", render)
    monkeypatch.setattr(PRESS, "pictures", lambda job: (render(job),))
    monkeypatch.setattr(PRESS, "render_pack", lambda pack, report: Pdf(repr(pack).encode()))


def made_pack(campaign, file=b"%PDF"):
    gm = campaign.memberships.get(role="gm").user
    return Job.objects.create(owner=gm, table=campaign.ruleset, kind=packs.KIND, file=file, finished_at=timezone.now())
