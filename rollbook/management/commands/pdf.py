from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from characters.files.reading import UnreadableFile, read_path
from characters.files.replay import replay
from characters.printing import Printout
from rules.engine.problems import Refusal
from rules.pdf.job import PAPERS


class Command(BaseCommand):
    help = "Print a character file as a PDF sheet."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT")
        parser.add_argument("--paper", type=str.lower, choices=PAPERS, default="a4", help="default: a4")

    def handle(self, *args: str, file: Path, output: Path, paper: str, **options: Any) -> None:
        try:
            character = read_path(file)
            verdict = replay(character)
        except UnreadableFile as cause:
            raise Refusal(f"{file}: {cause}") from None
        if output.exists() and output.samefile(file):
            raise Refusal(f"{output} is the character file itself; choose another name for the PDF")
        for problem in verdict.problems:
            if problem.is_error:
                self.stderr.write(f"{file}: printed despite an error in {problem.where}: {problem.message}")

        from rules.pdf.typesetter import typeset  # Slow to import, so not before the file has been read.

        printout = Printout(character.name, verdict.evaluation, list(character.counters.items()), character.conditions)
        output.write_bytes(typeset(printout.job(paper)))
