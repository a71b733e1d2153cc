"""Install the project's Python and npm dependencies, when the files that list them have changed."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)


def run(*command: str | Path) -> None:
    """Run a step in the project's root, with its output on stderr, and stop the script if it fails."""
    shown = " ".join(map(str, command))
    print(f"+ {shown}", file=sys.stderr, flush=True)
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Failed: {shown}")


def npm() -> str:
    return shutil.which("npm") or sys.exit("npm is not on the PATH. Install Node 20 or later.")


def install_package(extra: str = "") -> None:
    """Make .venv, with Tracewind installed from this clone."""
    if not PYTHON.exists():
        _create_venv()
    sources = [ROOT / "pyproject.toml", ROOT / "vendor/package-lock.json"]
    with _if_changed(sources, VENV / f"installed-{extra or 'base'}") as changed:
        if changed:
            npm()  # The build hook needs it, and pip would bury that message.
            options = ("--quiet", "--no-compile", "--editable")  # Compiling all of torch takes minutes.
            run(PYTHON, "-m", "pip", "install", *options, f".[{extra}]" if extra else ".")


def install_node_modules() -> None:
    with _if_changed([ROOT / "package-lock.json"], ROOT / "node_modules/.installed") as changed:
        if changed:
            run(npm(), "ci", "--ignore-scripts")


def install_test_projects() -> None:
    """The React, Next.js and Vue projects that the tests generate into share one node_modules."""
    folder = ROOT / "tests/stacks/projects"
    with _if_changed([folder / "package-lock.json"], folder / "node_modules/.installed") as changed:
        if changed:
            run(npm(), "ci", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund")


def _create_venv() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Tracewind needs Python {}.{} or later. Run this script with one.".format(*OLDEST_PYTHON))
    try:
        run(sys.executable, "-m", "venv", VENV)
    except BaseException:
        # Without python3-venv, Debian leaves an interpreter that has no pip.
        shutil.rmtree(VENV, ignore_errors=True)
        raise


@contextmanager
def _if_changed(sources: list[Path], stamp: Path) -> Iterator[bool]:
    """Tell whether the sources changed since the block last ran to its end."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    yield not stamp.exists() or stamp.read_text() != digest
    stamp.write_text(digest)
