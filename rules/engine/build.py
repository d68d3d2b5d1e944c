"""All that a character's sheet is computed from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from .effects import Effect, Effects
from .equipment import Item
from .inputs import Answers
from .keys import KeyMap

BOUGHT = "bought"
"""The step of every pick that a purchase made. No game may give a creation step this key."""


@dataclass(frozen=True, slots=True)
class Pick:
    step: str
    key: str
    amount: int = 1
    slot: int | None = None
    """Where the player put it, in a step with slots. A character file does not say."""


@dataclass(frozen=True)
class Rolled:
    """The dice behind a step's scores."""

    results: tuple[int, ...]
    typed: bool
    """Real dice, as the player reported them, rather than the server's."""


@dataclass(frozen=True)
class Build:
    picks: tuple[Pick, ...] = ()
    items: tuple[Item, ...] = ()
    text: Mapping[str, str] = field(default_factory=dict)
    rolls: Mapping[str, Rolled] = field(default_factory=dict)
    created_under: Answers | None = None
    """The options in force when the character was finished, if they were recorded."""
    adjustments: tuple[Effect, ...] = ()

    @cached_property
    def effects(self) -> Effects:
        """From the GM's adjustments and from the items in use."""
        used = (each for item in self.items if item.in_use for each in (item, *item.attachments))
        return Effects(
            (*self.adjustments, *(Effect(item.name, *pair) for item in used for pair in item.effects.items()))
        )

    def without_effects(self) -> "Build":
        """What budgets and prices are judged on. A magic ring neither breaks a cap nor makes the next rank dearer."""
        items = tuple(replace(item, effects={}, attachments=()) for item in self.items)
        return replace(self, items=items, adjustments=())

    def picked(self, step: str) -> tuple[Pick, ...]:
        return tuple(pick for pick in self.picks if pick.step == step)

    def amounts(self, step: str) -> KeyMap[int]:
        """Shared between callers, so not to be changed."""
        if step not in self._amounts:
            self._amounts[step] = tally(self.picked(step))
        return self._amounts[step]

    @cached_property
    def _amounts(self) -> dict[str, KeyMap[int]]:
        return {}

    def plus(self, picks: Iterable[Pick]) -> "Build":
        picks = tuple(picks)
        grown, touched = replace(self, picks=(*self.picks, *picks)), {pick.step for pick in picks}
        grown._amounts.update((step, amounts) for step, amounts in self._amounts.copy().items() if step not in touched)
        return grown

    def as_created(self) -> "Build":
        """The build before any purchase, which is what the creation rules judge."""
        return replace(self, picks=tuple(pick for pick in self.picks if pick.step != BOUGHT))

    def in_use(self, kind: str) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.kind == kind and item.in_use)


def tally(picks: Iterable[Pick]) -> KeyMap[int]:
    """The sum for each key, leaving out the keys that come to nothing."""
    sums: KeyMap[int] = KeyMap()
    for pick in picks:
        sums[pick.key] = sums.get(pick.key, 0) + pick.amount
    return KeyMap((key, amount) for key, amount in sums.items() if amount)
