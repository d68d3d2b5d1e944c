"""From rows to the engine, in a fixed number of queries however many characters or entries there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from rules.engine import build, equipment
from rules.engine.advancement import History
from rules.engine.effects import Effect
from rules.engine.evaluation import Evaluation
from rules.engine.inputs import Answers

from .models import Adjustment, Character, CreationRoll, Item, LedgerEntry, Passage, Pick, TrackChange


def evaluate(character: Character) -> Evaluation:
    return evaluate_all([character])[0]


def evaluate_all(characters: Sequence[Character]) -> list[Evaluation]:
    """The characters' rule sets should be loaded already."""
    theirs = Q(character__in=[character.pk for character in characters])
    picks = _by_character(
        Pick.objects.filter(theirs, entry__reversal=None)
        .values_list("character", "step", "key")
        .annotate(total=Sum("amount"), place=Min("slot"))
        .alias(first=Min("id"))
        .order_by("first")
    )
    text = _by_character(Passage.objects.filter(theirs).values_list("character", "key", "text"))
    damage = _by_character(TrackChange.objects.filter(theirs).values_list("character", "track").annotate(Sum("amount")))
    items = _by_character((item.character_id, item) for item in Item.objects.filter(theirs, removed_at=None))
    rolls = _by_character(CreationRoll.objects.filter(theirs).values_list("character", "step", "results", "typed"))
    adjustments = _by_character(
        standing_adjustments(characters).values_list("entry__character", "entry__description", "entry__key", "amount")
    )
    histories = _histories(theirs)
    return [
        Evaluation(
            character.system,
            character.ruleset.rules(),
            build.Build(
                picks=tuple(build.Pick(*row) for row in picks[character.pk]),
                items=tuple(_nested([item for (item,) in items[character.pk]])),
                text=dict(text[character.pk]),
                rolls={step: build.Rolled(tuple(results), typed) for step, results, typed in rolls[character.pk]},
                created_under=None if character.is_draft else character.system.rules(character.created_under).options,
                adjustments=tuple(Effect(*row) for row in adjustments[character.pk]),
            ),
            histories.get(character.pk, History()),
            dict(damage[character.pk]),
        )
        for character in characters
    ]


def standing_adjustments(characters: Sequence[Character]) -> QuerySet[Adjustment]:
    return Adjustment.objects.filter(entry__character__in=characters, entry__reversal=None).order_by("entry")


def purchases_since_session() -> QuerySet[LedgerEntry]:
    """Standing purchases made after their character's last game-session award."""
    sessions = LedgerEntry.objects.filter(character=OuterRef("character"), ends_session=True)
    return LedgerEntry.objects.alias(
        last_session=Coalesce(Subquery(sessions.order_by("-id").values("id")[:1]), 0)
    ).filter(kind=LedgerEntry.Kind.PURCHASE, reversal=None, id__gt=F("last_session"))


def spent_since_session(characters: Sequence[Character], tracks: Sequence[str]) -> list[tuple[UUID, str, int]]:
    """What each character has spent from these tracks since its last game-session award."""
    later_sessions = LedgerEntry.objects.filter(
        character=OuterRef("character"), ends_session=True, created_at__gt=OuterRef("created_at")
    )
    spends = TrackChange.objects.filter(
        ~Exists(later_sessions), character__in=characters, track__in=tracks, amount__gt=0, deed__undone_at=None
    )
    return list(spends.values_list("character", "track").annotate(Sum("amount")))


def _histories(theirs: Q) -> dict[UUID, History]:
    recent = _by_character(purchases_since_session().filter(theirs).values_list("character", "key"))
    sums = (
        LedgerEntry.objects.filter(theirs)
        .values_list("character")
        .annotate(balance=Sum("amount"), earned=Sum("amount", filter=Q(kind__in=LedgerEntry.EARNINGS), default=0))
    )
    return {pk: History(balance, earned, tuple(key for (key,) in recent[pk])) for pk, balance, earned in sums}


def _by_character(rows: Iterable[Sequence[Any]]) -> defaultdict[UUID, list[Any]]:
    grouped = defaultdict(list)
    for pk, *rest in rows:
        grouped[pk].append(rest)
    return grouped


def _nested(rows: Sequence[Item]) -> Iterator[equipment.Item]:
    """Attachments go inside their hosts. One whose host was removed lies loose."""
    present = {row.pk for row in rows}
    fitted = defaultdict(list)
    for row in rows:
        fitted[row.attached_to_id].append(row)
    for row in rows:
        if row.attached_to_id not in present:
            yield as_item(row, tuple(as_item(each) for each in fitted[row.pk] if each.quantity))


def as_item(row: Item, attachments: tuple[equipment.Item, ...] = ()) -> equipment.Item:
    return equipment.Item(
        row.name, row.kind, row.key, Answers(row.stats), row.quantity, row.equipped, row.notes, attachments, row.effects
    )
