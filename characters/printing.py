"""A character's printed sheet, whether it comes from the database or from a file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from rules.engine.evaluation import Evaluation
from rules.models import Ruleset
from rules.pdf.job import PrintJob

from .loading import evaluate
from .models import Character, Portrait


@dataclass(frozen=True)
class Printout:
    name: str
    evaluation: Evaluation
    counters: Sequence[tuple[str, int]] = ()
    conditions: Sequence[str] = ()
    portrait: bytes = b""
    player: str = ""
    table: Ruleset | None = None
    is_draft: bool = False
    is_npc: bool = False

    @classmethod
    def of(cls, character: Character) -> "Printout":
        portrait = Portrait.objects.filter(character=character).first()
        return cls(
            name=character.name,
            evaluation=evaluate(character),
            counters=list(character.counters.filter(removed_at=None).values_list("name", "amount")),
            conditions=list(character.conditions.filter(removed_at=None).values_list("name", flat=True)),
            portrait=bytes(portrait.jpeg) if portrait else b"",
            player=str(character.owner or ""),
            table=character.ruleset,
            is_draft=character.is_draft,
            is_npc=character.is_npc,
        )

    @property
    def file_name(self) -> str:
        """Valid on Windows, macOS and Linux."""
        name = " ".join(re.sub(r'[\x00-\x1f<>:"/\\|?*]', " ", self.name).split())
        return f"{name[:60].strip('. ') or 'Character'} - {self.evaluation.system.name}.pdf"

    def job(self, paper: str) -> PrintJob:
        evaluation = self.evaluation
        context = {"printout": self, "evaluation": evaluation, "sheet": evaluation.sheet, "system": evaluation.system}
        styles = (finders.find(f"print/{name}.css") for name in ("sheet", evaluation.system.key))
        return PrintJob(
            html=render_to_string(f"systems/{evaluation.system.key}/print.html", context),
            css="\n".join(Path(str(path)).read_text(encoding="utf-8") for path in styles if path),
            paper=paper,
            images={"portrait": self.portrait} if self.portrait else {},
        )
