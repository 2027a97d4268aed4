from django.apps.registry import Apps
from django.db import migrations

BATCH = 500
OF_SEAT = ("learner_id", "help", "meld_asked", "meld_answer", "meld_seen", "hints", "refusals")
OF_RECORD = ("advised", "illegal_tries", "meld_answer", "review", "points_lost")


def seat_the_owners(apps: Apps, schema_editor: object) -> None:
    game, seat, played, record = (
        apps.get_model("game", name) for name in ("Game", "Seat", "PlayedDeal", "DealRecord")
    )
    keys = list(game.objects.values_list("pk", flat=True))
    for start in range(0, len(keys), BATCH):
        games = game.objects.filter(pk__in=keys[start : start + BATCH])
        owners = {
            each.pk: seat(game=each, number=0, **{name: getattr(each, name) for name in OF_SEAT})
            for each in games
        }
        computers = [
            seat(game=each, number=number, level=each.partner if number == 2 else each.opponents)
            for each in games
            for number in (1, 2, 3)
        ]
        seat.objects.bulk_create([*owners.values(), *computers])
        record.objects.bulk_create(
            record(
                played=each,
                seat=owners[each.game_id],
                **{name: getattr(each, name) for name in OF_RECORD},
            )
            for each in played.objects.filter(game__in=list(owners))
        )


class Migration(migrations.Migration):
    """Each game's owner takes seat 0. To go back, restore a backup."""

    dependencies = [("game", "0002_seats")]
    operations = [migrations.RunPython(seat_the_owners)]
