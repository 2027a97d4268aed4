import gettext
import os
import re
from pathlib import Path

import polib

from pinochle_site.translations import compile_translations


def test_a_catalogue_is_compiled_when_it_changes_and_only_then(tmp_path):
    source = tmp_path / "fr" / "LC_MESSAGES" / "django.po"
    source.parent.mkdir(parents=True)

    def translated():
        (compiled,) = compile_translations(tmp_path)
        with compiled.open("rb") as file:
            return gettext.GNUTranslations(file).gettext("trick")

    source.write_text('msgid "trick"\nmsgstr "levee"\n')
    assert translated() == "levee"
    source.write_text('msgid "trick"\nmsgstr "pli"\n')
    os.utime(source, (0, 0))
    assert translated() == "levee"
    os.utime(source.with_suffix(".mo"), (0, 0))
    source.touch()
    assert translated() == "pli"


def test_every_phrase_on_the_felt_is_in_the_catalogue(settings):
    """makemessages misses a second phrase inside one pair of braces, and says nothing."""
    known = {
        entry.msgid for entry in polib.pofile(settings.LOCALE_PATHS[0] / "fr/LC_MESSAGES/django.po")
    }
    felt = "".join(path.read_text("utf-8") for path in Path("templates/game/felt").iterdir())
    assert {phrase for _, phrase in re.findall(r"""\b_\((["'])(.+?)\1\)""", felt)} <= known
