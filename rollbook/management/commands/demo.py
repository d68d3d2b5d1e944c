import secrets
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from rollbook.database import migrate_if_needed
from rollbook.demo import NAMES, add_demo


class Command(BaseCommand):
    help = "Add a lived-in campaign for each game, and print the sign-ins. Running it again only resets the password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--password", help="for all the demo's users (default: a random one)")

    def handle(self, *args: str, password: str | None, **options: Any) -> None:
        migrate_if_needed()
        password = password or f"table-{secrets.token_hex(4)}"
        for campaign in add_demo(password):
            self.stdout.write(f"Added {campaign} ({campaign.system.name}).")
        self.stdout.write(f"Sign in as {', '.join(NAMES[:-1])} or {NAMES[-1]}, with the password: {password}")
