"""A draft saves whatever is picked, legal or not. Finishing is the gate."""

from django.contrib.auth.models import AbstractUser
from django.db import transaction
from django.utils import timezone

from characters.loading import evaluate
from characters.models import Character, Pick
from rules.engine.evaluation import Evaluation
from rules.engine.keys import KeyMap, tidy
from rules.engine.problems import Refusal
from rules.engine.steps import Changes, Slots
from rules.engine.system import AnySystem
from rules.models import Ruleset
from rules.operations import create_ruleset

from .boundary import writing

LARGEST_PICK = 999
MOST_PICKS_IN_A_STEP = 200


@transaction.atomic
def create_character(owner: AbstractUser, name: str, rules: AnySystem | Ruleset) -> Character:
    """A draft under a table's rule set, or under a new one of its own."""
    ruleset = rules if isinstance(rules, Ruleset) else create_ruleset(rules)
    return Character.objects.create(owner_id=owner.pk, name=name, ruleset=ruleset)


def set_pick(character: Character, step: str, key: str, amount: int) -> None:
    with writing(character):
        _save(character, step, _draft(character).step(step).put(tidy(key), amount))


def nudge_pick(character: Character, step: str, key: str, by: int) -> None:
    """A stepper sends a difference, so that quick taps all count."""
    with writing(character):
        current, key = _draft(character).step(step), tidy(key)
        _save(character, step, current.put(key, max(0, current.amounts.get(key, 0) + by)))


def fill_slot(character: Character, step: str, slot: int, key: str) -> None:
    with writing(character):
        current = _draft(character).step(step)
        if not isinstance(current, Slots):
            raise Refusal(f"{current.title} has no slots to fill")
        _save(character, step, current.fill(slot, tidy(key)))


def finish(character: Character) -> None:
    with writing(character):
        if errors := _draft(character).errors:
            raise Refusal(f"{character} cannot be finished yet. " + ". ".join(each.message for each in errors))
        character.finished_at = timezone.now()
        character.created_under = character.ruleset.options


def _draft(character: Character) -> Evaluation:
    if not character.is_draft:
        raise Refusal(f"{character} is finished. From now on, changes are bought on the Advance page")
    return evaluate(character)


def _save(character: Character, step: str, changes: Changes) -> None:
    _write(character, step, changes)
    for other in evaluate(character).steps.values():
        if other.key != step and (strays := other.strays()):
            _write(character, other.key, dict.fromkeys(strays, 0))


def _write(character: Character, step: str, changes: Changes) -> None:
    rows = KeyMap((row.key, row) for row in character.picks.filter(step=step, entry=None))
    for key, amount in KeyMap(changes.items()).items():
        if not 0 <= amount <= LARGEST_PICK:
            raise Refusal(f"An amount must be from 0 to {LARGEST_PICK}")
        if key not in rows and amount and len(rows) >= MOST_PICKS_IN_A_STEP:
            raise Refusal(f"One step can hold {MOST_PICKS_IN_A_STEP} picks at most")
        row = rows.get(key) or Pick(character=character, step=step, key=key)
        if amount:
            row.amount = amount
            row.save()
        elif row.pk:
            row.delete()
