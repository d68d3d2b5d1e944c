"""What the custom content pages have in common."""

from hashlib import sha256
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.models import Membership
from campaigns.views.responses import campaign_page
from characters.operations.content import shelf_of
from rules.engine.problems import Refusal
from rules.engine.shelves import Shelf


def content_page(request: HttpRequest, seat: Membership, template: str, **context: Any) -> HttpResponse:
    context["may_change"] = seat.is_gm and not seat.campaign.ruleset.is_closed
    return campaign_page(request, seat, f"campaigns/content/{template}.html", "rules", **context)


def shelf_at(seat: Membership, kind: str) -> Shelf:
    try:
        return shelf_of(seat.campaign.ruleset, kind)
    except Refusal:
        raise Http404 from None


def fingerprint(*shown: object) -> str:
    """Sent back by a preview's button, so that only what the preview showed is saved."""
    return sha256(repr(shown).encode()).hexdigest()[:16]
