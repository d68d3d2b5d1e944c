"""Reading the table's log, as one member may."""

from dataclasses import dataclass
from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet

from characters.models import Deed
from characters.reports import Report

from .models import Event, Membership

PAGE = 30


@dataclass(frozen=True)
class Entry:
    uid: UUID
    at: datetime
    report: Report
    is_secret: bool
    is_undone: bool
    to_oppose: Deed | None


def events_for(seat: Membership) -> QuerySet[Event]:
    events = seat.campaign.events.select_related("deed", "step").defer("step__before", "deed__told", "deed__memo")
    return events if seat.is_gm else events.filter(for_players__isnull=False).defer("for_gm")


def entries(seat: Membership, events: QuerySet[Event]) -> list[Entry]:
    """The newest page of `events`."""
    return [_entry(event, seat.is_gm) for event in events[:PAGE]]


def _entry(event: Event, is_gm: bool) -> Entry:
    report = Report.model_validate((event.for_gm if is_gm else None) or event.for_players)
    is_undone = bool((event.deed and event.deed.undone_at) or (event.step and event.step.is_undone))
    to_oppose = event.deed if event.deed and event.deed.can_be_opposed and not is_undone else None
    return Entry(event.uid, event.created_at, report, event.for_players is None, is_undone, to_oppose)
