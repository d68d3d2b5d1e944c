from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from rollbook.backups.contents import contents
from rollbook.backups.saving import back_up, dated_name
from rollbook.database import migrate_if_needed, whereabouts
from rollbook.schema import applied_migrations


class Command(BaseCommand):
    help = "Write the whole installation to one file. It is safe to do while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("out", metavar="OUT", type=Path, help="a file, or a folder to put a dated file in")

    def handle(self, *args: str, out: Path, **options: Any) -> None:
        # An older database is copied as it is, since an older server may still be using it.
        if not applied_migrations():
            self.stderr.write(f"There is nothing in {whereabouts()} yet, so this backup is empty.")
            migrate_if_needed()
        path = out / f"{dated_name('rollbook')}.zip" if out.is_dir() else out
        self.stdout.write(f"Backed up {contents(back_up(path))} to {path}")
