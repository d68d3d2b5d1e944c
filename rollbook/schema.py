"""What a database holds, asked of the database itself, since it may be older or newer than the models."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

MigrationKey = tuple[str, str]
"""An app, and the name of one of its migrations."""


def applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def unknown_migration(keys: Iterable[MigrationKey]) -> str:
    """The first that this release does not have, or "" if it has them all."""
    ours = MigrationLoader(None).disk_migrations
    known = {*ours, *(tuple(key) for migration in ours.values() for key in migration.replaces)}
    return next((".".join(key) for key in keys if key not in known), "")


def own_tables() -> list[str]:
    """Those of Django and of the migrated apps. Any others are not Rollbook's to copy or to drop."""
    prefixes = ("django_", *{f"{app}_" for app, _ in applied_migrations()})
    return [table for table in connection.introspection.table_names() if table.startswith(prefixes)]
