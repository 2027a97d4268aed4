"""Put the templates and the compiled translations into the wheel."""

from pathlib import Path
from runpy import run_path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteFiles(BuildHookInterface):
    def initialize(self, version, build_data):
        if version == "editable":
            return
        root = Path(self.root)
        included = build_data["force_include"]
        included[str(root / "templates")] = "pinochle_site/templates"
        translations = run_path(str(root / "pinochle_site" / "translations.py"))
        for catalogue in translations["compile_translations"]():
            included[str(catalogue)] = catalogue.relative_to(root).as_posix()
