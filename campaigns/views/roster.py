from dataclasses import dataclass
from uuid import UUID

from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access import gm_seat_at, may_read, seat_at
from campaigns.forms import Bring
from campaigns.models import Campaign
from characters.access import Right, character_for, characters_of, user_of
from characters.forms.awards import AwardForm
from characters.forms.character import NameForm
from characters.loading import evaluate_all
from characters.models import Character, LedgerEntry
from characters.operations.creation import create_character
from characters.operations.lifecycle import join_table
from characters.views.ledger import make_award
from characters.views.responses import done, reporting
from rules.engine.evaluation import Evaluation


@dataclass(frozen=True)
class Line:
    character: Character
    evaluation: Evaluation | None
    """None if the viewer may not read the sheet."""
    awarded_elsewhere: int


def _party(campaign: Campaign) -> QuerySet[Character]:
    return campaign.ruleset.characters.filter(trashed_at=None).select_related("owner")


def _awarded_elsewhere(campaign: Campaign) -> dict[UUID, int]:
    """What each character brought with it from another table, or from its own owner."""
    earned = LedgerEntry.objects.filter(character__ruleset=campaign.ruleset_id, kind__in=LedgerEntry.EARNINGS)
    return dict(earned.exclude(made_under=campaign.ruleset_id).values_list("character").annotate(Sum("amount")))


@require_safe
def roster(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = seat_at(request, pk)
    campaign = seat.campaign
    party = sorted(_party(campaign), key=lambda each: (each.is_put_away, each.name.casefold()))
    readable = [character for character in party if may_read(seat, character)]
    evaluations = dict(zip(readable, evaluate_all(readable), strict=True))
    elsewhere = _awarded_elsewhere(campaign)
    context = {
        "seat": seat,
        "campaign": campaign,
        "system": campaign.system,
        "lines": [Line(character, evaluations.get(character), elsewhere.get(character.pk, 0)) for character in party],
        "members": campaign.memberships.select_related("user"),
        "has_character": any(each.owner_id == seat.user_id and not each.is_put_away for each in party),
    }
    return render(request, "campaigns/roster.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def add_character(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = seat_at(request, pk).campaign
    form = NameForm(request.POST or None)
    if form.is_valid():
        character = create_character(user_of(request), form.cleaned_data["name"], campaign.ruleset)
        return redirect("characters:build", character.pk)
    free = characters_of(request).filter(
        ruleset__is_shared=False, ruleset__system_key=campaign.system.key, archived_at=None, trashed_at=None
    )
    context = {"campaign": campaign, "system": campaign.system, "form": form, "free": free}
    return render(request, "campaigns/add_character.html", context)


@require_POST
def bring(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = seat_at(request, pk).campaign
    with reporting(request):
        character = character_for(request, Bring.read(request)["character"], Right.MANAGE)
        join_table(character, campaign.ruleset)
        done(request, f"{character} has joined {campaign}.")
    return redirect(campaign)


@require_http_methods(["GET", "HEAD", "POST"])
def award(request: HttpRequest, pk: UUID) -> HttpResponse:
    campaign = gm_seat_at(request, pk).campaign
    party = list(_party(campaign).filter(archived_at=None, finished_at__isnull=False))
    form = AwardForm(campaign.system, party, request.POST or None)
    if make_award(request, form):
        return redirect(campaign)
    return render(request, "campaigns/award.html", {"campaign": campaign, "system": campaign.system, "form": form})
