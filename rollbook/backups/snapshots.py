"""What Rollbook keeps in the data folder before it changes a database as a whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import DatabaseError, connection, transaction

from rollbook.data_folder import create_data_folder

from .saving import dated_name, write_backup

MOST_KEPT = 5
"""For each occasion."""


@contextmanager
def snapshot(occasion: str) -> Iterator[Path]:
    """A backup of what the block will change. It must be entered under `sole_use`."""
    path = _folder() / f"{dated_name(occasion)}.zip"
    write_backup(path)
    try:
        yield path
    except BaseException:
        path.unlink()  # Nothing changed, and an upgrade that fails at every restart must not fill the disk.
        raise

    def drop_the_oldest() -> None:
        others = sorted(set(path.parent.glob(f"{occasion}-*.zip")) - {path}, reverse=True)
        for old in others[MOST_KEPT - 1 :]:
            old.unlink(missing_ok=True)

    transaction.on_commit(drop_the_oldest, robust=True)


def is_wrecked() -> bool:
    """Whether SQLite's file is corrupt, or has gone and left its log behind."""
    if connection.vendor != "sqlite":
        return False
    database, *logs = _sqlite_files()
    if not database.exists():
        return any(log.exists() for log in logs)
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA quick_check(1)")
            return bool(cursor.fetchone() != ("ok",))
    except DatabaseError as cause:
        if getattr(cause.__cause__, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return True
        raise


@contextmanager
def wreck_set_aside() -> Iterator[Path]:
    """No backup can be made of a wreck, so its files are moved as they are, and moved back if the block fails."""
    connection.close()
    kept = _folder() / dated_name("damaged")
    kept.mkdir()
    moved = {file: file.rename(kept / file.name) for file in _sqlite_files() if file.exists()}
    try:
        yield kept
    except BaseException:
        connection.close()
        for file in _sqlite_files():
            file.unlink(missing_ok=True)
        for file, aside in moved.items():
            aside.rename(file)
        kept.rmdir()
        raise


def _sqlite_files() -> list[Path]:
    return [Path(f"{connection.settings_dict['NAME']}{suffix}") for suffix in ("", "-wal", "-shm")]


def _folder() -> Path:
    folder = create_data_folder() / "snapshots"
    folder.mkdir(exist_ok=True)
    return folder
