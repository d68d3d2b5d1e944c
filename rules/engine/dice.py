"""Dice are passed in: the system's random source, a seeded one, or what someone rolled on the table."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random, SystemRandom
from typing import Literal

from .problems import Refusal

MOST_DICE = 500
"""In one roll, added dice included."""


@dataclass(frozen=True, slots=True)
class Die:
    """A die as the log shows it."""

    face: str
    mark: Literal["", "good", "great", "bad", "dropped"] = ""
    note: str = ""
    """A word or two for what the mark means: "success", "snag", "rerolled"."""


class Dice(ABC):
    @abstractmethod
    def roll(self, sides: int, *, from_zero: bool = False) -> int:
        """From 1 to `sides`, or from 0 to one less."""

    def rolls(self, count: int, sides: int) -> list[int]:
        if count > MOST_DICE:
            raise Refusal(f"One roll can have {MOST_DICE} dice at most, not {count}")
        return [self.roll(sides) for _ in range(count)]

    @abstractmethod
    def finish(self) -> None:
        """Called when the roll is over."""


class RandomDice(Dice):
    def __init__(self, source: Random | None = None) -> None:
        self._source = source or SystemRandom()

    def roll(self, sides: int, *, from_zero: bool = False) -> int:
        return self._source.randint(1, sides) - from_zero

    def finish(self) -> None:
        """Random dice never run out, and none is left over."""


class TypedDice(Dice):
    """Real dice, in the order rolled. A d10's "0" and "10" are one face."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._faces, self._used = tuple(faces), 0

    def roll(self, sides: int, *, from_zero: bool = False) -> int:
        if self._used == len(self._faces):
            raise Refusal(f"Too few dice: the roll needs another d{sides} after the {self._used} given")
        face = self._faces[self._used]
        self._used += 1
        if sides == 10 and face in (0, 10):
            return 0 if from_zero else 10
        if not 1 <= face + from_zero <= sides:
            raise Refusal(f"Die {self._used} is a d{sides}, which cannot show {face}")
        return face

    def finish(self) -> None:
        if self._used < len(self._faces):
            raise Refusal(f"Too many dice: the roll needs {self._used}, but {len(self._faces)} were given")
