"""The fights that are on, which everyone at the table may know of."""

from uuid import UUID

from django.db.models import QuerySet

from campaigns.models import Encounter
from rules.prepared import prepared


@prepared
def fights_at(campaign: UUID) -> QuerySet[Encounter]:
    return _running().filter(campaign=campaign).select_related("waits_for")


@prepared
def fights_of(character: UUID, ruleset: int) -> QuerySet[Encounter]:
    return _running().filter(campaign__ruleset=ruleset, combatants__character=character, combatants__has_left=False)


def _running() -> QuerySet[Encounter]:
    return Encounter.objects.filter(stage=Encounter.Stage.RUNNING, removed_at=None).defer("state")
