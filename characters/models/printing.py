from django.db import models

from .character import Character


class Printing(models.Model):
    """The last time that a character's sheet was put on paper."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    revision = models.CharField(max_length=24)
    printed_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"{self.character}, revision {self.revision}"

    @property
    def is_stale(self) -> bool:
        return self.revision != self.character.revision
