"""Compile the translations without gettext's tools. The wheel's build hook uses this too."""

import os
from pathlib import Path

import polib

LOCALE_DIR = Path(__file__).parent / "locale"


def compile_translations(folder: Path = LOCALE_DIR) -> list[Path]:
    """Bring each .mo up to date with its .po, and return the .mo files. A wheel has no .po."""
    catalogues = []
    for source in folder.glob("*/LC_MESSAGES/*.po"):
        compiled = source.with_suffix(".mo")
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            # Another worker may be reading the old file, or writing a new one too.
            draft = source.with_suffix(f".{os.getpid()}.mo")
            polib.pofile(str(source)).save_as_mofile(str(draft))
            draft.replace(compiled)
        catalogues.append(compiled)
    return catalogues
