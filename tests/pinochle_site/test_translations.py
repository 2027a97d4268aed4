import gettext
import os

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
