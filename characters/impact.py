"""What a change of rules would do to a character."""

from dataclasses import dataclass, replace
from typing import Any

from rules.engine.evaluation import Evaluation
from rules.engine.system import Rules

from .models import Character


@dataclass(frozen=True)
class Impact:
    """What other rules would do to one character."""

    character: Character
    numbers: list[tuple[str, int | None, int | None]]
    """Each value's label, and its amount before and after. None where the sheet would not have it."""
    new_errors: list[str]
    """Only a draft is checked again. A finished character stays legal."""


def impact_on(character: Character, now: Evaluation, rules: Rules[Any]) -> Impact:
    then = replace(now, rules=rules)
    before, after = ({key: value.amount for key, value in each.sheet.values.items()} for each in (now, then))
    labelled = {**now.sheet.values, **then.sheet.values}
    numbers = [(value.label, before.get(key), after.get(key)) for key, value in labelled.items()]
    errors = [each.message for each in then.errors if each not in now.errors] if character.is_draft else []
    return Impact(character, [(label, old, new) for label, old, new in numbers if old != new], errors)
