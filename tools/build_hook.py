"""Hatch build hook: puts the compiled engines and the built browser client into the wheel."""

import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildParlour(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        engines = runpy.run_path(str(Path(self.root, "tools", "build_engines.py")))["built"]()
        if version == "editable":
            return  # The Makefile builds the client of a checkout.
        if engines:
            build_data["force_include"][str(engines)] = f"parlour/bots/{engines.name}"
            build_data.update(pure_python=False, infer_tag=True)
        self._build_client()

    def _build_client(self) -> None:
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Parlour needs Node 20.19 or later. Install it and retry.")
        static = Path(self.root, "server", "parlour", "web", "static")
        # In a copy, so that the checkout's own node_modules is left alone.
        with tempfile.TemporaryDirectory() as folder:
            client = Path(folder, "client_js")
            skip = shutil.ignore_patterns("node_modules")
            shutil.copytree(Path(self.root, "client_js"), client, ignore=skip)
            subprocess.run([npm, "ci", "--no-audit", "--no-fund"], cwd=client, check=True)
            build = [npm, "run", "build", "--", "--outDir", str(static)]
            subprocess.run(build, cwd=client, check=True)
