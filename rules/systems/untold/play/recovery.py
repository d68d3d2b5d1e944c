"""What every kind of rest and healing has in common."""

from collections.abc import Mapping
from dataclasses import replace

from rules.engine.inputs import YesNo
from rules.engine.play import Move, Outcome

from .condition import UntoldStatus, hurt, in_words, left, lost

STRAIN = ("endurance", "tenacity")
CARE = YesNo("care", "Treatment doubles the rate", hint="Two dice in place of one, if the GM says so.")


def regained(status: UntoldStatus, points: Mapping[str, int]) -> Outcome:
    changes: dict[str, int] = {}
    for key, amount in points.items():
        changes |= hurt(status, key, -min(amount, lost(status, key)))
    return Outcome(f"Regained {in_words(status, changes)}", changes=changes)


def resting_hours(status: UntoldStatus, usual: int) -> int:
    return usual // 2 if status.sheet.qualities.acting_on("fast-recovery") else usual


def healing_hours(status: UntoldStatus, usual: int) -> int:
    held = status.sheet.qualities
    return usual * (2 if held.acting_on("slow-healing") else 1) // (2 if held.acting_on("fast-healing") else 1)


def if_fresh(status: UntoldStatus) -> str:
    return "" if any(lost(status, key) for key in STRAIN) else "No Endurance or Tenacity is spent"


def unless_dead(status: UntoldStatus, move: Move) -> Move:
    return move if left(status, "vitality") else replace(move, blocked="The dead do not recover")
