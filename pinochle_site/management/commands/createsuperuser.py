from typing import Any

from django.core.management import BaseCommand, CommandError


class Command(BaseCommand):
    help = "Not available: no account can see another's data, and there is no admin site."

    def handle(self, **options: Any) -> None:
        raise CommandError(f"{self.help} To help a learner in, use changepassword ADDRESS.")
