"""Decide which files of an earlier run go when a page is generated again."""

import re
from collections.abc import Collection
from pathlib import Path

from tracewind.deliver.destination import Destination
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import Ownership
from tracewind.deliver.workspace import Workspace

SOURCE_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".vue", ".mdx", ".astro")


def stale_files(ownership: Ownership, output: Output) -> list[Path]:
    """None goes while other code imports one of them, for that one may import the rest."""
    stale = ownership.stale_assets(output.assets) + ownership.stale_components(output.components)
    destination = ownership.destination
    if stale and destination.stack != "html":
        replaced = {path.resolve() for path in (destination.page, *stale, *output.components)}
        return [] if _is_imported(stale, destination, replaced) else stale
    return stale


def _is_imported(files: list[Path], destination: Destination, replaced: Collection[Path]) -> bool:
    folder = destination.components.resolve()
    names = "|".join(rf"{re.escape(path.stem)}(\.\w+)?" for path in files)
    from_afar = re.compile(rf"/{re.escape(folder.name)}/(\w+/)?({names})['\"]".encode())
    from_beside = re.compile(rf"/({names})['\"]".encode())
    sources = (path for path in Workspace(folder.parent.parent).files(SOURCE_ENDINGS) if path not in replaced)
    return any((from_beside if path.parent == folder else from_afar).search(path.read_bytes()) for path in sources)
