"""Keep a page's originals after the user has moved them, the page or its assets folder."""

from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from tracewind.core.page import AssetLink
from tracewind.core.record import Record
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.stamping import stamped


def with_moved_originals(
    record: Record, old: Destination, new: Destination, now: Callable[[Path], Path], workspace: Workspace
) -> Record:
    """The recorded markup follows too, so that the mended paths do not count as the user's edits."""
    assets, urls = dict(record.tree.assets), {}
    for name, source in record.tree.assets.items():
        if (original := source.original) and (file := workspace.file(new.assets, str(now(old.assets / original.path)))):
            path = relative_path(file, new.assets)
            assets[name] = source.model_copy(update={"original": original.model_copy(update={"path": path})})
            urls[_setting(original.path, old)] = _setting(path, new)
    if assets == record.tree.assets and all(before == after for before, after in urls.items()):
        return record

    def mended(line: str) -> str:
        return next((line.replace(before, after) for before, after in urls.items() if before in line), line)

    page = tuple(
        mended(part) if isinstance(part, str) else part.model_copy(update={"markup": tuple(map(mended, part.markup))})
        for part in record.page
    )
    tree = record.tree.model_copy(update={"assets": assets})
    return stamped(record, record.model_copy(update={"page": page, "tree": tree}))


def _setting(path: str, destination: Destination) -> str:
    return f'src="{quote(AssetLink("", path).path(destination.assets_from_page), safe="/@")}"'
