"""Compiles the catalogues in every build: a wheel, an sdist or an editable install."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CatalogueHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        for fault in runpy.run_path(str(Path(self.root, "scripts/catalogues.py")))["compile_all"]():
            self.app.display_warning(fault)
        build_data["artifacts"].append("/bot/views/locales/*.mo")  # .gitignore would else keep them out
