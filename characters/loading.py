"""From rows to the engine, in a fixed number of queries however many characters or entries there are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from uuid import UUID

from django.db import connection
from django.db.models import Exists, F, Min, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from rules.engine import build, equipment
from rules.engine.advancement import History
from rules.engine.effects import Effect
from rules.engine.evaluation import Evaluation
from rules.engine.inputs import Answers

from .memory import Memory
from .models import Adjustment, Character, CreationRoll, Item, LedgerEntry, Passage, Pick, TrackChange

EVALUATIONS: Memory[tuple[int, Evaluation]] = Memory(room=250)
"""Each with the play revision that its damage is of."""


def evaluate(character: Character, *, unchanged: bool = False) -> Evaluation:
    return evaluate_all([character], unchanged=unchanged)[0]


def evaluate_all(characters: Sequence[Character], *, unchanged: bool = False) -> list[Evaluation]:
    """The characters' rule sets should be loaded already.

    An operation changes rows before it raises a revision, so within a transaction the rows are read afresh, unless
    the caller says that it has left them `unchanged`.
    """
    if connection.in_atomic_block and not unchanged:
        return _from_rows(characters)
    kept = {each: found for each in characters if (found := EVALUATIONS.recall(each.pk, each.revisions_but_for_play))}
    stale = [each for each in characters if each not in kept or kept[each][0] != each.play_revision]
    current = _as_stored(stale)
    built, played = [each for each in stale if each not in kept], [each for each in stale if each in kept]
    fresh = dict(zip(built, _from_rows(built), strict=True)) if built else {}
    damage = _damage(played) if played else {}
    fresh |= {each: kept[each][1].with_damage(dict(damage[each.pk])) for each in played}
    for each in current:
        EVALUATIONS.keep(each.pk, each.revisions_but_for_play, (each.play_revision, fresh[each]))
    return [fresh.get(each) or kept[each][1] for each in characters]


def _as_stored(characters: Sequence[Character]) -> list[Character]:
    """After a refused operation, an instance can carry a revision that was rolled back."""
    if connection.in_atomic_block or not characters:
        return []
    rows = Character.objects.filter(pk__in=[each.pk for each in characters]).order_by()
    stored = set(rows.values_list("pk", "play_revision", "build_revision", "ruleset", "ruleset__revision"))
    return [each for each in characters if (each.pk, *each.revisions) in stored]


def _damage(characters: Sequence[Character]) -> defaultdict[UUID, list[Any]]:
    changes = TrackChange.objects.filter(character__in=[each.pk for each in characters])
    return _by_character(changes.values_list("character", "track").annotate(Sum("amount")))


def _from_rows(characters: Sequence[Character]) -> list[Evaluation]:
    theirs = Q(character__in=[character.pk for character in characters])
    picks = _by_character(
        Pick.objects.filter(theirs, entry__reversal=None)
        .values_list("character", "step", "key")
        .annotate(total=Sum("amount"), place=Min("slot"))
        .alias(first=Min("id"))
        .order_by("first")
    )
    text = _by_character(Passage.objects.filter(theirs).values_list("character", "key", "text"))
    damage = _damage(characters)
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
