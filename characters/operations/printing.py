from collections.abc import Mapping
from uuid import UUID

from characters.models import Character, Printing
from rules.locking import locked
from rules.models import Ruleset


def record_printing(table: Ruleset, revisions: Mapping[UUID, str]) -> None:
    """Note the revision of each character that went on paper. One that has since left the table is passed over."""
    with locked(table.pk):
        present = Character.objects.filter(ruleset=table, pk__in=revisions).values_list("pk", flat=True)
        Printing.objects.bulk_create(
            (Printing(character_id=pk, revision=revisions[pk]) for pk in present),
            update_conflicts=True,
            unique_fields=["character"],
            update_fields=["revision", "printed_at"],
        )
