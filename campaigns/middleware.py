"""View as a player: a GM's requests for one campaign's pages are answered as if that player had made them."""

from collections.abc import Callable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse

from characters.models import Character

from .models import Membership

VIEWING_AS = "viewing-as"
"""The session's note of the player's seat."""


class ViewAsPlayer:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_view(self, request: Any, view: Any, args: Any, kwargs: dict[str, Any]) -> None:
        if VIEWING_AS not in request.session:
            return
        mine = Membership.objects.filter(user=request.user.pk, role=Membership.Role.GM).values("campaign")
        seats = Membership.objects.filter(campaign__in=mine, role=Membership.Role.PLAYER, campaign__trashed_at=None)
        seat = seats.filter(pk=request.session[VIEWING_AS]).select_related("user", "campaign").first()
        if seat is None:
            del request.session[VIEWING_AS]
            return
        request.viewing_as = seat
        if _belongs_to(seat, request.resolver_match.app_name, kwargs.get("pk")):
            if request.method not in ("GET", "HEAD"):
                raise PermissionDenied(f"You are viewing as {seat.user}. Go back to being the GM to change anything.")
            request.user, request.is_stand_in = seat.user, True


def _belongs_to(seat: Membership, app: str, pk: Any) -> bool:
    if app == "characters" and pk:
        return Character.objects.filter(pk=pk, ruleset=seat.campaign.ruleset_id, trashed_at=None).exists()
    return app == "campaigns" and pk == seat.campaign_id
