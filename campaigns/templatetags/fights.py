from uuid import UUID

from django import template
from django.db.models import QuerySet

from campaigns.models import Encounter
from characters.models import Character
from rules.prepared import prepared

register = template.Library()


@register.filter
def fights(character: Character) -> list[Encounter]:
    """The running encounters that a character is in."""
    return _fights(character.pk, character.ruleset_id)


@prepared
def _fights(character: UUID, table: int) -> QuerySet[Encounter]:
    running = Encounter.objects.filter(campaign__ruleset=table, stage=Encounter.Stage.RUNNING).defer("state")
    return running.filter(combatants__character=character, combatants__has_left=False)
