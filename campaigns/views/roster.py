from dataclasses import dataclass
from uuid import UUID

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaigns.access import may_know_of, may_read, open_applications, seat_at
from campaigns.best import rankings
from campaigns.models import Campaign, Membership
from characters.loading import evaluate_all
from characters.models import Character, LedgerEntry
from characters.spreadsheets import ledger_rows, roster_rows
from rules.engine.evaluation import Evaluation
from rules.spreadsheets.writing import csv_response

from .responses import campaign_page


@dataclass(frozen=True)
class Line:
    character: Character
    evaluation: Evaluation | None
    """None if the viewer may not read the sheet."""
    awarded_elsewhere: int

    @property
    def group(self) -> str:
        character = self.character
        if character.is_put_away or character.fate != Character.Fate.ACTIVE:
            return "former"
        return "party" if character.owner_id else "unclaimed"


@require_safe
def roster(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = seat_at(request, pk)
    campaign = seat.campaign
    everyone = campaign.party().select_related("printing")
    known = sorted((each for each in everyone if may_know_of(seat, each)), key=lambda each: each.name.casefold())
    readable = [character for character in known if may_read(seat, character)]
    evaluations = dict(zip(readable, evaluate_all(readable), strict=True))
    elsewhere = _awarded_elsewhere(campaign)
    lines = [Line(character, evaluations.get(character), elsewhere.get(character.pk, 0)) for character in known]
    playing = {each: evaluation for each, evaluation in evaluations.items() if each.owner_id and each.is_in_play}
    applications = (
        open_applications().filter(campaign=campaign)
        if seat.is_gm
        else campaign.applications.filter(character__owner=seat.user_id)
    )
    return campaign_page(
        request,
        seat,
        "campaigns/roster.html",
        "roster",
        **{group: [line for line in lines if line.group == group] for group in ("party", "unclaimed", "former")},
        submitted=[each for each in known if each.awaits_approval and not each.is_put_away] if seat.is_gm else [],
        applications=applications.select_related("character__owner"),
        rankings=rankings(playing) if len(playing) > 1 else [],
        has_character=any(line.character.owner_id == seat.user_id and line.group == "party" for line in lines),
    )


@require_safe
def export_roster(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = seat_at(request, pk)
    return csv_response(f"{seat.campaign} - roster.csv", roster_rows(seat.campaign.system, _readable(seat)))


@require_safe
def export_ledgers(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = seat_at(request, pk)
    entries = LedgerEntry.objects.filter(character__in=_readable(seat))
    return csv_response(f"{seat.campaign} - ledgers.csv", ledger_rows(seat.campaign.system, entries))


def _readable(seat: Membership) -> list[Character]:
    return [character for character in seat.campaign.party() if may_read(seat, character)]


def _awarded_elsewhere(campaign: Campaign) -> dict[UUID, int]:
    """What each character brought with it from another table, or from its own owner."""
    earned = LedgerEntry.objects.filter(character__ruleset=campaign.ruleset_id, kind__in=LedgerEntry.EARNINGS)
    return dict(earned.exclude(made_under=campaign.ruleset_id).values_list("character").annotate(Sum("amount")))
