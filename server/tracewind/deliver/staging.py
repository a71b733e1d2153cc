"""Replace a page's files together.

Everything is first written to a staging folder, so that committing is only a series of renames, which a failure
undoes. A kill leaves that folder behind, and the record in it tells the next run which files are ours.
"""

import os
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tracewind.core.record import COMPILED_CSS, THEME_CSS, Record, print_record
from tracewind.deliver.destination import Destination, require_plain_file
from tracewind.deliver.turns import turn_to_write
from tracewind.deliver.workspace import repository_of

FOLDER_PREFIX = ".tracewind-"
PENDING_RECORD = "record.json"
GIT_ATTRIBUTES = ".gitattributes"
UNION_MERGE = f"""\
# Two branches that each added rules here both keep them. After a merge, `tracewind sync` tidies {COMPILED_CSS}.
{COMPILED_CSS} merge=union linguist-generated
{THEME_CSS} merge=union
"""


@dataclass(frozen=True)
class Change:
    target: Path
    new: Path | None  # None removes the target.
    old: Path | None  # A copy to restore; None if there was no such file.

    def apply(self) -> None:
        _put(self.new, self.target)

    def undo(self) -> None:
        _put(self.old, self.target)


@dataclass(frozen=True)
class Staged:
    destination: Destination
    changes: tuple[Change, ...]  # The record's is last.

    def commit(self) -> None:
        begun: list[Change] = []
        try:
            for change in self.changes:
                begun.append(change)
                change.apply()
        except BaseException:
            for change in reversed(begun):
                with suppress(OSError):
                    change.undo()
            raise
        if any(change.target == self.destination.record for change in self.changes):
            for folder in _staging_folders(self.destination):
                shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def stage(
    destination: Destination, files: Mapping[Path, bytes], stale: Sequence[Path], record: Record | None
) -> Iterator[Staged]:
    """Leaving the block without a commit leaves no trace."""
    folder = destination.assets / f"{FOLDER_PREFIX}{uuid.uuid4().hex[:8]}"
    attributes = destination.assets / GIT_ATTRIBUTES
    if record and repository_of(destination.page.parent) and not os.path.lexists(attributes):
        files = {**files, attributes: UNION_MERGE.encode()}
    parents = {parent for path in (folder, *files) for parent in path.parents}
    missing = sorted(parent for parent in parents if not parent.exists())
    try:
        for each in (*missing, folder):
            each.mkdir(exist_ok=True)
        wanted = [
            *((path, data) for path, data in files.items() if _differs(path, data)),
            *((path, None) for path in stale),
        ]
        changes = [_prepare(path, data, folder / str(index)) for index, (path, data) in enumerate(wanted)]
        if record:
            changes.append(_prepare(destination.record, print_record(record).encode(), folder / PENDING_RECORD))
        yield Staged(destination, tuple(changes))
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        for each in reversed(missing):
            with suppress(OSError):  # Only an empty folder goes.
                each.rmdir()


def write_files(destination: Destination, files: Mapping[Path, bytes], record: Record | None = None) -> None:
    with destination.explaining_errors(), turn_to_write(destination):
        destination.check_writable()
        with stage(destination, files, (), record) as staged:
            staged.commit()


def pending_records(destination: Destination) -> list[Path]:
    paths = (folder / PENDING_RECORD for folder in _staging_folders(destination))
    return [path for path in paths if path.is_file() and not path.is_symlink()]


def _staging_folders(destination: Destination) -> list[Path]:
    return sorted(path for path in destination.assets.glob(f"{FOLDER_PREFIX}*") if not path.is_symlink())


def _differs(path: Path, data: bytes) -> bool:
    require_plain_file(path)
    return not path.exists() or path.read_bytes() != data


def _prepare(target: Path, data: bytes | None, staged: Path) -> Change:
    old = Path(shutil.copy2(target, staged.with_suffix(".old"))) if target.exists() else None
    if data is None:
        return Change(target, None, old)
    with staged.open("xb") as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if old:
        shutil.copymode(target, staged)
    return Change(target, staged, old)


def _put(source: Path | None, target: Path) -> None:
    if source:
        source.replace(target)
    else:
        target.unlink(missing_ok=True)
