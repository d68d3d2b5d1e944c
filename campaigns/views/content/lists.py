"""The pages that every member can read."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaigns.access import gm_seat_at, seat_at
from characters.operations import content
from characters.views.responses import done, reporting
from rules.engine.content import ContentKind
from rules.engine.evaluation import Evaluation
from rules.engine.listings import Line, lines
from rules.engine.shelves import Shelf, shelves
from rules.engine.table_reference import table_reference
from rules.models import Ruleset
from rules.reference_page import reference_context

from .responses import content_page, shelf_at

Row = tuple[Line, int | None]
"""A line, with the id that it is edited under if it is the table's own."""


@dataclass(frozen=True)
class Listing:
    kind: ContentKind[Any]
    rows: list[Row]

    @property
    def own(self) -> list[Row]:
        return [row for row in self.rows if row[0].is_own]

    @property
    def book(self) -> list[Row]:
        return [row for row in self.rows if not row[0].is_own]

    @property
    def changed(self) -> list[Row]:
        return [row for row in self.rows if row[0].is_own or row[0].is_retired]


@require_safe
def overview(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = seat_at(request, pk)
    ruleset = seat.campaign.ruleset
    listings = _listings(ruleset, shelves(ruleset.system, ruleset.rules()))
    return content_page(
        request,
        seat,
        "overview",
        listings=listings,
        changed=[listing for listing in listings if listing.changed],
        house_rules=Evaluation(ruleset.system, ruleset.rules()).house_rules,
    )


@require_safe
def kind_page(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    seat = seat_at(request, pk)
    [listing] = _listings(seat.campaign.ruleset, [shelf_at(seat, kind)])
    return content_page(request, seat, "kind", listing=listing, kind=listing.kind)


@require_POST
def retire(request: HttpRequest, pk: UUID, kind: str) -> HttpResponse:
    seat = gm_seat_at(request, pk)
    kind, retired = shelf_at(seat, kind).kind.key, "retire" in request.POST
    with reporting(request):
        key = request.POST.get("retire" if retired else "restore", "")
        name = content.set_retired(seat.campaign.ruleset, kind, key, retired=retired)
        done(request, f"{name} is retired. Whoever has it keeps it." if retired else f"{name} is on offer again.")
    if "overview" in request.POST:
        return redirect("campaigns:content", pk)
    return redirect("campaigns:content-kind", pk, kind)


@require_safe
def reference(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = seat_at(request, pk)
    sections = table_reference(seat.campaign.system, seat.campaign.ruleset.rules())
    return content_page(request, seat, "reference", **reference_context(request, sections))


def _listings(ruleset: Ruleset, wanted: Iterable[Shelf]) -> list[Listing]:
    ids = {(kind, key): pk for kind, key, pk in ruleset.entries.values_list("kind", "key", "pk")}
    return [
        Listing(shelf.kind, [(line, ids.get((shelf.kind.key, line.option.key))) for line in lines(shelf)])
        for shelf in wanted
    ]
