"""Back up and restore the SQLite database, through SQLite's own online copy."""

import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader


def back_up(target: Path) -> Path:
    """`target` is a new file, or a folder in which to make one."""
    database = _database()
    if not database.exists():
        raise CommandError(f"There is no database at {database} yet.")
    if target.is_dir():
        target /= _dated("pinochle")
    if target.exists():
        raise CommandError(f"{target} exists already. Choose another name.")
    try:
        # The file gets its name only once it is whole.
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _copy(database, draft)
            with closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot back up to {target}: {error}") from error
    return target


def restore(backup: Path) -> Path | None:
    """Returns where the database that was replaced has been kept."""
    database = _database()
    _check(backup)
    if database.exists() and database.samefile(backup):
        raise CommandError(f"{backup} is the database itself, not a backup.")
    connection.close()
    kept = database.with_name(_dated("before-restore")) if database.exists() else None
    if kept and _is_sound(database):
        back_up(kept)
    elif kept:  # too damaged to copy, or to be copied into
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{database}{suffix}")).exists():
                shutil.move(part, f"{kept}{suffix}")
    try:
        _copy(backup, database)
    except sqlite3.Error as error:
        raise CommandError(f"Cannot restore {backup}: {error}") from error
    return kept


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise CommandError(f"There is no file at {backup}.")
    if not _is_sound(backup):
        raise CommandError(f"{backup} is damaged, or is not a database. Nothing has changed.")
    with closing(_open_to_read(backup)) as source:
        try:
            applied = set(source.execute("SELECT app, name FROM django_migrations"))
        except sqlite3.Error:
            applied = set()
    if not {("accounts", "0001_initial"), ("game", "0001_initial")} <= applied:
        raise CommandError(f"{backup} is not a Pinochle School backup. Nothing has changed.")
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{backup} was made by a later version: upgrade, then restore it.")


def _is_sound(path: Path) -> bool:
    try:
        with closing(_open_to_read(path)) as source:
            return source.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return False
        raise CommandError(f"Cannot read {path}: {error}. Nothing has changed.") from error


def _copy(source: Path, target: Path) -> None:
    with closing(_open_to_read(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def _open_to_read(path: Path) -> sqlite3.Connection:
    # SQLite takes a file: URI only with an empty host, so a Windows share goes in the path.
    where = quote(os.fsencode(path.resolve().as_posix()), safe="/:")
    return sqlite3.connect(f"file:///{where.removeprefix('/')}?mode=ro", uri=True)


def _database() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError("This command is for SQLite. On PostgreSQL, use pg_dump and pg_restore.")
    return Path(connection.settings_dict["NAME"])


def _dated(name: str) -> str:
    return f"{name}-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
