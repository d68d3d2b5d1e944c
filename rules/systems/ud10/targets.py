"""The values that an item's effect or a GM's adjustment can change."""

from dataclasses import replace

from rules.engine.build import Build
from rules.engine.keys import name_in
from rules.engine.options import Option

from .book import ATTRIBUTES, STATUS_SCORES, Ud10Rules
from .ratings import ratings

SCORES = (
    *(replace(each, group="Attributes") for each in ATTRIBUTES),
    *(replace(each, group="Status") for each in STATUS_SCORES),
)
COMBAT = (
    Option("defense", "Defense", "Combat"),
    Option("armour", "Armour", "Combat"),
    Option("armour.buffer", "Buffer", "Combat"),
    Option("initiative.roll", "Initiative", "Combat"),
    Option("move", "Move", "Combat"),
)


def targets(rules: Ud10Rules, build: Build) -> list[Option]:
    book, held = rules.book, ratings(rules.book, build).skills
    skills = [
        Option(
            f"{key}.{'points' if skill.pool else 'total'}",
            # Whoever types "Initiative" means the roll that orders a fight.
            f"{skill.name} check" if key == "initiative" else skill.label(key),
            skill.group,
            listed=key in held or key not in rules.retired,
        )
        for key in (*book.skills, *filter(name_in, held))
        if (skill := book.skill(key))
    ]
    return [*SCORES, *COMBAT, *skills]
