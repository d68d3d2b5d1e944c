from .campaign import Application, Campaign, Invite, Membership, new_invite_token
from .sessions import GameSession
from .stash import StashItem

__all__ = ["Application", "Campaign", "GameSession", "Invite", "Membership", "StashItem", "new_invite_token"]
