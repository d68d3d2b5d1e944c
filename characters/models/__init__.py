from .advice import Origin, Target
from .belongings import Condition, Counter, Item
from .character import Character, Passage, Portrait, Secret
from .jobs import Job
from .ledger import Adjustment, CreationRoll, LedgerEntry, Pick
from .play import AskedCheck, Deed, TrackChange
from .printing import Printing
from .uploads import Upload

__all__ = [
    "Adjustment",
    "AskedCheck",
    "Character",
    "Condition",
    "Counter",
    "CreationRoll",
    "Deed",
    "Item",
    "Job",
    "LedgerEntry",
    "Origin",
    "Passage",
    "Pick",
    "Portrait",
    "Printing",
    "Secret",
    "Target",
    "TrackChange",
    "Upload",
]
