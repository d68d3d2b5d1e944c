"""Where the GM bends the rules. The reason stays in the ledger."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib.auth.models import AbstractUser

from characters.loading import evaluate
from characters.models import Adjustment, Character, LedgerEntry
from characters.rows import standing_adjustments
from rules.engine.custom_items import effects_question
from rules.engine.inputs import pairs
from rules.engine.problems import Refusal

from .boundary import writing
from .room import ledger_must_fit

MOST_ADJUSTMENTS = 200


@dataclass(frozen=True)
class Waiver:
    reason: str
    actor: AbstractUser

    def record(self, character: Character, rule: str) -> None:
        character.ledger.create(
            kind=LedgerEntry.Kind.WAIVER, amount=0, description=self.reason, detail=rule, actor_id=self.actor.pk
        )


def adjust(character: Character, changes: str, *, reason: str, actor: AbstractUser, token: UUID) -> None:
    """`changes` are such as "defense +1; dex -1". Each becomes an entry of its own, and can be lifted on its own."""
    with writing(character):
        if character.ledger.filter(token=token).exists():
            return
        now = evaluate(character)
        question = effects_question(now.system, now.rules, now.build)
        lines = pairs(question.read(changes))
        if not lines or not all(amount for _, amount in lines):
            raise Refusal("An adjustment needs a number other than 0")
        if len(now.build.adjustments) + len(lines) > MOST_ADJUSTMENTS:
            raise Refusal(f"A character can have {MOST_ADJUSTMENTS} adjustments at most")
        for place, (target, amount) in enumerate(lines):
            entry = character.ledger.create(
                kind=LedgerEntry.Kind.ADJUSTMENT,
                amount=0,
                key=target,
                description=reason,
                detail=question.show(f"{target} {amount}"),
                token=None if place else token,
                made_under=character.ruleset,
                actor_id=actor.pk,
            )
            Adjustment.objects.create(entry=entry, amount=amount)
        ledger_must_fit(character)


def lift_adjustment(character: Character, entry_id: int, *, actor: AbstractUser) -> None:
    with writing(character):
        standing = {each.pk: each.entry for each in standing_adjustments([character]).select_related("entry")}
        if entry_id in standing:
            reverse(standing[entry_id], actor)


def reverse(entry: LedgerEntry, actor: AbstractUser) -> LedgerEntry:
    return LedgerEntry.objects.create(
        character_id=entry.character_id,
        kind=LedgerEntry.Kind.REVERSAL,
        amount=-entry.amount,
        key=entry.key,
        description=entry.description,
        detail=entry.detail,
        reverses=entry,
        actor_id=actor.pk,
    )
