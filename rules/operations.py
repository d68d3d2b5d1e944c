"""Writes to a rule set."""

from collections.abc import Mapping

from django.db.models import F

from .engine.system import AnySystem
from .locking import locked
from .models import CustomEntry, Ruleset


def create_ruleset(system: AnySystem, options: Mapping[str, object] | None = None, *, shared: bool = False) -> Ruleset:
    return Ruleset.objects.create(system_key=system.key, options=_house_rules(system, options), is_shared=shared)


def copy_ruleset(ruleset: Ruleset) -> Ruleset:
    """A private copy, for a character that goes its own way."""
    copy = create_ruleset(ruleset.system, ruleset.options)
    CustomEntry.objects.bulk_create(
        CustomEntry(ruleset=copy, kind=row.kind, key=row.key, fields=row.fields, is_retired=row.is_retired)
        for row in ruleset.entries.all()
    )
    return copy


def set_options(ruleset: Ruleset, options: Mapping[str, object]) -> None:
    """Replace the house rules. Balances, past purchases and finished characters' legality all stand."""
    changed = _house_rules(ruleset.system, options)
    with locked(ruleset.pk):
        Ruleset.objects.filter(pk=ruleset.pk).update(options=changed, revision=F("revision") + 1)
    ruleset.refresh_from_db()


def _house_rules(system: AnySystem, options: Mapping[str, object] | None) -> dict[str, object]:
    book = system.rules().options
    return {key: answer for key, answer in system.rules(options).options.items() if answer != book[key]}
