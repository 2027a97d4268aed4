"""Fail if a string lacks a translation, or a translation uses a placeholder that is not there.

The strings are extracted afresh from a copy of the source, so this needs GNU gettext.
"""

import os
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import polib
from django.conf import settings
from django.core.management import call_command

ROOT = Path(__file__).resolve().parent.parent
SOURCES = ("pinochle_site", "game", "lessons", "templates")
LOCALE = Path("pinochle_site", "locale")


def extract_afresh(copy):
    for name in SOURCES:
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    os.chdir(copy)
    settings.configure(LOCALE_PATHS=[copy / LOCALE])
    django.setup()
    call_command("makemessages", all=True, no_obsolete=True, verbosity=0)
    os.chdir(ROOT)
    return {path.parts[-3]: polib.pofile(path) for path in (copy / LOCALE).glob("*/*/*.po")}


def placeholders(*texts):
    return set(re.findall(r"%\((\w+)\)", " ".join(texts)))


def problems(catalogue):
    for entry in catalogue:
        where = f"{entry.occurrences[0][0]}: {entry.msgid!r}"
        used = placeholders(entry.msgstr, *entry.msgstr_plural.values())
        if not entry.translated():
            yield f"{where} is not translated"
        elif unknown := used - placeholders(entry.msgid, entry.msgid_plural):
            yield f"{where} has no placeholder {', '.join(sorted(unknown))}"


def main():
    with TemporaryDirectory() as folder:
        catalogues = extract_afresh(Path(folder))
    found = [
        f"{code}: {each}" for code, entries in catalogues.items() for each in problems(entries)
    ]
    if found or not catalogues:
        sys.exit("\n".join(found) or "No catalogue was found.")
    for code, entries in catalogues.items():
        print(f"{code}: all {len(entries)} strings are translated")


if __name__ == "__main__":
    main()
