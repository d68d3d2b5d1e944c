import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("rules", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opening", "Opening"),
                            ("award", "Award"),
                            ("correction", "Correction"),
                            ("purchase", "Purchase"),
                            ("reversal", "Reversal"),
                            ("adjustment", "Adjustment"),
                            ("waiver", "Waiver"),
                        ],
                        max_length=12,
                    ),
                ),
                ("amount", models.IntegerField(help_text="Negative for a purchase: what was paid, never repriced.")),
                ("key", models.CharField(blank=True, max_length=200)),
                ("description", models.CharField(blank=True, max_length=200)),
                (
                    "choices",
                    models.JSONField(default=list, help_text="What went with a purchase, such as a new focus."),
                ),
                ("is_milestone", models.BooleanField(default=False)),
                ("detail", models.TextField(blank=True, help_text="What was adjusted, or which rule was waived.")),
                ("ends_session", models.BooleanField(default=False)),
                (
                    "token",
                    models.UUIDField(help_text="From the form that was sent, so a repeat adds nothing.", null=True),
                ),
                (
                    "actor_name",
                    models.CharField(blank=True, help_text="From a file, and so no account's.", max_length=80),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "corrects",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corrections",
                        to="characters.ledgerentry",
                    ),
                ),
                (
                    "made_under",
                    models.ForeignKey(
                        help_text="For what is earned: at which table.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="rules.ruleset",
                    ),
                ),
                (
                    "reverses",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reversal",
                        to="characters.ledgerentry",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "ledger entries",
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="Character",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                (
                    "role",
                    models.CharField(
                        choices=[("player", "Player"), ("pregen", "Pregen"), ("npc", "NPC")],
                        default="player",
                        max_length=10,
                    ),
                ),
                (
                    "fate",
                    models.CharField(
                        choices=[("active", "Active"), ("retired", "Retired"), ("dead", "Dead")],
                        default="active",
                        max_length=10,
                    ),
                ),
                (
                    "is_hidden",
                    models.BooleanField(default=False, help_text="For an NPC: players cannot tell that it exists."),
                ),
                ("awaits_approval", models.BooleanField(default=False)),
                ("review_note", models.TextField(blank=True, help_text="Why the GM sent it back.")),
                ("name", models.CharField(max_length=120)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "created_under",
                    models.JSONField(default=dict, help_text="The house rules in force when it was finished."),
                ),
                ("archived_at", models.DateTimeField(null=True)),
                ("trashed_at", models.DateTimeField(null=True)),
                (
                    "build_revision",
                    models.PositiveIntegerField(default=0, help_text="Rises when a printed sheet goes stale."),
                ),
                (
                    "play_revision",
                    models.PositiveIntegerField(default=0, help_text="Rises with what pencil would change."),
                ),
                (
                    "is_imported",
                    models.BooleanField(default=False, help_text="It came from a file, so a GM reviews it on joining."),
                ),
                (
                    "former_player",
                    models.CharField(blank=True, help_text="As its campaign's file had it.", max_length=80),
                ),
                (
                    "portrait_tag",
                    models.CharField(blank=True, help_text="A digest of the portrait, if any.", max_length=16),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        help_text="Empty for an NPC or a pregenerated character, which belong to their table.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="characters",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="characters", to="rules.ruleset"
                    ),
                ),
            ],
            options={
                "ordering": ("name", "created_at"),
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.ledgerentry",
                    ),
                ),
                ("amount", models.IntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Portrait",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                ("jpeg", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Printing",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                ("revision", models.CharField(max_length=24)),
                ("printed_at", models.DateTimeField(auto_now=True)),
            ],
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="ledger", to="characters.character"
            ),
        ),
        migrations.CreateModel(
            name="AskedCheck",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("key", models.CharField(max_length=400)),
                ("label", models.TextField()),
                (
                    "terms",
                    models.JSONField(default=dict, help_text="The answers that the GM fixed, such as the difficulty."),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="asked_checks",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ("created_at",),
            },
        ),
        migrations.CreateModel(
            name="Condition",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "removed_at",
                    models.DateTimeField(help_text="Removal only hides the row, so it can be undone.", null=True),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ("created_at",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Counter",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "removed_at",
                    models.DateTimeField(help_text="Removal only hides the row, so it can be undone.", null=True),
                ),
                ("amount", models.IntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ("created_at",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="CreationRoll",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.CharField(max_length=40)),
                ("results", models.JSONField()),
                (
                    "typed",
                    models.BooleanField(help_text="Real dice, as the player reported them, rather than the server's."),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="creation_rolls",
                        to="characters.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Deed",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "uid",
                    models.UUIDField(
                        default=uuid.uuid4, help_text="For pages: a gap in ids would betray a secret.", unique=True
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("check", "Check"),
                            ("rest", "Rest"),
                            ("harm", "Harm"),
                            ("dice", "Dice"),
                            ("fight", "Fight"),
                            ("renewal", "Renewal"),
                        ],
                        max_length=10,
                    ),
                ),
                ("told", models.JSONField(help_text="Its `Report`.")),
                ("memo", models.JSONField(help_text="What the game remembers of a roll.", null=True)),
                ("can_be_opposed", models.BooleanField(default=False)),
                (
                    "token",
                    models.UUIDField(help_text="From the form that was sent, so a repeat adds nothing.", null=True),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deeds", to="characters.character"
                    ),
                ),
                (
                    "follows",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="follow_ups",
                        to="characters.deed",
                    ),
                ),
                (
                    "secret_at",
                    models.ForeignKey(
                        help_text="The table whose GMs alone may know of it.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="rules.ruleset",
                    ),
                ),
            ],
            options={
                "ordering": ("-id",),
            },
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("name", models.CharField(max_length=80)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "removed_at",
                    models.DateTimeField(help_text="Removal only hides the row, so it can be undone.", null=True),
                ),
                ("key", models.CharField(blank=True, max_length=120)),
                ("kind", models.CharField(max_length=40)),
                ("stats", models.JSONField(default=dict)),
                ("effects", models.JSONField(default=dict)),
                ("quantity", models.PositiveIntegerField(default=1)),
                ("notes", models.CharField(blank=True, max_length=500)),
                ("equipped", models.BooleanField(default=False)),
                (
                    "attached_to",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="attachments",
                        to="characters.item",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="characters.character",
                    ),
                ),
            ],
            options={
                "ordering": ("created_at",),
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("kind", models.CharField(max_length=20)),
                (
                    "subject",
                    models.UUIDField(help_text="What it is about, if not the whole table: an encounter.", null=True),
                ),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0, help_text="0 until the work has reported.")),
                ("doing", models.TextField(default="Waiting for its turn")),
                ("failure", models.TextField(blank=True)),
                ("result", models.JSONField(default=dict)),
                ("file", models.BinaryField(default=b"")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "heard_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The last sign of life from its process."
                    ),
                ),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.ruleset"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Passage",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                ("key", models.CharField(max_length=60)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="passages", to="characters.character"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Pick",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("step", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=200)),
                ("amount", models.IntegerField()),
                (
                    "slot",
                    models.PositiveSmallIntegerField(
                        help_text="Where the builder shows it. No rule reads this.", null=True
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="picks", to="characters.character"
                    ),
                ),
                (
                    "entry",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="picks",
                        to="characters.ledgerentry",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("text", models.TextField(blank=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="secrets", to="characters.character"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="rules.ruleset"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Target",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200)),
                ("label", models.CharField(max_length=200)),
                ("rating", models.PositiveSmallIntegerField(help_text="0 for something to be rid of.")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="targets", to="characters.character"
                    ),
                ),
            ],
            options={
                "ordering": ("id",),
            },
        ),
        migrations.CreateModel(
            name="TrackChange",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("track", models.CharField(max_length=120)),
                ("amount", models.IntegerField()),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="track_changes",
                        to="characters.character",
                    ),
                ),
                (
                    "deed",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="changes",
                        to="characters.deed",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("content", models.BinaryField(help_text="Emptied by the import.")),
                (
                    "imported_to",
                    models.CharField(
                        blank=True, help_text="The address that a repeated post is sent to.", max_length=100
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Origin",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="characters.character",
                    ),
                ),
                ("token", models.UUIDField()),
                ("place", models.PositiveSmallIntegerField(help_text="In its batch.")),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(fields=("character", "token"), name="one_entry_per_token"),
        ),
        migrations.AddConstraint(
            model_name="character",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("owner__isnull", False), ("role", "player")),
                    models.Q(models.Q(("role", "player"), _negated=True), ("owner", None)),
                    _connector="OR",
                ),
                name="only_player_characters_have_owners",
            ),
        ),
        migrations.AddConstraint(
            model_name="askedcheck",
            constraint=models.UniqueConstraint(fields=("character", "key"), name="one_ask_per_check"),
        ),
        migrations.AddConstraint(
            model_name="creationroll",
            constraint=models.UniqueConstraint(fields=("character", "step"), name="one_roll_per_step"),
        ),
        migrations.AddConstraint(
            model_name="deed",
            constraint=models.UniqueConstraint(fields=("character", "token"), name="one_deed_per_token"),
        ),
        migrations.AddConstraint(
            model_name="passage",
            constraint=models.UniqueConstraint(fields=("character", "key"), name="one_passage_per_key"),
        ),
        migrations.AddConstraint(
            model_name="pick",
            constraint=models.UniqueConstraint(
                condition=models.Q(("entry", None)),
                fields=("character", "step", "key"),
                name="one_creation_pick_per_key",
            ),
        ),
        migrations.AddConstraint(
            model_name="secret",
            constraint=models.UniqueConstraint(fields=("character", "table"), name="one_secret_per_table"),
        ),
        migrations.AddConstraint(
            model_name="secret",
            constraint=models.UniqueConstraint(fields=("character", "author"), name="one_secret_per_author"),
        ),
        migrations.AddConstraint(
            model_name="target",
            constraint=models.UniqueConstraint(fields=("character", "key"), name="one_target_per_key"),
        ),
        migrations.AddConstraint(
            model_name="origin",
            constraint=models.UniqueConstraint(fields=("actor", "token", "place"), name="one_batch_per_token"),
        ),
    ]
