"""Live pages. Each carries a signed note of what it shows and how new that is, and asks whether it still holds.

The answer is only yes or no, so it needs no sign-in and takes one query. The page then fetches itself as usual.
"""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core import signing
from django.db.models import Model, QuerySet
from django.urls import reverse

from rules.models import Ruleset
from rules.prepared import prepared

from .models import Character

_SALT, _LIFETIME = "watch", timedelta(hours=12)
_SUBJECTS: dict[str, tuple[type[Model], tuple[str, ...]]] = {
    "character": (Character, ("build_revision", "play_revision", "ruleset__revision")),
    "table": (Ruleset, ("pulse", "revision")),
    "screen": (Ruleset, ("gm_pulse", "revision")),
}


def watch_character(character: Character) -> str:
    counts = [character.build_revision, character.play_revision, character.ruleset.revision]
    return _address("character", character, counts)


def watch_table(table: Ruleset, *, as_gm: bool) -> str:
    """`table` must have been read before what the page shows, or a change between the two would be missed."""
    subject, pulse = ("screen", table.gm_pulse) if as_gm else ("table", table.pulse)
    return _address(subject, table, [pulse, table.revision])


def still_holds(note: str) -> bool:
    try:
        subject, pk, counts = signing.loads(note, salt=_SALT, max_age=_LIFETIME)
    except signing.BadSignature:
        return False
    return _counts(_SUBJECTS[subject][0]._meta.pk.to_python(pk), subject=subject) == [tuple(counts)]


@prepared
def _counts(pk: UUID | int, *, subject: str) -> QuerySet[Any, tuple[Any, ...]]:
    model, fields = _SUBJECTS[subject]
    return model._default_manager.filter(pk=pk).order_by().values_list(*fields)


def _address(subject: str, row: Model, counts: list[int]) -> str:
    return reverse("characters:watch", query={"note": signing.dumps([subject, str(row.pk), counts], salt=_SALT)})
