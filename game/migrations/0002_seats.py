import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0001_initial"), ("game", "0001_initial")]
    operations = [
        migrations.RenameField(
            model_name="game",
            old_name="text",
            new_name="notation",
        ),
        migrations.RenameField(
            model_name="playeddeal",
            old_name="text",
            new_name="notation",
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "level",
                    models.CharField(
                        choices=[
                            ("beginner", "Beginner"),
                            ("steady", "Steady"),
                            ("expert", "Expert"),
                        ],
                        default="steady",
                        max_length=10,
                    ),
                ),
                (
                    "help",
                    models.CharField(
                        choices=[
                            ("guided", "Guided"),
                            ("on_request", "On request"),
                            ("none", "No help"),
                        ],
                        default="guided",
                        max_length=10,
                    ),
                ),
                ("meld_asked", models.BooleanField(default=False)),
                ("meld_answer", models.IntegerField(blank=True, null=True)),
                ("meld_seen", models.BooleanField(default=False)),
                ("hints", models.JSONField(blank=True, default=list)),
                ("refusals", models.JSONField(blank=True, default=list)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="game.game",
                    ),
                ),
                (
                    "learner",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to="accounts.learner",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="DealRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("advised", models.JSONField(blank=True, default=list)),
                ("illegal_tries", models.PositiveIntegerField(default=0)),
                ("meld_answer", models.IntegerField(blank=True, null=True)),
                ("review", models.TextField(blank=True)),
                ("points_lost", models.IntegerField(blank=True, null=True)),
                (
                    "played",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="game.playeddeal",
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="records",
                        to="game.seat",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_seat_a_number"),
        ),
        migrations.AddConstraint(
            model_name="dealrecord",
            constraint=models.UniqueConstraint(fields=("played", "seat"), name="one_record_a_seat"),
        ),
    ]
