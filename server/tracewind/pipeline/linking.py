"""Find a page's record and assets, wherever the user has moved them in the workspace."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path, PurePosixPath

from tracewind.align.alignment import Alignment, align
from tracewind.align.markup import parse
from tracewind.align.references import stylesheet_links
from tracewind.align.tokens import Span
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import ASSETS_SUFFIX, RECORD_SUFFIX, THEME_CSS, Record, UnreadableRecordError, parse_record
from tracewind.core.typefaces import introduce
from tracewind.deliver.destination import PAGE_SUFFIX, Destination, relative_path
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.components.parts import BLOCK_EDGE
from tracewind.pipeline.components.view import View
from tracewind.pipeline.designs import find_design, load_design


@dataclass(frozen=True)
class Source:
    """A page's HTML, as an editor or the disk has it. For one in React or Vue, it is read from its components."""

    path: Path
    text: str
    workspace: Workspace
    view: View | None = None
    record: Path | None = None  # Of a view, which takes its head from there.
    asked: Path | None = None  # The file of a view that a request came from.
    selection: Span | None = None  # In that file.

    @property
    def file(self) -> Path:
        return self.asked or self.path

    @property
    def files(self) -> list[Path]:
        return [*self.view.sources] if self.view else [self.path]

    @property
    def file_text(self) -> str:
        return self.view.sources[self.file].text if self.view else self.text

    def for_browser(self, markup: str) -> str:
        """Of markup that was made from the text. A component's conditions take no room."""
        return BLOCK_EDGE.sub("", markup) if self.view else markup

    def line(self, offset: int) -> tuple[Path, int]:
        return self.view.line(offset) if self.view else (self.path, self.text.count("\n", 0, offset) + 1)


@dataclass(frozen=True)
class Link:
    source: Source
    destination: Destination
    record: Record

    def __post_init__(self) -> None:
        introduce(self.record.tree.type.own, self.destination.assets, self.source.workspace)

    @property
    def alignment(self) -> Alignment:
        alignment = align(self.source.text, self.record.sections)
        return replace(alignment, locate=self.source.view.line) if self.source.view else alignment

    def design_path(self, index: int) -> Path | None:
        return find_design(self.record.designs[index], self.destination.record.parent, self.source.workspace)

    def load_design(self, index: int) -> tuple[Design, str]:
        """With its path for the record, which is another if the file has moved."""
        folder = self.destination.record.parent
        path, design = load_design(self.record.designs[index], folder, self.source.workspace)
        return design, relative_path(path, folder)


def find_link(source: Source) -> Link | None:
    """By the page's name, or by the stylesheet that it links to, or by its content."""
    workspace, usual = source.workspace, Destination.of(source.path)
    if source.view:
        return _component_link(source, source.record) if source.record else None
    linked = [path for _, path in stylesheet_links(parse(source.text))]
    folders = [folder for path in linked if (folder := workspace.inside(source.path.parent, path)) and folder.is_dir()]
    named = [usual.record, *(folder.with_suffix(RECORD_SUFFIX) for folder in folders)]
    record = next((path for path in named if workspace.file(path.parent, path.name)), None)
    if not record and (linked or REGION_ATTRIBUTE in source.text):
        record = workspace.search(str(source.path), usual.page.parent, (RECORD_SUFFIX,), lambda at: _fits(at, source))
    if not record:
        return None
    beside = record.with_name(record.name.removesuffix(RECORD_SUFFIX) + ASSETS_SUFFIX)
    if beside.is_dir() and (not folders or any(map(beside.samefile, folders))):
        assets = beside
    else:
        assets = folders[0] if folders else _moved_assets(source, linked) or beside
    return Link(source, replace(usual, assets=assets, record=record), read_record(record))


def require_link(source: Source) -> Link:
    if link := find_link(source):
        return link
    raise TracewindError(
        f"{source.path.name} is not linked to a design: {Destination.of(source.path).record.name} is missing. "
        "Restore it, or generate the page from its design."
    )


def read_record(path: Path) -> Record:
    try:
        return _parsed(path.read_bytes(), str(path))
    except OSError as error:
        raise UnreadableRecordError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from None


def read_source(path: Path) -> str:
    """Every byte comes back from `encode_source`, whatever the file's encoding."""
    try:
        return path.read_bytes().decode(errors="surrogateescape")
    except OSError as error:
        raise TracewindError(f"{path} cannot be read: {error.strerror}. Check the path and its permissions.") from None


def encode_source(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def page_of_record(record: Path) -> Path:
    return record.with_name(record.name.removesuffix(RECORD_SUFFIX) + PAGE_SUFFIX)


_parsed = lru_cache(maxsize=16)(parse_record)


def _component_link(source: Source, path: Path) -> Link:
    """The assets stay where they were generated, if the page has moved."""
    record = read_record(path)
    first = source.workspace.inside(path.parent, record.stack.page) if record.stack else None
    folders = (Destination.of(page).assets.with_name(path.parent.name) for page in (source.path, first) if page)
    usual = Destination.of(source.path).assets.with_name(path.parent.name)
    return Link(source, Destination(source.path, next(filter(Path.is_dir, folders), usual), path), record)


def _fits(record: Path, source: Source) -> bool:
    """Whether the record has lost its page, and most of its sections stand in this one."""
    with suppress(UnreadableRecordError):
        if not page_of_record(record).exists():
            alignment = align(source.text, read_record(record).sections)
            return len(alignment.sections) > len(alignment.missing)
    return False


def _moved_assets(source: Source, linked: list[str]) -> Path | None:
    names = {PurePosixPath(path).name for path in linked}
    key, near = f"{source.path}{ASSETS_SUFFIX}", source.path.parent
    theme = source.workspace.search(key, near, (THEME_CSS,), lambda path: path.parent.name in names) if names else None
    return theme.parent if theme else None
