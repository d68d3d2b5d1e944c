from .belongings import Condition, Counter, Item
from .character import Character, Passage, Portrait
from .ledger import CreationRoll, LedgerEntry, Pick, TrackChange

__all__ = [
    "Character",
    "Condition",
    "Counter",
    "CreationRoll",
    "Item",
    "LedgerEntry",
    "Passage",
    "Pick",
    "Portrait",
    "TrackChange",
]
