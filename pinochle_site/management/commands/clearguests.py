from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, call_command
from django.db import connection
from django.utils import timezone

from pinochle_site.accounts.models import Learner, User

BATCH = 100  # each is a short transaction, so that learners at the table do not wait


class Command(BaseCommand):
    help = "Delete guests whose session has run out, expired sessions and old rate-limit counts."

    def handle(self, **options: Any) -> str:
        now = timezone.now()
        # `last_active` is written at most once a day.
        since = now - timedelta(days=1, seconds=settings.SESSION_COOKIE_AGE)
        abandoned = Learner.objects.filter(user=None, last_active__lt=since)
        abandoned = abandoned.exclude(pk__in=User.objects.exclude(guest=None).values("guest"))
        deleted = 0
        while batch := list(abandoned.values_list("pk", flat=True)[:BATCH]):
            abandoned.filter(pk__in=batch).delete()
            deleted += len(batch)
        call_command("clearsessions")
        # Django drops expired entries only once the cache is full, and they name addresses.
        with connection.cursor() as cursor:
            moment = connection.ops.adapt_datetimefield_value(now)
            cursor.execute("DELETE FROM cache WHERE expires < %s", [moment])
        return f"Abandoned guests deleted: {deleted}"
