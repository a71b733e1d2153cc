"""The other generated pages of a page's package."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from tracewind.core.errors import TracewindError
from tracewind.core.record import RECORD_SUFFIX, THEME_CSS, Record
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.listing import project_files
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.linking import page_of_record, read_record, read_source
from tracewind.pipeline.projects import package_of

MOST_NEIGHBOURS = 200


@dataclass(frozen=True)
class Neighbour:
    destination: Destination
    theme: str

    @property
    def record(self) -> Record:
        return read_record(self.destination.record)


def neighbours(destination: Destination, workspace: Workspace) -> Iterator[Neighbour]:
    """The nearest first. Their records are read only when they are asked for."""
    own = destination.record.parent.resolve() / destination.record.name
    package = package_of(destination.page, workspace)
    paths = [path for path in project_files(destination.page, workspace, (RECORD_SUFFIX,)) if path != own]
    paths.sort(key=lambda path: len(Path(os.path.relpath(path, own.parent)).parts))
    for path in islice((each for each in paths if package_of(each, workspace) == package), MOST_NEIGHBOURS):
        with suppress(TracewindError):
            stack = None if page_of_record(path).exists() else read_record(path).stack
            page = workspace.file(path.parent, stack.page if stack else page_of_record(path).name)
            theirs = page and Destination.of(page)
            if theirs and theirs.record == path and (theme := workspace.file(theirs.assets, THEME_CSS)):
                yield Neighbour(theirs, read_source(theme))


def borrowers(destination: Destination, workspace: Workspace) -> list[Neighbour]:
    """Those that use the page's theme, or a file of its assets folder."""

    def borrows(other: Neighbour) -> bool:
        folder = f"{relative_path(destination.assets, other.destination.assets)}/"
        with suppress(TracewindError):
            texts = (other.theme, read_source(other.destination.record))
            return any(f'"{each}' in text for text in texts for each in (folder, quote(folder, safe="/@")))
        return False

    return [other for other in neighbours(destination, workspace) if borrows(other)]
