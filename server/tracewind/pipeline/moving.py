"""Keep pages linked after the user has renamed or moved files."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import quote

from tracewind.align.markup import parse
from tracewind.align.references import references
from tracewind.align.splices import Splice
from tracewind.core.digest import file_digest
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.record import ASSETS_SUFFIX, RECORD_SUFFIX, THEME_CSS, Record, UnreadableRecordError
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.staging import write_files
from tracewind.deliver.workspace import Workspace
from tracewind.pipeline.linking import Source, encode_source, find_link, page_of_record, read_record, read_source
from tracewind.pipeline.pictures.moved import with_moved_originals
from tracewind.writers.stylesheet import source_rule


@dataclass(frozen=True)
class Moves:
    """Files and folders that have already been moved, from their old paths to their new."""

    paths: Mapping[Path, Path]

    def now(self, old: Path) -> Path:
        old = Path(os.path.normpath(old))
        moved = (new / old.relative_to(each) for each, new in self.paths.items() if old.is_relative_to(each))
        return next(moved, old)

    def formerly(self, new: Path) -> Path:
        return Moves({after: before for before, after in self.paths.items()}).now(new)


def moved_pages(moves: Moves, workspace: Workspace) -> Iterator[tuple[Path, Path]]:
    """Each page in the workspace that has a record, and where that record is."""
    for record in workspace.files((RECORD_SUFFIX,)):
        for page in (moves.now(page_of_record(moves.formerly(record))), page_of_record(record)):
            if workspace.file(page.parent, page.name):
                yield page, record
                break


def mended_paths(source: Source, moves: Moves) -> list[Splice]:
    """For the page's paths into an assets folder, and to its sections' pictures, that no longer lead there."""
    splices, folder, workspace = [], source.path.parent, source.workspace
    for tag in parse(source.text).walk():
        for reference in references(tag, source.text):
            path = reference.path
            is_ours = f"{ASSETS_SUFFIX}/" in (path or "") or (
                tag.name == "img" and any(each.attribute(REGION_ATTRIBUTE) for each in tag.lineage())
            )
            if path and is_ours and not workspace.file(folder, path):
                target = moves.now(moves.formerly(source.path).parent / path)
                if workspace.file(folder, str(target)):
                    splices.append(Splice(reference.span, quote(relative_path(target, folder), safe="/@")))
    return splices


def relink(source: Source, record_path: Path, moves: Moves) -> bool:
    """Puts the record beside its page, with its designs' new paths. Whether anything was written."""
    try:
        before = read_record(record_path)
    except UnreadableRecordError:  # Whatever needs this record will say so.
        return False
    beside = Destination.of(source.path).record
    target = record_path if os.path.lexists(beside) else beside
    record = _with_moved_designs(before, moves, moves.formerly(record_path).parent, target.parent, source.workspace)
    if target != record_path:
        record_path.rename(target)
    link = find_link(source)
    if not link or not link.destination.record.samefile(target):
        return False
    old = replace(link.destination, page=moves.formerly(source.path), assets=moves.formerly(link.destination.assets))
    record, files = with_moved_originals(record, old, link.destination, moves.now, source.workspace), {}
    if theme := source.workspace.file(link.destination.assets, THEME_CSS):
        old_rule = source_rule(relative_path(moves.formerly(source.path), moves.formerly(theme).parent))
        css = read_source(theme)
        mended = css.replace(old_rule, source_rule(relative_path(source.path, theme.parent)))
        if mended != css:
            files[theme] = encode_source(mended)
            record = _with_theme_digest(record, encode_source(css), files[theme])
    if files or record != before:
        write_files(replace(link.destination, record=target), files, record)
    return bool(files) or record != before or target != record_path


def _with_moved_designs(record: Record, moves: Moves, old: Path, new: Path, workspace: Workspace) -> Record:
    for index, design in enumerate(record.designs):
        if path := workspace.file(new, str(moves.now(old / design.path))):
            record = record.with_design(index, path=relative_path(path, new))
    if record.mobile and (path := workspace.file(new, str(moves.now(old / record.mobile.path)))):
        mobile = record.mobile.model_copy(update={"path": relative_path(path, new)})
        record = record.model_copy(update={"mobile": mobile})
    return record


def _with_theme_digest(record: Record, old: bytes, new: bytes) -> Record:
    """A theme that the user has not edited stays ours when we mend it."""
    if not record.is_our_theme(file_digest(THEME_CSS, old)):
        return record
    return record.model_copy(update={"files": record.files | {THEME_CSS: file_digest(THEME_CSS, new)}})
