"""Items."""

from collections.abc import Mapping
from uuid import UUID

from characters.loading import as_item, evaluate
from characters.models import Character, Item
from rules.engine import equipment
from rules.engine.equipment import MOST_OF_ONE_ITEM
from rules.engine.inputs import answer
from rules.engine.problems import Refusal

from .belongings import held, make_room
from .boundary import writing


def add_item(character: Character, item: equipment.Item) -> Item:
    """Give the character a copy of `item`, with its attachments."""
    with writing(character):
        known = evaluate(character).gear_faults if character.is_draft else ()
        row = _create(character, item)
        if character.is_draft and (faults := [each for each in evaluate(character).gear_faults if each not in known]):
            raise Refusal(faults[0])
        for attachment in item.attachments:
            character.ruleset.rules().equipment.check_fit(attachment, item)
            _create(character, attachment, row)
        return row


def edit_item(
    character: Character,
    pk: UUID,
    *,
    name: str | None = None,
    quantity: int | None = None,
    notes: str | None = None,
    stats: Mapping[str, object] | None = None,
) -> None:
    """Change only what is given, so that a form opened an hour ago does not put spent arrows back."""
    with writing(character):
        item = held(character, Item, pk)
        item.name = name or item.name
        item.quantity = item.quantity if quantity is None else _checked(quantity)
        item.notes = item.notes if notes is None else notes
        item.stats = answer(character.ruleset.rules().equipment.kind(item.kind).stats, {**item.stats, **(stats or {})})
        item.save()


def nudge_quantity(character: Character, pk: UUID, by: int) -> None:
    with writing(character):
        item = held(character, Item, pk)
        item.quantity = _checked(max(0, item.quantity + by))
        item.save()


def equip(character: Character, pk: UUID, equipped: bool) -> None:
    with writing(character):
        item = held(character, Item, pk)
        item.equipped = equipped
        item.save()


def attach(character: Character, pk: UUID, host_pk: UUID | None) -> None:
    """Fit an attachment to another item, or take it off."""
    with writing(character):
        item = held(character, Item, pk)
        item.attached_to = held(character, Item, host_pk) if host_pk else None
        if item.attached_to:
            character.ruleset.rules().equipment.check_fit(as_item(item), as_item(item.attached_to))
        item.save()


def _create(character: Character, item: equipment.Item, host: Item | None = None) -> Item:
    make_room(character, Item)
    kind = character.ruleset.rules().equipment.kind(item.kind)
    return Item.objects.create(
        character=character,
        name=item.name,
        key=item.key,
        kind=kind.key,
        stats=answer(kind.stats, item.stats),
        quantity=_checked(item.quantity),
        equipped=item.equipped,
        notes=item.notes,
        attached_to=host,
    )


def _checked(quantity: int) -> int:
    if not 0 <= quantity <= MOST_OF_ONE_ITEM:
        raise Refusal(f"A quantity must be from 0 to {MOST_OF_ONE_ITEM:,}")
    return quantity
