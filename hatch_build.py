"""Take Tailwind, the fonts and the icons from npm into the package, so that no third-party file is committed."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = "server/tracewind/bundled"
INPUTS = ("package.json", "package-lock.json", "build.js", "tailwind.js", "icons.py")
# The icons' index is made by the code that reads it.
INDEXING = ("core/icons.py", "scene/icons/drawing.py", "scene/icons/signature.py")


class VendorHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        vendor, bundled = Path(self.root, "vendor"), Path(self.root, BUNDLED)
        inputs = [*(vendor / name for name in INPUTS), *(bundled.parent / name for name in INDEXING)]
        digest = hashlib.sha256(b"".join(map(Path.read_bytes, inputs))).hexdigest()
        stamp = bundled / "built-from.sha256"
        if not stamp.is_file() or stamp.read_text(encoding="ascii") != digest:
            _run(vendor, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund")
            shutil.rmtree(bundled, ignore_errors=True)
            _run(vendor, "node", "build.js", str(bundled))
            _run(vendor, sys.executable, "icons.py", str(bundled))
            stamp.write_text(digest, encoding="ascii")
        build_data["artifacts"].append(f"/{BUNDLED}")


def _run(folder: Path, program: str, *arguments: str) -> None:
    executable = shutil.which(program)  # On Windows npm is npm.cmd, which only a search finds.
    if executable is None:
        raise SystemExit(
            f"Building Tracewind takes Tailwind, fonts and icons from npm, but `{program}` is not on PATH. "
            "Install Node.js 20 or later, or install a built wheel, which needs no Node."
        )
    if subprocess.run([executable, *arguments], cwd=folder, check=False).returncode:
        raise SystemExit(f"`{program} {arguments[0]}` failed in {folder}. Its output above says why.")
