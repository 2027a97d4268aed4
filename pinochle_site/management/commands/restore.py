from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, call_command

from pinochle_site.backups import restore


class Command(BaseCommand):
    help = "Put a backup in the SQLite database's place. What was there is kept beside it."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file made by the backup command")

    def handle(self, file: Path, **options: Any) -> None:
        kept = restore(file)
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Restored {file}")
        if kept:
            self.stdout.write(f"The database that it replaced is in {kept}")
