"""Cloning, moving, archiving and deleting."""

import uuid
from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

from django.db.models import Model
from django.utils import timezone

from characters.loading import evaluate
from characters.models import Character, Portrait
from characters.models.character import LONGEST_CHARACTER_NAME
from rules.engine.problems import Refusal
from rules.locking import locked
from rules.models import Ruleset
from rules.operations import copy_ruleset

from .boundary import writing
from .house_rules import impact_on

RowT = TypeVar("RowT", bound=Model)


def archive(character: Character) -> None:
    with writing(character, "play", even_put_away=True):
        character.archived_at = timezone.now()


def trash(character: Character) -> None:
    with writing(character, "play", even_put_away=True):
        character.trashed_at = timezone.now()


def restore(character: Character) -> None:
    """Back to where it was: from the trash, that may be the archive."""
    with writing(character, "play", even_put_away=True):
        if character.trashed_at:
            character.trashed_at = None
        else:
            character.archived_at = None


def purge(character: Character) -> None:
    with writing(character, even_put_away=True):
        if not character.trashed_at:
            raise Refusal(f"{character} is not in the trash")
        ruleset = character.ruleset
        character.delete()
        if not ruleset.is_shared:
            ruleset.delete()


def join_table(character: Character, table: Ruleset) -> None:
    with locked(character.ruleset_id, table.pk), writing(character):
        own = character.ruleset
        if own.is_shared:
            raise Refusal(f"{character} is already in a campaign")
        if own.system_key != table.system_key:
            raise Refusal(f"{character} is a {own.system.name} character, but this campaign plays {table.system.name}")
        table.refresh_from_db()
        if not character.is_draft:
            _must_keep_its_numbers(character, table)
        character.ruleset = table
        character.save()
        own.delete()


def _must_keep_its_numbers(character: Character, table: Ruleset) -> None:
    if impact_on(character, evaluate(character), table.rules()).numbers:
        here, there = character.ruleset.rules().options, table.rules().options
        differing = (each for each in character.system.options if here[each.key] != there[each.key])
        rules = ", ".join(f"{each.label}: {each.show(there[each.key])}" for each in differing)
        raise Refusal(f"{character} was made under other rules, and this campaign's would change the sheet ({rules})")


def leave_table(character: Character) -> None:
    """The character takes a copy of the table's rules, so none of its numbers change."""
    with writing(character, even_put_away=True):
        if not character.ruleset.is_shared:
            raise Refusal(f"{character} is not in a campaign")
        character.ruleset = copy_ruleset(character.ruleset)


def clone(character: Character) -> Character:
    """A full copy, ledger and all. It starts outside any campaign, whose GM never awarded it anything."""
    with writing(character, "play", even_put_away=True):
        twin = _copy(
            character,
            name=f"{character.name[: LONGEST_CHARACTER_NAME - 7]} (copy)",
            ruleset=copy_ruleset(character.ruleset),
            archived_at=None,
            trashed_at=None,
        )
        entries: dict[int | None, int] = {}
        for entry in character.ledger.all():
            entries[entry.pk] = _copy(
                entry,
                character=twin,
                token=None,
                made_under=None,
                corrects_id=entries.get(entry.corrects_id),
                reverses_id=entries.get(entry.reverses_id),
            ).pk
        for pick in character.picks.order_by("id"):
            _copy(pick, character=twin, entry_id=entries.get(pick.entry_id))
        items: dict[uuid.UUID | None, uuid.UUID] = {}
        for item in sorted(character.items.filter(removed_at=None), key=lambda item: bool(item.attached_to_id)):
            items[item.pk] = _copy(item, character=twin, attached_to_id=items.get(item.attached_to_id)).pk
        others: tuple[Iterable[Model], ...] = (
            character.passages.all(),
            character.creation_rolls.all(),
            character.track_changes.order_by("id"),
            character.counters.filter(removed_at=None),
            character.conditions.filter(removed_at=None),
            Portrait.objects.filter(character=character),
        )
        for rows in others:
            for row in rows:
                _copy(row, character=twin)
        return twin


def _copy(row: RowT, **changes: Any) -> RowT:
    twin = copy(row)
    twin.pk = None
    twin._state.adding = True
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.save()
    return twin
