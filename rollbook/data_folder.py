"""The one folder that holds an installation's database, snapshots and secret key."""

import os
import secrets
from functools import cache
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    chosen = os.environ.get("ROLLBOOK_DATA_DIR")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("rollbook", appauthor=False)


def create_data_folder() -> Path:
    folder = data_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@cache
def secret_key() -> str:
    """Made on first use, readable by its owner alone."""
    if given := os.environ.get("ROLLBOOK_SECRET_KEY"):
        return given
    path = create_data_folder() / "secret-key"
    if not path.exists() or not path.read_text().strip():
        draft = path.with_suffix(f".{os.getpid()}")
        draft.touch(mode=0o600)
        draft.write_text(secrets.token_urlsafe(50))
        draft.replace(path)
    return path.read_text().strip()
