"""Creation steps. A game describes each step with one of these kinds, and gets its checks and its page."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from .build import Pick, tally
from .keys import KeyMap, fold
from .options import Option, find, why_not_found
from .problems import Problem, Refusal, error, warning

Changes = dict[str, int]
"""New amounts for some of a step's keys. 0 removes the pick."""


@dataclass(frozen=True)
class Budget:
    unit: str
    """In the singular: "skill point"."""
    allowed: int
    spent: int

    @property
    def left(self) -> int:
        return self.allowed - self.spent

    @property
    def over(self) -> int:
        return max(0, -self.left)

    def problems(self, where: str) -> Iterator[Problem]:
        if self.left < 0:
            yield error(where, f"{self.spent} {self.unit}s are spent, but the rules allow {self.allowed}")
        elif self.left == 1:
            yield warning(where, f"1 {self.unit} is unspent")
        elif self.left:
            yield warning(where, f"{self.left} {self.unit}s are unspent")


@dataclass(frozen=True, kw_only=True)
class Step(ABC):
    kind: ClassVar[str]

    key: str
    title: str
    intro: str
    picks: tuple[Pick, ...]
    budget: Budget | None = None
    faults: tuple[Problem, ...] = ()
    """What the game's own rules find wrong, beyond the checks that every step of this kind makes."""

    @property
    @abstractmethod
    def offered(self) -> tuple[Option, ...]: ...

    @abstractmethod
    def check(self) -> Iterator[Problem]: ...

    @cached_property
    def amounts(self) -> KeyMap[int]:
        return tally(self.picks)

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        found = []
        for pick in self.picks:
            if (option := self.find(pick.key)) is None:
                found.append(error(self.key, why_not_found(self.offered, pick.key, self.title), pick.key))
            elif pick.amount < 0:
                found.append(error(self.key, f"{option.label} cannot be negative ({pick.amount})", pick.key))
        return (*found, *self.check(), *self.faults)

    def find(self, key: str) -> Option | None:
        return find(self.offered, key)

    def option(self, key: str) -> Option:
        if (option := self.find(key)) is None:
            raise Refusal(why_not_found(self.offered, key, self.title))
        return option

    def label(self, key: str) -> str:
        option = self.find(key)
        return option.label if option else key

    def put(self, key: str, amount: int) -> Changes:
        """What changes when a player sets one pick. Even a pick that is no longer offered can be removed."""
        return {self.option(key).key if amount else key: amount}

    def strays(self) -> tuple[str, ...]:
        """Picks that only made sense under an earlier step's former choice."""
        return ()


@dataclass(frozen=True, kw_only=True)
class Allocate(Step):
    """Spread a budget over options."""

    kind = "allocate"

    options: tuple[Option, ...]
    cap: int
    outcome: tuple[str, ...] = ("{}",)
    """Patterns for the key of the sheet's value to show beside an option. The first that exists is used."""

    @property
    def offered(self) -> tuple[Option, ...]:
        return self.options

    def check(self) -> Iterator[Problem]:
        for key, amount in self.amounts.items():
            if amount > self.cap:
                message = f"{self.label(key)} has {amount} points, but the limit at creation is {self.cap}"
                yield error(self.key, message, key)
        if self.budget:
            yield from self.budget.problems(self.key)


@dataclass(frozen=True, kw_only=True)
class Choose(Step):
    """Take some of the options, each once."""

    kind = "choose"

    options: tuple[Option, ...]
    most: int

    @property
    def offered(self) -> tuple[Option, ...]:
        return self.options

    def check(self) -> Iterator[Problem]:
        for key, amount in self.amounts.items():
            if amount > 1:
                yield error(self.key, f"{self.label(key)} can be taken only once", key)
        if len(self.amounts) > self.most:
            yield error(self.key, f"{self.title}: {len(self.amounts)} are chosen, but the limit is {self.most}")

    def put(self, key: str, amount: int) -> Changes:
        replaced = dict.fromkeys(self.amounts, 0) if amount and self.most == 1 else {}
        return replaced | super().put(key, min(amount, 1))


@dataclass(frozen=True)
class Slot:
    label: str
    options: tuple[Option, ...]
    amount: int = 1
    required: bool = True

    def takes(self, pick: Pick) -> bool:
        return pick.amount == self.amount and find(self.options, pick.key) is not None


@dataclass(frozen=True, kw_only=True)
class Slots(Step):
    """Fill each slot with a different option. A pick's amount is the amount of its slot."""

    kind = "slots"

    slots: tuple[Slot, ...]

    @cached_property
    def offered(self) -> tuple[Option, ...]:
        return tuple({option.key: option for slot in self.slots for option in slot.options}.values())

    @cached_property
    def filling(self) -> tuple[Pick | None, ...]:
        """The pick in each slot. Picks do not record their slot, so each takes the first that it fits."""
        waiting = list(self.picks)
        filling = []
        for slot in self.slots:
            pick = next((pick for pick in waiting if slot.takes(pick)), None)
            if pick:
                waiting = [other for other in waiting if fold(other.key) != fold(pick.key)]
            filling.append(pick)
        return tuple(filling)

    def check(self) -> Iterator[Problem]:
        seen = set()
        for pick in self.picks:
            if pick.amount <= 0 or self.find(pick.key) is None:
                continue
            if fold(pick.key) in seen:
                yield error(self.key, f"{self.label(pick.key)} is chosen twice; each choice must differ", pick.key)
            elif pick not in self.filling:
                yield error(self.key, f"No slot is open for {self.label(pick.key)} at {pick.amount}", pick.key)
            seen.add(fold(pick.key))
        for slot, filled in zip(self.slots, self.filling, strict=True):
            if slot.required and filled is None:
                yield error(self.key, f"“{slot.label}” is still to be chosen")

    def fill(self, index: int, key: str) -> Changes:
        """What changes when a player puts `key`, or nothing, in one slot."""
        if not 0 <= index < len(self.slots):
            raise Refusal("That choice is no longer open, because an earlier step has changed")
        slot, former = self.slots[index], self.filling[index]
        changes = {former.key: 0} if former else {}
        if key:
            if (option := find(slot.options, key)) is None:
                raise Refusal(why_not_found(slot.options, key, f"“{slot.label}”"))
            changes[option.key] = slot.amount
        return changes

    def strays(self) -> tuple[str, ...]:
        return tuple(pick.key for pick in self.picks if pick not in self.filling)
