"""The two kinds of secret note, and who reads each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from rules.engine.system import TextField
from rules.prepared import prepared

from .access import Right
from .models import Character, Secret


@dataclass(frozen=True)
class SecretKind:
    field: TextField
    right: Right
    keeper: Callable[[Character], dict[str, Any]]
    """What singles out its row among a character's secrets."""

    def holds(self, row: Secret, character: Character) -> bool:
        return all(kept and getattr(row, name) == kept for name, kept in self.keeper(character).items())


GM_NOTES = SecretKind(
    TextField("gm-notes", "GM's notes", "Only this campaign's GMs can read these.", 20_000, True),
    Right.OVERSEE,
    lambda character: {"table_id": character.ruleset_id},
)
PRIVATE_NOTES = SecretKind(
    TextField("private-notes", "Private notes", "Only you can read these: not even the GM.", 20_000, True),
    Right.CONFIDE,
    lambda character: {"author_id": character.owner_id},
)


def secrets_for(character: Character) -> list[tuple[SecretKind, Secret]]:
    """The notes that the viewer may read, written or still blank."""
    kinds = [kind for kind in (GM_NOTES, PRIVATE_NOTES) if character.can[kind.right.name.lower()]]
    rows = _every_secret(character.pk) if kinds else []
    return [(kind, next((row for row in rows if kind.holds(row, character)), Secret())) for kind in kinds]


@prepared
def _every_secret(character: UUID) -> QuerySet[Secret]:
    return Secret.objects.filter(character=character)
