import secrets
import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules.engine.system import AnySystem
from rules.models import Ruleset


class Campaign(models.Model):
    """Its characters are those that share its rule set."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=120)
    description = models.TextField(blank=True)
    ruleset = models.OneToOneField(Ruleset, models.PROTECT, related_name="campaign")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaigns:roster", args=[self.pk])

    @property
    def system(self) -> AnySystem:
        return self.ruleset.system


class Membership(models.Model):
    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    joined_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ("joined_at",)
        constraints = (models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_per_user"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.campaign}"

    @property
    def is_gm(self) -> bool:
        return self.role == self.Role.GM


def new_invite_token() -> str:
    return secrets.token_hex(12)


class Invite(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="invites")
    token = models.CharField(max_length=40, unique=True, default=new_invite_token)
    created_at = models.DateTimeField(auto_now_add=True)
    revoked_at = models.DateTimeField(null=True, help_text="The row stays, so that the link can explain itself.")
    expires_at = models.DateTimeField(null=True)
    uses_left = models.PositiveIntegerField(null=True, help_text="Empty for no limit.")

    def __str__(self) -> str:
        return f"Invite to {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("campaigns:join", args=[self.token])

    @property
    def why_closed(self) -> str:
        if self.revoked_at:
            return "The GM has made a new link"
        if self.expires_at and self.expires_at <= timezone.now():
            return "The link has expired"
        return "As many people as the link allowed have used it" if self.uses_left == 0 else ""
