"""What a table adds to a sheet: a GM's adjustments, and the bonuses of custom content."""

from collections.abc import Iterable
from dataclasses import dataclass

from .keys import fold
from .values import Value, given, renamed, total

LARGEST_EFFECT = 99


@dataclass(frozen=True, slots=True)
class Effect:
    source: str
    """What the sheet's sum calls it."""
    target: str
    """The key of one of the sheet's values. An effect on a value that the sheet lacks does nothing."""
    amount: int


class Effects:
    def __init__(self, effects: Iterable[Effect] = ()) -> None:
        self._by_target: dict[str, list[Value]] = {}
        self._all = tuple(effects)
        for effect in self._all:
            self._by_target.setdefault(fold(effect.target), []).append(given(effect.source, effect.amount))

    @property
    def targets(self) -> Iterable[str]:
        return self._by_target

    def plus(self, effects: Iterable[Effect]) -> "Effects":
        return Effects((*self._all, *effects))

    def terms(self, target: str) -> list[Value]:
        return self._by_target.get(fold(target), [])

    def on(self, target: str, value: Value) -> Value:
        """`value` with its effects. A game calls this where the value is made, so that what follows from it follows."""
        if not (terms := self.terms(target)):
            return value
        own = value.terms if value.terms and not value.operation else (renamed("By the rules", value),)
        return total(value.label, *own, *terms)
