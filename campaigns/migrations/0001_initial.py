import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models.campaign


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("characters", "0001_initial"),
        ("rules", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=120)),
                ("description", models.TextField(blank=True)),
                (
                    "has_open_sheets",
                    models.BooleanField(default=False, help_text="Whether players can read each other's sheets."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("archived_at", models.DateTimeField(null=True)),
                ("trashed_at", models.DateTimeField(null=True)),
                (
                    "ruleset",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT, related_name="campaign", to="rules.ruleset"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Application",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("is_declined", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True, help_text="Why the GM declined it.")),
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="characters.character"
                    ),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="applications",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Encounter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=120)),
                (
                    "stage",
                    models.CharField(
                        choices=[("prepared", "Prepared"), ("running", "Running"), ("over", "Over")],
                        default="prepared",
                        max_length=10,
                    ),
                ),
                ("state", models.JSONField(default=dict, help_text="The game's own `State`.")),
                (
                    "revision",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="New with each step. A count would betray hidden ones."
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "removed_at",
                    models.DateTimeField(help_text="Removal only hides the row, so it can be undone.", null=True),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="encounters", to="campaigns.campaign"
                    ),
                ),
                (
                    "waits_for",
                    models.ForeignKey(
                        help_text="So that their sheet can call them.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ("-created_at",),
            },
        ),
        migrations.CreateModel(
            name="Combatant",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("place", models.PositiveIntegerField(help_text="In the order of joining.")),
                ("is_foe", models.BooleanField()),
                (
                    "is_lurking",
                    models.BooleanField(default=False, help_text="Unseen in this fight, though the players know them."),
                ),
                (
                    "has_left",
                    models.BooleanField(default=False, help_text="The row stays, so that leaving can be undone."),
                ),
                (
                    "character",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="characters.character",
                    ),
                ),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="combatants", to="campaigns.encounter"
                    ),
                ),
            ],
            options={
                "ordering": ("place",),
            },
        ),
        migrations.CreateModel(
            name="EncounterStep",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("label", models.TextField(help_text="For the GM alone.")),
                ("before", models.JSONField(help_text="Empty for an old step that came from a file.")),
                ("is_undone", models.BooleanField(default=False)),
                ("deeds", models.ManyToManyField(related_name="+", to="characters.deed")),
                (
                    "encounter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="steps", to="campaigns.encounter"
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="GameSession",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("date", models.DateField()),
                ("title", models.CharField(blank=True, max_length=120)),
                ("recap", models.TextField(blank=True)),
                ("gm_notes", models.TextField(blank=True)),
                (
                    "former_attendees",
                    models.JSONField(default=list, help_text="Names from a file, and so no account's."),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "removed_at",
                    models.DateTimeField(help_text="Removal only hides the row, so it can be undone.", null=True),
                ),
                ("attendees", models.ManyToManyField(related_name="+", to=settings.AUTH_USER_MODEL)),
                ("awards", models.ManyToManyField(related_name="+", to="characters.ledgerentry")),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sessions", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("date", "created_at"),
            },
        ),
        migrations.CreateModel(
            name="Invite",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "token",
                    models.CharField(default=campaigns.models.campaign.new_invite_token, max_length=40, unique=True),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "revoked_at",
                    models.DateTimeField(help_text="The row stays, so that the link can explain itself.", null=True),
                ),
                ("expires_at", models.DateTimeField(null=True)),
                ("uses_left", models.PositiveIntegerField(help_text="Empty for no limit.", null=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invites", to="campaigns.campaign"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StashItem",
            fields=[
                ("key", models.CharField(blank=True, max_length=120)),
                ("kind", models.CharField(max_length=40)),
                ("stats", models.JSONField(default=dict)),
                ("effects", models.JSONField(default=dict)),
                ("quantity", models.PositiveIntegerField(default=1)),
                ("notes", models.CharField(blank=True, max_length=500)),
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                (
                    "removed_at",
                    models.DateTimeField(help_text="Removal only hides the row, so it can be undone.", null=True),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="stash", to="campaigns.campaign"
                    ),
                ),
            ],
            options={
                "ordering": ("name", "id"),
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="For pages: a gap in ids would betray a secret.", unique=True
                    ),
                ),
                ("for_players", models.JSONField(help_text="A `Report`. Empty for a secret.", null=True)),
                ("for_gm", models.JSONField(help_text="Empty if the GM reads what the players do.", null=True)),
                (
                    "token",
                    models.UUIDField(help_text="From the form that was sent, so a repeat adds nothing.", null=True),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "deed",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="characters.deed"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="events",
                        to="campaigns.encounterstep",
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
                "indexes": [models.Index(fields=["campaign", "-id"], name="newest_events")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("token", None), _negated=True),
                        fields=("campaign", "token"),
                        name="one_event_per_token",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("role", models.CharField(choices=[("gm", "GM"), ("player", "Player")], max_length=10)),
                ("joined_at", models.DateTimeField(auto_now_add=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="campaigns.campaign"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ("joined_at",),
                "constraints": [models.UniqueConstraint(fields=("campaign", "user"), name="one_seat_per_user")],
            },
        ),
    ]
