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
            ],
        ),
    ]
