from django import template

from campaigns.fights.running import fights_of
from campaigns.models import Encounter
from characters.models import Character

register = template.Library()


@register.filter
def fights(character: Character) -> list[Encounter]:
    """The running encounters that a character is in."""
    return fights_of(character.pk, character.ruleset_id)
