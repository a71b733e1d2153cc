"""From a file to the source of the page that it is part of."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import RECORD_SUFFIX, UnreadableRecordError
from tracewind.deliver.destination import Destination, stack_of
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.components.files import Files, Read, parsed_file
from tracewind.pipeline.components.view import View, recorded_frame
from tracewind.pipeline.linking import Source, read_record, read_source


def saved_source(path: Path, workspace: Workspace) -> Source:
    return open_source(path.parent.resolve() / path.name, read_source(path), workspace, saved_text)


def saved_text(path: Path) -> str | None:
    return read_source(path) if path.is_file() else None


def open_source(path: Path, text: str, workspace: Workspace, read: Read) -> Source:
    """`read` gives the other files of a page in React or Vue. A file that no page shows is a page itself."""
    if stack_of(path) == "html":
        return Source(path, text, workspace)

    def source(page: Path, record: Path | None) -> Source:
        frame = None
        with suppress(UnreadableRecordError):  # Finding the link tells of that.
            frame = recorded_frame(read_record(record)) if record else None
        view = View.of(Files(page, workspace, lambda each: text if each == path else read(each)), frame)
        return Source(page, view.text, workspace, view, record, path)

    def shows_it(record: Path) -> Source | None:
        page = _page_of(record, workspace)
        found = source(page, record) if page and (page == path or read(page) is not None) else None
        return found if found and found.view and path in found.view.sources else None

    usual = Destination.of(path).record
    folder = parsed_file(path, text).folder
    near = [
        each for each in (usual, *sorted(folder.glob(f"*{RECORD_SUFFIX}"))) if workspace.file(each.parent, each.name)
    ]
    if found := next(filter(None, map(shows_it, near)), None):
        return found
    for record in (*(each for each in near if each == usual), *_records_of_imports(path, text, workspace)):
        page = _page_of(record, workspace)
        if not page or page == path or read(page) is None:  # The page was moved here, or the record is damaged.
            return source(path, record)
    if REGION_ATTRIBUTE in text:  # A section that was moved out of its page's folder.
        moved = workspace.search(str(path), path.parent, (RECORD_SUFFIX,), lambda each: bool(shows_it(each)))
        if found := shows_it(moved) if moved else None:
            return found
    return source(path, None)


def _page_of(record: Path, workspace: Workspace) -> Path | None:
    with suppress(UnreadableRecordError):
        stack = read_record(record).stack
        return workspace.inside(record.parent, stack.page) if stack else None
    return None


def _records_of_imports(path: Path, text: str, workspace: Workspace) -> Iterator[Path]:
    file, files = parsed_file(path, text), Files(path, workspace, saved_text)
    targets = (files.target(file, each.source) for each in file.script.imports.values())
    for folder in dict.fromkeys(target.parent for target in targets if target and target.parent != path.parent):
        records = sorted(folder.glob(f"*{RECORD_SUFFIX}"))
        yield from (each for each in records if workspace.file(folder, each.name) and _page_of(each, workspace))
