from .belongings import Condition, Counter, Item
from .character import Character, Passage, Portrait
from .ledger import LedgerEntry, Pick, TrackChange

__all__ = ["Character", "Condition", "Counter", "Item", "LedgerEntry", "Passage", "Pick", "Portrait", "TrackChange"]
