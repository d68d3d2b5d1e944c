from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from rollbook.backups.contents import contents
from rollbook.backups.restoring import restore


class Command(BaseCommand):
    help = "Make this installation what it was in a backup. If anything fails, nothing changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="from `rollbook backup`, or a snapshot")
        parser.add_argument("--force", action="store_true", help="replace an installation that is in use")

    def handle(self, *args: str, file: Path, force: bool, **options: Any) -> None:
        restored = restore(file, force=force)
        made_at = timezone.localtime(restored.manifest.made_at)
        self.stdout.write(f"Restored {contents(restored.manifest)}, as of {made_at:%Y-%m-%d %H:%M %Z}.")
        if restored.replaced:
            self.stdout.write(f"What was here before is in {restored.replaced}")
