import sqlite3
import time
from pathlib import Path
from typing import Any, ClassVar

from django.db.backends.sqlite3 import base

from rollbook.backends.watchful import Watchful

SECONDS_TO_OPEN = 10


class DatabaseWrapper(Watchful, base.DatabaseWrapper):
    may_create: ClassVar[bool] = True
    """False in a server, where an empty database must never take the place of a lost one."""

    _opened: tuple[int, int] | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not (self.may_create or self._identity()):
            raise sqlite3.OperationalError(f"unable to open database file: {self.settings_dict['NAME']} is missing")
        deadline = time.monotonic() + SECONDS_TO_OPEN
        while True:
            try:
                opened = super().get_new_connection(conn_params)
            except sqlite3.OperationalError as cause:
                # When two processes switch a new file to WAL at once, one fails without waiting for its timeout.
                if not cause.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
            else:
                self._opened = self._identity()
                return opened

    def is_usable(self) -> bool:
        """SQLite would go on committing to a deleted file, and all of that be lost."""
        return self._identity() == self._opened and super().is_usable()

    def _identity(self) -> tuple[int, int] | None:
        try:
            status = Path(self.settings_dict["NAME"]).stat()
        except OSError:
            return None
        return status.st_dev, status.st_ino
