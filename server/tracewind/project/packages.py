"""Find the npm packages that a folder lies in."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from tracewind.core.project import Bounds, Package

MANIFEST = "package.json"
DEPENDENCY_KINDS = ("peerDependencies", "devDependencies", "dependencies")
LARGEST_FILE = 2 * 2**20  # Bytes. A larger manifest or stylesheet is a build's output.


def packages_around(folder: Path, bounds: Bounds) -> Iterator[Package]:
    """The nearest first. The folder need not exist yet."""
    folder = folder.resolve()
    for each in (folder, *folder.parents):
        if path := bounds.file(each, MANIFEST):
            manifest = read_json(path)
            dependencies = {name: span for kind in DEPENDENCY_KINDS for name, span in strings(manifest, kind).items()}
            yield Package(each, dependencies, tuple(strings(manifest, "scripts").values()))


def outermost_root(folder: Path) -> Path | None:
    """The monorepo that the folder lies in, or else its package. For a user who has named no workspace."""
    roots = [each for each in (folder, *folder.parents) if (each / MANIFEST).is_file()]
    monorepos = (
        each for each in roots if (each / "pnpm-workspace.yaml").exists() or "workspaces" in read_json(each / MANIFEST)
    )
    return next(monorepos, roots[0] if roots else None)


def read_text(path: Path) -> str:
    """A file that cannot be read offers nothing, and must not stop a page from being made."""
    try:
        return path.read_bytes().decode("utf-8-sig", errors="replace") if path.stat().st_size <= LARGEST_FILE else ""
    except OSError:
        return ""


def read_json(path: Path) -> Mapping[str, object]:
    try:
        value = json.loads(read_text(path))
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def strings(table: Mapping[str, object], key: str) -> dict[str, str]:
    entries = table.get(key)
    return {name: each for name, each in entries.items() if isinstance(each, str)} if isinstance(entries, dict) else {}
