"""What every Buy button on a page has in common."""

from dataclasses import dataclass

from django.urls import reverse

from characters.models import Character
from characters.operations import ledger
from rules.engine.advancement import Currency


@dataclass(frozen=True)
class Till:
    url: str
    currency: Currency
    closed: str
    """Why nothing can be bought, if nothing can."""
    back: str
    """The page to come back to, unless it is the plain Advance page."""
    waiver: str = ""
    is_free: bool = False


def till_for(character: Character, back: str, waiver: str = "", free: bool = False) -> Till:
    closed = ledger.why_no_spending(character, by_gm=character.can["award"])
    return Till(reverse("characters:buy", args=[character.pk]), character.system.currency, closed, back, waiver, free)
