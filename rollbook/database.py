"""Bringing the database up to date."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from .data_folder import create_data_folder


def migrate_if_needed() -> Path | None:
    """Returns the snapshot that was taken first, if there was SQLite data to protect."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return None
    has_data = bool(executor.loader.applied_migrations)
    snapshot = _snapshot() if has_data and connection.vendor == "sqlite" else None
    call_command("migrate", interactive=False, verbosity=0)
    return snapshot


def _snapshot() -> Path:
    path = create_data_folder() / "snapshots" / f"before-migration-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    path.parent.mkdir(exist_ok=True)
    # Copying the file would miss what is still in the write-ahead log.
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
