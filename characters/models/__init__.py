from .belongings import Condition, Counter, Item
from .character import Character, Passage, Portrait, Secret
from .ledger import Adjustment, CreationRoll, LedgerEntry, Pick, TrackChange

__all__ = [
    "Adjustment",
    "Character",
    "Condition",
    "Counter",
    "CreationRoll",
    "Item",
    "LedgerEntry",
    "Passage",
    "Pick",
    "Portrait",
    "Secret",
    "TrackChange",
]
