"""A game's demo campaign, with a GM and players at their screens."""

from campaigns.operations import fighting
from characters.models import Character
from rollbook.demo import add_demo
from rules.systems import SYSTEMS
from tests.cast import PASSWORD


def quiet_demo(game):
    """The campaign with its fight over, its GM, and the characters of player1 and player2."""
    [campaign] = add_demo(PASSWORD, [SYSTEMS[game]])
    fighting.finish(campaign.encounters.get(stage="running"))
    party = Character.objects.filter(ruleset=campaign.ruleset, owner__username__in=["player1", "player2"])
    return campaign, campaign.memberships.get(role="gm").user, *party.order_by("owner__username")
