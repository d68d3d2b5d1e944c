"""A creation step, arranged for its template."""

from dataclasses import dataclass, field

from rules.engine.keys import KeyMap, fold, name_in, stem
from rules.engine.options import Option
from rules.engine.steps import Allocate, Slot, Slots, Step
from rules.engine.system import Sheet
from rules.engine.values import Value


@dataclass(frozen=True)
class Row:
    option: Option
    amount: int
    outcome: Value | None
    faults: list[str]


@dataclass
class Group:
    rows: list[Row] = field(default_factory=list)
    nameable: list[Option] = field(default_factory=list)
    """Options that become rows once the player names one."""


@dataclass(frozen=True)
class SlotRow:
    slot: Slot
    chosen: str
    """The key of the slot's option, without any name."""
    name: str
    faults: list[str]

    @property
    def nameable(self) -> list[Option]:
        return [option for option in self.slot.options if option.naming]


def groups(step: Step, sheet: Sheet) -> dict[str, Group]:
    options = KeyMap((option.key, option) for option in step.offered)
    for key in step.amounts:
        options.setdefault(key, step.find(key) or Option(key, key, "Not in these rules"))
    patterns = step.outcome if isinstance(step, Allocate) else ()
    grouped: dict[str, Group] = {}
    for key, option in options.items():
        group = grouped.setdefault(option.group, Group())
        if option.naming:
            group.nameable.append(option)
        else:
            outcome = next(filter(None, (sheet.values.get(pattern.format(key)) for pattern in patterns)), None)
            group.rows.append(Row(option, step.amounts.get(key, 0), outcome, _faults(step, key)))
    return grouped


def slot_rows(step: Slots) -> list[SlotRow]:
    rows = []
    for slot, pick in zip(step.slots, step.filling, strict=True):
        key = pick.key if pick else ""
        is_named = any(option.naming and option.key == stem(key) for option in slot.options)
        rows.append(SlotRow(slot, stem(key) if is_named else key, name_in(key) if is_named else "", _faults(step, key)))
    return rows


def _faults(step: Step, key: str) -> list[str]:
    return [problem.message for problem in step.problems if key and fold(problem.key) == fold(key)]
