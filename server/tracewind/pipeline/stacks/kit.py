"""Learn what the printers need to know of a page's project. Its files are read, and never run."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Literal

from tracewind.core.icons import Icon
from tracewind.core.project import Package
from tracewind.core.record import Record
from tracewind.deliver.destination import Destination
from tracewind.deliver.source_tree import ICONS, PUBLIC, route_folders
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.designs import Stamp, stamp
from tracewind.pipeline.projects import package_of
from tracewind.project.packages import MANIFEST, read_json
from tracewind.writers.stacks.catalogue import aliases
from tracewind.writers.stacks.icon_packages import MODULES
from tracewind.writers.stacks.kit import Kit
from tracewind.writers.stacks.tree import Import

NAMED_FONTS = (16, 1)  # The version of Next.js from which both its bundlers let us name a local font.
LARGEST_DECLARATIONS = 20 * 2**20  # Bytes. Those of the largest icon package have under half of that.


def kit_of(destination: Destination, workspace: Workspace, record: Record | None = None) -> Kit:
    """With a record, it is for adding to the files that are there; without, for printing them all anew."""
    page, folder = real(destination.page), destination.components.resolve()
    package = package_of(page, workspace)
    kind: Literal["react", "vue"] = "vue" if destination.stack == "vue" else "react"
    router: Literal["app", "pages"] | None = None
    if kind == "react" and package and package.framework == "next":
        router = "pages" if route_folders(page)[:1] == ["pages"] else "app"
    files = (path for each in (folder, folder / ICONS) for path in each.glob(f"*{page.suffix}")) if record else ()
    return Kit(
        kind,
        page,
        folder,
        destination.assets.resolve(),
        router,
        package.root / PUBLIC if package else None,
        partial(_packaged, kind, package, workspace),
        dict(buttons_of(record, folder, workspace)) if record else {},
        {path: path.read_text("utf-8", "replace") for path in files if workspace.file(path.parent, path.name)},
        bool(router and package and _next_version(package, workspace) >= NAMED_FONTS),
    )


def buttons_of(record: Record, folder: Path, workspace: Workspace) -> Iterator[tuple[str, Path]]:
    """Those that are still there, by their looks. `folder` holds the record."""
    for path, look in record.stack.buttons.items() if record.stack else ():
        if file := component_file(folder, path, workspace):
            yield look, file


def component_file(folder: Path, path: str, workspace: Workspace) -> Path | None:
    """Its name becomes an identifier."""
    file = workspace.file(folder, path)
    return file if file and file.stem.isascii() and file.stem.isidentifier() else None


def real(path: Path) -> Path:
    return path.parent.resolve() / path.name


def _packaged(kind: str, package: Package | None, workspace: Workspace, icon: Icon) -> Import | None:
    """Only what the installed version declares: packages rename and drop icons."""
    for module, alias in product(MODULES[kind], aliases(icon)):
        if package and module.package in package.dependencies and (pattern := module.export_pattern(alias)):
            path = _installed(f"{module.package}/{module.declarations}", package, workspace)
            if path and (found := pattern.search(_declarations(path, stamp(path)))):
                return Import(found[1], module.name, found[1])
    return None


def _next_version(package: Package, workspace: Workspace) -> tuple[int, ...]:
    """As installed, or else the least that the manifest allows. A tag such as "latest" is new enough."""
    manifest = _installed(f"next/{MANIFEST}", package, workspace)
    version = read_json(manifest).get("version") if manifest else package.dependencies["next"]
    return tuple(map(int, re.findall(r"[0-9]{1,4}", str(version)))) or NAMED_FONTS


def _installed(path: str, package: Package, workspace: Workspace) -> Path | None:
    folders = (each for each in (package.root, *package.root.parents) if each.is_relative_to(workspace.root))
    return next(filter(os.path.isfile, (each / "node_modules" / path for each in folders)), None)


@lru_cache(maxsize=8)
def _declarations(path: Path, _stamp: Stamp) -> str:
    with path.open(encoding="ascii", errors="replace") as file:
        return file.read(LARGEST_DECLARATIONS)
