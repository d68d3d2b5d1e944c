"""Making a backup."""

from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from rollbook.schema import applied_migrations, own_tables
from rollbook.transactions import one_moment
from rollbook.whole_files import whole_file
from rules.engine.problems import Refusal

from .archive import FORMAT, VERSION, Manifest, open_backup, write_manifest, write_table
from .rows import read_rows


def back_up(path: Path) -> Manifest:
    """Safe while servers are writing. It replaces an earlier backup at `path`, but no other file."""
    if path.exists() and not _may_be_replaced(path):
        raise Refusal(f"{path} is already there, and is not a backup that can be replaced. Choose another name")
    with one_moment():
        return write_backup(path)


def write_backup(path: Path) -> Manifest:
    """The caller keeps the database from changing meanwhile."""
    with whole_file(path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        tables = [table for table in own_tables() if table != MigrationRecorder.Migration._meta.db_table]
        manifest = Manifest(
            format=FORMAT,
            version=VERSION,
            release=metadata.version("rollbook"),
            made_at=timezone.now(),
            migrations=applied_migrations(),
            rows={table: write_table(archive, table, read_rows(table)) for table in tables},
        )
        write_manifest(archive, manifest)
    return manifest


def dated_name(prefix: str) -> str:
    """In UTC, so that names sort by age all year."""
    return f"{prefix}-{timezone.now():%Y%m%d-%H%M%S-%f}"


def _may_be_replaced(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with open_backup(path):
            return True
    except Refusal:
        return path.stat().st_size == 0
