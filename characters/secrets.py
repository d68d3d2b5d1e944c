"""The two kinds of secret note, and who reads each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from rules.engine.system import TextField

from .access import Right
from .models import Character, Secret


@dataclass(frozen=True)
class SecretKind:
    field: TextField
    right: Right
    keeper: Callable[[Character], dict[str, Any]]
    """What singles out its row among a character's secrets."""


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
    readable = Q(*(Q(**kind.keeper(character)) for kind in kinds), _connector=Q.OR)
    rows = {row.table_id is None: row for row in character.secrets.filter(readable)} if kinds else {}
    return [(kind, rows.get(kind is PRIVATE_NOTES, Secret())) for kind in kinds]
