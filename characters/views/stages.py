"""The builder's route: the game's own steps, then those that every game has."""

from dataclasses import dataclass

from django.urls import reverse

from characters.models import Character
from rules.engine.evaluation import Evaluation
from rules.engine.steps import Step


@dataclass(frozen=True)
class Stage:
    key: str
    title: str
    url: str
    state: str = ""
    """"done", "fault", or empty while there is something left to do."""


def stages(character: Character, evaluation: Evaluation) -> list[Stage]:
    def url(route: str, *args: str) -> str:
        return reverse(f"characters:{route}", args=[character.pk, *args])

    steps = (step for step in evaluation.steps.values() if step.offered or step.picks)
    build = evaluation.build
    return [
        *(Stage(step.key, step.title, url("step", step.key), _state(step)) for step in steps),
        Stage("gear", "Gear", url("gear"), "done" if build.items else ""),
        Stage("story", "Story", url("story"), "done" if any(build.text.values()) else ""),
        Stage("finish", "Finish", url("finish")),
    ]


def _state(step: Step) -> str:
    if any(problem.is_error for problem in step.problems):
        return "fault"
    has_begun = step.picks or (step.budget and not step.budget.left)
    return "done" if has_begun and not step.problems else ""
