"""A character's fields of study, and their level and score in every skill."""

from dataclasses import dataclass

from rules.engine.build import BOUGHT, Build
from rules.engine.tables import Row
from rules.engine.values import Value, best, brief, divided, given, times, total, unless_zero

from .abilities import Abilities
from .book import HIGHEST_LEVEL, LEADING_EXPERT, LEVELS, D00Rules, Skill, Specialty

FIELD_BONUSES = {"primary": 20, "secondary": 10}
PER_LEVEL = 10
OUTSIDE_FOCUS = -20


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    ability: str
    """The abbreviation of the one that counts."""
    level: Value
    score: Value
    held: tuple[Specialty, ...]
    is_leading_expert: bool
    is_usable: bool

    @property
    def title(self) -> str:
        return LEADING_EXPERT.name if self.is_leading_expert else LEVELS[min(self.level.amount, HIGHEST_LEVEL)]

    @property
    def held_names(self) -> str:
        return ", ".join(each.name for each in self.held)

    @property
    def not_held(self) -> tuple[Specialty, ...]:
        return tuple(each for each in self.skill.specialties if each not in self.held)

    @property
    def outside_focus(self) -> Value | None:
        # Ruling: level 0 holds no focus. Were it spared the penalty, buying level 1 would lower a score.
        if self.skill.kind != "focus":
            return None
        return total(f"{self.skill.name}, outside a focus", self.score, given("Focus not held", OUTSIDE_FOCUS))

    @property
    def pool(self) -> Value | None:
        if self.skill.kind != "power" or not self.level.amount:
            return None
        return times(f"{self.skill.name} points", self.skill.points, brief(self.level))


@dataclass(frozen=True)
class Study:
    """One field of study, as a character stands in it."""

    field: Row
    rank: str
    """Primary, secondary or neither: a key of `FIELD_BONUSES`, or empty."""
    lines: tuple[SkillLine, ...]

    @property
    def bonus(self) -> int:
        return FIELD_BONUSES.get(self.rank, 0)


def studies(rules: D00Rules, build: Build, abilities: Abilities) -> list[Study]:
    """Every field of the setting, the character's own first."""
    found = []
    for key, field in rules.book.fields.items():
        rank = next((rank for rank in FIELD_BONUSES if build.amounts(rank).get(key, 0) > 0), "")
        bonus = given(f"{field.name}, a {rank} field", FIELD_BONUSES.get(rank, 0))
        lines = (_line(rules, build, abilities, skill, bonus) for skill in rules.book.skills_in(key))
        found.append(Study(field, rank, tuple(lines)))
    return sorted(found, key=lambda study: -study.bonus)


def skill_lines(fields: list[Study]) -> dict[str, SkillLine]:
    return {line.skill.key: line for study in fields for line in study.lines}


def _line(rules: D00Rules, build: Build, abilities: Abilities, skill: Skill, field_bonus: Value) -> SkillLine:
    bought, chosen = build.amounts(BOUGHT), build.amounts("specialties")
    starting = given("Starting skill", int(build.amounts("skills").get(skill.key, 0) > 0))
    level = total(f"{skill.name} level", *unless_zero(starting, given("Bought with DP", bought.get(skill.key, 0))))
    choices = {abilities.key_for(key): brief(abilities.of(key)) for key in skill.abilities}
    used = max(choices, key=lambda key: choices[key].amount)
    ability = best("Better ability", *choices.values()) if len(choices) > 1 else choices[used]
    training = given(f"Level {level.amount}, at {PER_LEVEL} a level", PER_LEVEL * level.amount)
    keys = ((each, skill.key_of(each)) for each in skill.specialties if level.amount)
    return SkillLine(
        skill=skill,
        ability=used.upper(),
        level=level,
        score=total(skill.name, divided("Ability", ability, 2, up=True), *unless_zero(training, field_bonus)),
        held=tuple(each for each, key in keys if key in bought or chosen.get(key, 0) > 0),
        is_leading_expert=skill.key_of(LEADING_EXPERT) in bought,
        is_usable=level.amount > 0 or rules.options["unskilled"] == "allowed",
    )
