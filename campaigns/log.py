"""Reading the table's log, as one member may."""

from dataclasses import dataclass
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.db.models import QuerySet

from characters.models import Deed
from characters.reports import Report

from .models import Encounter, Event, Membership

PAGE = 30


@dataclass(frozen=True)
class Entry:
    """One event, or all the lines of one step of a fight, in the order that they happened."""

    uid: UUID
    at: datetime
    lines: list[tuple[Report, bool]]
    """Each with whether it is secret."""
    is_undone: bool
    to_oppose: Deed | None


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    """Newest first."""
    earlier: UUID | None
    """The event that the next page stops short of, if there is more."""


def events_for(seat: Membership, encounter: Encounter | None = None) -> QuerySet[Event]:
    """`encounter` must be the campaign's. Naming both would have the database read the whole log for a short fight."""
    events = Event.objects.filter(step__encounter=encounter) if encounter else seat.campaign.events.all()
    events = events.select_related("deed", "step").defer("step__before", "deed__told", "deed__memo")
    return events if seat.is_gm else events.filter(for_players__isnull=False).defer("for_gm")


def newest(seat: Membership, events: QuerySet[Event]) -> Page:
    found = list(events[: PAGE + 1])
    steps = groupby(found[:PAGE], lambda event: event.step_id or event.uid)
    entries = [_entry(list(step)[::-1], seat.is_gm) for _, step in steps]
    return Page(entries, found[PAGE - 1].uid if len(found) > PAGE else None)


def _entry(events: list[Event], is_gm: bool) -> Entry:
    first = events[0]
    told = (((each.for_gm if is_gm else None) or each.for_players, each.for_players is None) for each in events)
    lines = [(Report.model_validate(report), is_secret) for report, is_secret in told]
    is_undone = bool((first.deed and first.deed.undone_at) or (first.step and first.step.is_undone))
    to_oppose = first.deed if first.deed and first.deed.can_be_opposed and not is_undone else None
    return Entry(first.uid, first.created_at, lines, is_undone, to_oppose)
