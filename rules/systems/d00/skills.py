"""A character's fields of study, and their level and score in every skill."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.build import BOUGHT, Build
from rules.engine.effects import Effect
from rules.engine.tables import Row
from rules.engine.values import Value, at_least, best, brief, divided, given, times, total, unless_zero

from .abilities import Abilities, bought_as
from .book import HIGHEST_LEVEL, LEADING_EXPERT, LEVELS, Book, D00Rules, Skill, Specialty, on_offer

FIELD_BONUSES = {"primary": 20, "secondary": 10}
RATED_FIELDS = {1: "secondary", 2: "primary"}
"""How a stat block rates a field."""
PER_LEVEL = 10
OUTSIDE_FOCUS = -20


@dataclass(frozen=True)
class SkillLine:
    skill: Skill
    ability: str
    """The abbreviation of the one that counts."""
    level: Value
    score: Value
    pool: Value | None
    held: tuple[Specialty, ...]
    not_held: tuple[Specialty, ...]
    """Those that are on offer."""
    is_leading_expert: bool
    is_usable: bool
    is_retired: bool

    @property
    def title(self) -> str:
        return LEADING_EXPERT.name if self.is_leading_expert else LEVELS[min(self.level.amount, HIGHEST_LEVEL)]

    @property
    def held_names(self) -> str:
        return ", ".join(each.name for each in self.held)

    @property
    def outside_focus(self) -> Value | None:
        # Ruling: level 0 holds no focus. Were it spared the penalty, buying level 1 would lower a score.
        if self.skill.kind != "focus" or not (self.held or self.not_held):
            return None
        return total(f"{self.skill.name}, outside a focus", self.score, given("Focus not held", OUTSIDE_FOCUS))


@dataclass(frozen=True)
class Study:
    """One field of study, as a character stands in it."""

    field: Row
    rank: str
    """Primary, secondary or neither: a key of `FIELD_BONUSES`, or empty."""
    lines: tuple[SkillLine, ...]
    is_retired: bool

    @property
    def bonus(self) -> int:
        return FIELD_BONUSES.get(self.rank, 0)


def all_studies(rules: D00Rules, build: Build, abilities: Abilities) -> list[Study]:
    """Every field and skill, retired or not, the character's own fields first."""
    found, offered = [], on_offer(rules)
    for key, field in rules.book.fields.items():
        rank = _rank(build, key)
        bonus = given(f"{field.name}, a {rank} field", FIELD_BONUSES.get(rank, 0))
        lines = (_line(rules, offered, build, abilities, skill, bonus) for skill in rules.book.skills_in(key))
        found.append(Study(field, rank, tuple(lines), key not in offered.fields))
    return sorted(found, key=lambda study: -study.bonus)


def studies(rules: D00Rules, build: Build, abilities: Abilities) -> list[Study]:
    """What is on offer, and whatever else the character holds."""
    kept = (
        replace(study, lines=tuple(line for line in study.lines if line.level.amount or not line.is_retired))
        for study in all_studies(rules, build, abilities)
    )
    return [study for study in kept if study.rank or study.lines or not study.is_retired]


def skill_lines(fields: list[Study]) -> dict[str, SkillLine]:
    return {line.skill.key: line for study in fields for line in study.lines}


def discipline_effects(book: Book, build: Build) -> Iterator[Effect]:
    for skill in book.skills.values():
        if any(each.effects for each in skill.specialties) and _level(build, skill).amount:
            yield from (Effect(each.name, *effect) for each in _held(build, skill) for effect in each.effects)


def _rank(build: Build, field: str) -> str:
    rated = RATED_FIELDS.get(min(build.amounts(BOUGHT).get(field, 0), max(RATED_FIELDS)), "")
    return next((rank for rank in FIELD_BONUSES if build.amounts(rank).get(field, 0) > 0), rated)


def _level(build: Build, skill: Skill) -> Value:
    starting = given("Starting skill", int(build.amounts("skills").get(skill.key, 0) > 0))
    bought = given(bought_as(build), build.amounts(BOUGHT).get(skill.key, 0))
    return total(f"{skill.name} level", *unless_zero(starting, bought))


def _held(build: Build, skill: Skill) -> tuple[Specialty, ...]:
    picked = {pick.key for pick in build.picks if pick.step in (BOUGHT, "specialties") and pick.amount > 0}
    return tuple(each for each in skill.specialties if skill.key_of(each) in picked)


def _line(rules: D00Rules, offered: Book, build: Build, abilities: Abilities, skill: Skill, bonus: Value) -> SkillLine:
    level = _level(build, skill)
    choices = {abilities.key_for(key): brief(abilities.of(key)) for key in skill.abilities}
    used = max(choices, key=lambda key: choices[key].amount)
    ability = best("Better ability", *choices.values()) if len(choices) > 1 else choices[used]
    training = given(f"Level {level.amount}, at {PER_LEVEL} a level", PER_LEVEL * level.amount)
    score = total(skill.name, divided("Ability", ability, 2, up=True), *unless_zero(training, bonus))
    held = _held(build, skill) if level.amount else ()
    return SkillLine(
        skill=skill,
        ability=used.upper(),
        level=level,
        score=build.effects.on(f"{skill.key}.score", score),
        pool=_pool(build, skill, level),
        held=held,
        not_held=tuple(
            each for each in skill.specialties if each not in held and skill.key_of(each) not in rules.retired
        ),
        is_leading_expert=skill.key_of(LEADING_EXPERT) in build.amounts(BOUGHT),
        is_usable=level.amount > 0 or (rules.options["unskilled"] == "allowed" and skill.kind != "power"),
        is_retired=skill.key not in offered.skills,
    )


def _pool(build: Build, skill: Skill, level: Value) -> Value | None:
    if skill.kind != "power" or not level.amount:
        return None
    points = times(f"{skill.name} points", skill.points, brief(level))
    return at_least(0, build.effects.on(f"{skill.key}.points", points))
