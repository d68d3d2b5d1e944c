"""What an attack that hits leaves to be settled: the dodge, and the damage."""

from collections.abc import Iterable

from rules.engine.play import Memo

from ..attacks import Attack
from ..equipment import MELEE

FIREARMS = "firearms"


def memo(attack: Attack) -> Memo:
    """It holds the damage itself, since the weapon may be dropped before that is rolled."""
    return {"dice": attack.dice, "halved": attack.halved, "bonus": attack.damage.amount, "threat": threat(attack)}


def threat(attack: Attack) -> str:
    if attack.weapon and attack.weapon.kind == MELEE:
        return "melee weapon"
    return "firearm" if attack.weapon and attack.line and attack.line.skill.key == FIREARMS else "other"


def threat_in(roll: Memo) -> str:
    """A shot may have been rolled as the bare skill, with no weapon named."""
    if "hit" in roll:
        return str(roll["hit"]["threat"])
    return "firearm" if roll["check"].partition(":")[0] == FIREARMS else "other"


def is_hard_to_dodge(threat: str, defenders_attacks: Iterable[Attack]) -> bool:
    """Whether the dodge is at a disadvantage."""
    is_armed = any(attack.weapon and not attack.is_stowed for attack in defenders_attacks)
    return threat == "firearm" or (threat == "melee weapon" and not is_armed)
