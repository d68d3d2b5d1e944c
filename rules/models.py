from typing import Any

from django.db import models

from .engine.system import AnySystem, Rules
from .systems import SYSTEMS


class Ruleset(models.Model):
    """A game as one table plays it. A campaign's characters share one; any other character has its own."""

    system_key = models.CharField(max_length=20)
    options = models.JSONField(default=dict, help_text="Only the options that differ from the book.")
    is_shared = models.BooleanField(default=False, help_text="Whether a GM, not the owner, makes the awards.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises when the rules change.")

    def __str__(self) -> str:
        return f"{self.system.name} rules"

    @property
    def system(self) -> AnySystem:
        return SYSTEMS[self.system_key]

    def rules(self) -> Rules[Any]:
        return self.system.rules(self.options)
