from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from rollbook import recovery
from rollbook.database import migrate_if_needed
from rollbook.models import User, fold_name
from rules.engine.problems import Refusal


class Command(BaseCommand):
    help = "Print a link with which someone can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: str, name: str, **options: Any) -> None:
        migrate_if_needed()
        user = self.account(name)
        self.stdout.write(f"Send this to {user}, and nobody else. It works once, within {recovery.lifetime()}:")
        self.stdout.write(recovery.link_for(user))

    def account(self, name: str) -> User:
        if user := User.objects.filter(folded_name=fold_name(name), is_active=True).first():
            return user
        raise Refusal(f"no active account is called “{name}”")
