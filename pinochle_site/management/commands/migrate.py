from typing import Any

from django.core.management.commands import migrate

from pinochle_site.storage import migrating_alone


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with migrating_alone():
            super().handle(*args, **options)
