"""Tracks hold what play wears down. Only the damage is stored, so a raised maximum needs no repair."""

from dataclasses import dataclass

from .values import Value

MOST_DAMAGE = 9_999


@dataclass(frozen=True)
class Track:
    key: str
    abbreviation: str
    maximum: Value
    damage: int
    floor: int | None
    """The lowest that the track can go, if there is a lowest."""
    state: str = ""
    """What the damage means for the character, in words."""

    @property
    def current(self) -> int:
        return self.maximum.amount - self.damage

    def within_limits(self, damage: int) -> int:
        deepest = MOST_DAMAGE if self.floor is None else self.maximum.amount - self.floor
        return max(0, min(damage, deepest))
