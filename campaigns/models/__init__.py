from .campaign import Application, Campaign, Invite, Membership, new_invite_token
from .encounters import Combatant, Encounter, EncounterStep
from .log import Event
from .sessions import GameSession
from .stash import StashItem

__all__ = [
    "Application",
    "Campaign",
    "Combatant",
    "Encounter",
    "EncounterStep",
    "Event",
    "GameSession",
    "Invite",
    "Membership",
    "StashItem",
    "new_invite_token",
]
