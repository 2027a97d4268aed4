from django.db import migrations, models


class Migration(migrations.Migration):
    """Apart from the move itself: PostgreSQL cannot alter a table in the same transaction."""

    dependencies = [("game", "0003_seat_the_owners")]
    operations = [
        migrations.RemoveField(
            model_name="game",
            name="help",
        ),
        migrations.RemoveField(
            model_name="game",
            name="hints",
        ),
        migrations.RemoveField(
            model_name="game",
            name="learner",
        ),
        migrations.RemoveField(
            model_name="game",
            name="meld_answer",
        ),
        migrations.RemoveField(
            model_name="game",
            name="meld_asked",
        ),
        migrations.RemoveField(
            model_name="game",
            name="meld_seen",
        ),
        migrations.RemoveField(
            model_name="game",
            name="opponents",
        ),
        migrations.RemoveField(
            model_name="game",
            name="partner",
        ),
        migrations.RemoveField(
            model_name="game",
            name="refusals",
        ),
        migrations.RemoveField(
            model_name="playeddeal",
            name="advised",
        ),
        migrations.RemoveField(
            model_name="playeddeal",
            name="illegal_tries",
        ),
        migrations.RemoveField(
            model_name="playeddeal",
            name="meld_answer",
        ),
        migrations.RemoveField(
            model_name="playeddeal",
            name="points_lost",
        ),
        migrations.RemoveField(
            model_name="playeddeal",
            name="review",
        ),
        migrations.AddField(
            model_name="game",
            name="learners",
            field=models.ManyToManyField(
                related_name="games", through="game.Seat", to="accounts.learner"
            ),
        ),
    ]
