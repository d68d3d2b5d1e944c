import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from rules.engine.system import AnySystem
from rules.models import Ruleset

LONGEST_CHARACTER_NAME = 120


class Character(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    ruleset = models.ForeignKey(Ruleset, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=LONGEST_CHARACTER_NAME)
    created_at = models.DateTimeField(auto_now_add=True)
    finished_at = models.DateTimeField(null=True)
    created_under = models.JSONField(default=dict, help_text="The house rules in force when it was finished.")
    archived_at = models.DateTimeField(null=True)
    trashed_at = models.DateTimeField(null=True)
    build_revision = models.PositiveIntegerField(default=0, help_text="Rises when a printed sheet goes stale.")
    play_revision = models.PositiveIntegerField(default=0, help_text="Rises with what pencil would change.")
    portrait_tag = models.CharField(max_length=16, blank=True, help_text="A digest of the portrait, if any.")

    can: dict[str, bool]
    """The viewer's rights by name, for templates. Set by `access.character_for`."""

    class Meta:
        ordering = ("name", "created_at")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("characters:sheet", args=[self.pk])

    @property
    def system(self) -> AnySystem:
        return self.ruleset.system

    @property
    def is_draft(self) -> bool:
        return self.finished_at is None

    @property
    def is_put_away(self) -> bool:
        return bool(self.archived_at or self.trashed_at)

    @property
    def state(self) -> str:
        if self.is_put_away:
            return "In the trash" if self.trashed_at else "Archived"
        return "Draft" if self.is_draft else "Active"


class Passage(models.Model):
    """One of a character's text fields. Each has its own version, so edits to two never conflict."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="passages")
    key = models.CharField(max_length=60)
    text = models.TextField(blank=True)
    version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["character", "key"], name="one_passage_per_key"),)

    def __str__(self) -> str:
        return self.key


class Portrait(models.Model):
    """Kept in the database, so that a backup is one file and servers share no disk."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True)
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"
