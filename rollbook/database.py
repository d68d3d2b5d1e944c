"""Bringing the database up to date."""

from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules.engine.problems import Refusal

from .management.commands import migrate
from .schema import applied_migrations, unknown_migration


def migrate_if_needed() -> Path | None:
    """Returns the snapshot that was taken first, if there was data to protect."""
    if unknown := unknown_migration(applied_migrations()):
        raise Refusal(
            f"the database belongs to a newer Rollbook: it has the migration {unknown}. "
            "Upgrade, or go back to a snapshot with `rollbook restore --force`"
        )
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    command = migrate.Command()
    call_command(command, interactive=False, verbosity=0)
    return command.snapshot


def whereabouts() -> str:
    name = connection.settings_dict["NAME"]
    return str(Path(name).parent) if connection.vendor == "sqlite" else f"the PostgreSQL database “{name}”"
