"""Making a character: rolled abilities, fields of study, and the first skills."""

from dataclasses import dataclass

from rules.engine.build import Build
from rules.engine.options import Option
from rules.engine.steps import Assign, Budget, Choose, Quota, Step

from .abilities import abilities, ability_set, rolling
from .book import Book, D00Rules
from .skills import FIELD_BONUSES, OUTSIDE_FOCUS, PER_LEVEL, SkillLine, Study, skill_lines, studies


@dataclass(frozen=True, kw_only=True)
class FollowingChoice(Choose):
    """A choice whose options come from an earlier step, so that changing that step can strand a pick."""

    def strays(self) -> tuple[str, ...]:
        return tuple(pick.key for pick in self.picks if self.find(pick.key) is None)


class SpecialtyQuota(Quota):
    def of(self, number: int) -> str:
        plural = {"focus": "focuses"}.get(self.noun, f"{self.noun}s")
        return f"{number} {self.group} {self.noun if number == 1 else plural}"


def steps(rules: D00Rules, build: Build) -> tuple[Step, ...]:
    book, secondary = rules.book, rules.book.secondary_fields
    fields = studies(rules, build, abilities(rules, build))
    primary = [study.field.key for study in fields if study.rank == "primary"]
    taken = [line.skill for line in skill_lines(fields).values() if line.level.amount]
    specialised = [skill for skill in taken if skill.specialties]
    budget = Budget("skill", rules.options.number("starting-skills"), len(taken))
    return (
        Assign(
            key="abilities",
            title="Abilities",
            intro="Each roll of d00 gives a score from 35 to 75, which is your percentage chance on a check. "
            "Roll once for each ability, then swap the scores around until they suit you.",
            picks=build.picked("abilities"),
            options=ability_set(rules),
            source=rolling(len(ability_set(rules))),
            rolled=build.rolls.get("abilities"),
        ),
        Choose(
            key="primary",
            title="Primary field",
            intro=f"Choose the field of study at the heart of your character. Every skill in it gets "
            f"+{FIELD_BONUSES['primary']}, even those in which you have no level.",
            picks=build.picked("primary"),
            options=tuple(_field_option(book, key) for key in book.fields),
            quotas=(Quota("primary field", 1, 1),),
        ),
        FollowingChoice(
            key="secondary",
            title="Secondary fields",
            intro=f"Choose {secondary} more. Every skill in a secondary field gets +{FIELD_BONUSES['secondary']}.",
            picks=build.picked("secondary"),
            options=tuple(_field_option(book, key) for key in book.fields if secondary and key not in primary),
            quotas=(Quota("secondary field", secondary, secondary),),
        ),
        Choose(
            key="skills",
            title="Skills",
            intro=f"Choose {budget.allowed} from any field, to start at level 1. Each shows the score that it "
            f"would then have: half its ability, {PER_LEVEL} for the level, and your field's bonus.",
            picks=build.picked("skills"),
            options=tuple(_skill_option(study, line) for study in fields for line in study.lines),
            quotas=(),
            budget=budget,
            faults=tuple(budget.problems("skills")),
        ),
        FollowingChoice(
            key="specialties",
            title="Specialties",
            intro="Choose one for each skill below. A focus is where your full score applies; anywhere else it is "
            f"{-OUTSIDE_FOCUS} lower. A discipline is a special move. Later levels can bring more.",
            picks=build.picked("specialties"),
            options=tuple(skill.option_for(each) for skill in specialised for each in skill.specialties),
            quotas=tuple(SpecialtyQuota(skill.kind, 1, 1, skill.name) for skill in specialised),
        ),
    )


def _field_option(book: Book, key: str) -> Option:
    return Option(key, book.fields[key].name, hint=", ".join(skill.name for skill in book.skills_in(key)))


def _skill_option(study: Study, line: SkillLine) -> Option:
    skill = line.skill
    group = f"{study.field.name} ({study.rank}, +{study.bonus})" if study.rank else study.field.name
    at_level_one = line.score.amount + (0 if line.level.amount else PER_LEVEL)
    kind = "" if skill.kind == "standard" else f" A {skill.kind} skill."
    return Option(skill.key, skill.name, group, skill.hint + kind, f"{line.ability} · {at_level_one}%")
