"""Every number on a CODA sheet."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.engine.advancement import History
from rules.engine.build import Build
from rules.engine.keys import KeyMap, slug
from rules.engine.system import Sheet
from rules.engine.values import Value, total

from .arms import Attack, attacks, best_worn
from .attributes import Attribute, Reaction, attributes, qualities, reactions
from .book import CodaRules
from .equipment import ARMOUR
from .skills import SkillLine, SpecialtyLine, skill_lines, untrained_families

HEADINGS = {
    "defence": "Defence",
    "health": "Health",
    "stamina": "Stam.",
    "swiftness": "Swift.",
    "willpower": "Will.",
    "wisdom": "Wis.",
}


@dataclass(frozen=True)
class CodaSheet(Sheet):
    attributes: Mapping[str, Attribute]
    reactions: Mapping[str, Reaction]
    lines: KeyMap[SkillLine]
    skills: list[SkillLine]
    """The character's own skills, best first, apart from languages and lore."""
    lore: list[SkillLine]
    untrained: list[SkillLine]
    """The rest of those that can be rolled."""
    attacks: list[Attack]

    @property
    def skill_list(self) -> Iterator[SkillLine | SpecialtyLine]:
        """Skills, then lore, each followed by its specialties."""
        for line in (*self.skills, *self.lore):
            yield line
            yield from line.specialties


def sheet(rules: CodaRules, build: Build, history: History) -> CodaSheet:
    scores = attributes(build)
    levels, lines = reactions(build, scores), skill_lines(rules, build, scores)
    weapons = attacks(rules, build, scores, lines)
    values = KeyMap(
        [
            *((key, each.score) for key, each in scores.items()),
            *((f"{key}.modifier", each.modifier) for key, each in scores.items()),
            *((key, each.level) for key, each in levels.items()),
            *qualities(build, scores).items(),
            ("armour", total("Armour", *best_worn(build, ARMOUR, "armour"))),
            *_skill_values(lines.values()),
            *_weapon_values(weapons),
        ]
    )
    own = sorted((line for line in lines.values() if line.is_own), key=_best_first)
    skills, lore = ([line for line in own if line.skill.lore == is_lore] for is_lore in (False, True))
    untrained = (line for line in lines.values() if line.total and not line.is_own)
    return CodaSheet(
        values=values,
        headline={heading: values[key] for key, heading in HEADINGS.items()},
        highlights=[line.total for line in (*skills, *lore) if line.total and line.ranks.amount > 0],
        attributes=scores,
        reactions=levels,
        lines=lines,
        skills=skills,
        lore=lore,
        untrained=sorted((*untrained, *untrained_families(rules, scores)), key=lambda line: line.label),
        attacks=weapons,
    )


def _best_first(line: SkillLine) -> tuple[bool, int, str]:
    return line.total is None, -(line.total or line.ranks).amount, line.label.casefold()


def _skill_values(lines: Iterable[SkillLine]) -> Iterator[tuple[str, Value]]:
    for line in lines:
        yield f"{line.key}.ranks", line.ranks
        if line.total:
            yield f"{line.key}.total", line.total
        for specialty in line.specialties:
            yield specialty.key, specialty.bonus
            if specialty.total:
                yield f"{specialty.key}.total", specialty.total


def _weapon_values(weapons: Iterable[Attack]) -> Iterator[tuple[str, Value]]:
    """Of two weapons with one key, the first on the sheet gives the values."""
    first: dict[str, Attack] = {}
    for each in weapons:
        first.setdefault(each.weapon.key or slug(each.weapon.name), each)
    for key, each in first.items():
        numbers = {"attack": each.attack, "damage": each.damage, "parry": each.parry}
        yield from ((f"{key}.{name}", value) for name, value in numbers.items() if value)
