"""All that a character can roll at or under."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.problems import Refusal
from rules.engine.values import Value, given

from ..attacks import Attack
from ..book import Specialty
from ..derived import DODGE, DODGE_SCORE
from ..sheet import D00Sheet
from ..skills import OUTSIDE_FOCUS, SkillLine, skill_lines


@dataclass(frozen=True)
class Task:
    key: str
    label: str
    group: str
    score: Value
    is_own: bool = True
    line: SkillLine | None = None
    attack: Attack | None = None
    focus: Specialty | None = None
    """Set if the check was asked for by its focus."""
    is_resistance: bool = False
    on_success: str = ""
    on_failure: str = ""

    @property
    def focuses(self) -> dict[str, str]:
        """What there is to choose between, where the choice matters."""
        if self.attack or self.focus or not (self.line and self.line.outside_focus and self.line.held):
            return {}
        others = {each.key: f"{each.name} (−{-OUTSIDE_FOCUS})" for each in self.line.not_held}
        return {each.key: each.name for each in self.line.held} | others if others else {}

    def focus_penalty(self, chosen: str = "") -> Value:
        """An attack's score has its own already."""
        if self.attack or not (self.line and self.line.outside_focus):
            return given("Focus", 0)
        held, focus = [each.key for each in self.line.held], self.focus.key if self.focus else chosen
        return given("Focus not held", 0 if (focus in held if focus else held) else OUTSIDE_FOCUS)

    @property
    def usual_score(self) -> int:
        return self.score.amount + self.focus_penalty().amount


def tasks(sheet: D00Sheet) -> list[Task]:
    lines = skill_lines(sheet.studies)
    untrained = ((study, line) for study in sheet.studies for line in study.lines if not line.level.amount)
    return [
        *(_skill(line, "Trained skills") for line in sheet.trained),
        *(_ability(key, score) for key, score in sheet.abilities.scores.items()),
        *(_attack(attack, attack.score) for attack in sheet.attacks if attack.score),
        # A table's own Dodge skill, say, takes the place of the ability check.
        *(task for task in _uses_of_abilities(sheet) if task.key not in lines or not lines[task.key].is_usable),
        *(_skill(line, f"{study.field.name} skills") for study, line in untrained if line.is_usable),
    ]


def plain_task(sheet: D00Sheet, key: str) -> Task | None:
    """The one of `tasks` that an ability's or a skill's own key means, without making the rest."""
    if score := sheet.abilities.scores.get(key):
        return _ability(key, score)
    for study in sheet.studies:
        for line in study.lines:
            if line.skill.key == key and line.is_usable:
                return _skill(line, "Trained skills" if line.level.amount else f"{study.field.name} skills")
    return None


def with_specialty(line: SkillLine, specialty: Specialty) -> Task:
    skill = line.skill
    task = replace(_skill(line, ""), key=skill.key_of(specialty), label=f"{skill.name} ({specialty.name})")
    if skill.kind == "focus":
        return replace(task, focus=specialty)
    if specialty not in line.held:
        raise Refusal(f"{specialty.name} is a discipline, and only those who hold it can use it")
    return task


def _ability(key: str, score: Value) -> Task:
    return Task(key, score.label, "Abilities", score)


def _skill(line: SkillLine, group: str) -> Task:
    key = line.skill.key
    return Task(key, line.skill.name, group, line.score, bool(line.level.amount), line, is_resistance=key == DODGE)


def _attack(attack: Attack, score: Value) -> Task:
    task = Task(f"{attack.key}.attack", f"{attack.name} attack", "Combat", score, line=attack.line, attack=attack)
    return replace(task, on_success="a hit", on_failure="a miss")


def _uses_of_abilities(sheet: D00Sheet) -> Iterator[Task]:
    normal, fast, hourly = (sheet.values[f"movement.{rate}"].amount for rate in ("normal", "fast", "hourly"))
    agl, end = sheet.abilities.of("agl"), sheet.abilities.of("end")
    yield Task(DODGE, "Dodge", "Combat", sheet.values[DODGE_SCORE], is_resistance=True)
    yield Task("sprint", "Sprint", "Movement", agl, on_success=f"up to {fast} m", on_failure=f"up to {2 * normal} m")
    yield Task(
        "forced-march", "Forced march", "Movement", end, on_success=f"{2 * hourly} km/h", on_failure=f"{hourly} km/h"
    )
