"""The disciplines that a fight knows. They go by key, so a table can move one to another skill or change its dice."""

from ..attacks import Attack, strike, told_apart
from ..sheet import D00Sheet
from ..skills import SkillLine

THROW, DISARM, HOLD, SPINNING_KICK = "throw", "disarm", "hold", "spinning-kick"
ROLL_WITH_IT, INSTANT_STAND = "roll-with-it", "instant-stand"


def skill_with(sheet: D00Sheet, discipline: str) -> SkillLine | None:
    """The best of the skills that gave them the discipline."""
    held = (line for line in sheet.trained if any(each.key == discipline for each in line.held))
    return next((line for line in held if line.skill.kind == "discipline"), None)


def all_attacks(sheet: D00Sheet) -> list[Attack]:
    """The sheet lists only those that do damage."""
    harmless = [
        strike(each, line, sheet.values["melee-damage"])
        for line in sheet.trained
        for each in line.held
        if each.key in (DISARM, HOLD) and not each.dice and line.skill.kind == "discipline"
    ]
    return told_apart([*sheet.attacks, *harmless]) if harmless else sheet.attacks
