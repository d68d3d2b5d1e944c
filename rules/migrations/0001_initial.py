import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Ruleset",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("system_key", models.CharField(max_length=20)),
                ("options", models.JSONField(default=dict, help_text="Only the options that differ from the book.")),
                (
                    "is_shared",
                    models.BooleanField(default=False, help_text="Whether a GM, not the owner, makes the awards."),
                ),
                ("revision", models.PositiveIntegerField(default=0, help_text="Rises when the rules change.")),
                (
                    "needs_approval",
                    models.BooleanField(default=False, help_text="Whether a finished character waits for the GM."),
                ),
                ("is_spending_open", models.BooleanField(default=True)),
                (
                    "is_closed",
                    models.BooleanField(default=False, help_text="Its campaign is put away, so nothing can change."),
                ),
                (
                    "pulse",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Rises with whatever the players can see happen."
                    ),
                ),
                (
                    "gm_pulse",
                    models.PositiveBigIntegerField(default=0, help_text="Rises with that, and with what is secret."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("count", models.PositiveIntegerField(default=0)),
                ("ends_at", models.DateTimeField(db_index=True)),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="CustomEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=40)),
                ("key", models.CharField(max_length=200)),
                (
                    "fields",
                    models.JSONField(
                        default=dict, help_text="Empty for a row that only retires one of the book's entries."
                    ),
                ),
                ("is_retired", models.BooleanField(default=False)),
                (
                    "ruleset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="rules.ruleset"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "custom entries",
                "ordering": ("id",),
                "constraints": [models.UniqueConstraint(fields=("ruleset", "kind", "key"), name="one_entry_per_key")],
            },
        ),
    ]
