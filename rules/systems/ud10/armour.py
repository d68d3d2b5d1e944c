"""What worn armour gives, and what it costs."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.equipment import Item
from rules.engine.values import Value, best, given, mean, worst

from .equipment import ZONES


@dataclass(frozen=True)
class Protection:
    zones: dict[str, Value]
    armour: Value
    against_ranged: Value
    buffer: Value
    buffer_against_ranged: Value
    penalty: Value

    @property
    def is_worn(self) -> bool:
        return bool(self.penalty.terms)


def protection(worn: Sequence[Item]) -> Protection:
    zones = _by_zone(worn, "armour")
    stops_ranged = [item for item in worn if item.stats["stops-ranged"]]
    return Protection(
        zones=zones,
        armour=mean("Armour", *zones.values()),
        against_ranged=mean("Armour against ranged weapons", *_by_zone(stops_ranged, "armour").values()),
        buffer=mean("Buffer", *_by_zone(worn, "buffer").values()),
        buffer_against_ranged=mean("Buffer against ranged weapons", *_by_zone(stops_ranged, "buffer").values()),
        penalty=worst("Armour penalty", *(given(item.name, item.stats.number("penalty")) for item in worn)),
    )


def _by_zone(worn: Sequence[Item], stat: str) -> dict[str, Value]:
    # Ruling: layers do not add up. The best piece on a zone protects it.
    return {
        zone: best(label, *(given(item.name, item.stats.number(stat)) for item in worn if item.stats[zone]))
        for zone, label in ZONES.items()
    }
