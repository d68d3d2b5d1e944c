from django import template
from django.db.models import QuerySet

from campaigns.models import Encounter
from characters.models import Character

register = template.Library()


@register.filter
def fights(character: Character) -> QuerySet[Encounter]:
    """The running encounters that a character is in."""
    running = Encounter.objects.filter(campaign__ruleset=character.ruleset_id, stage=Encounter.Stage.RUNNING)
    return running.filter(combatants__character=character, combatants__has_left=False)
