"""Find a page's designs again, and bring new ones into the workspace."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from PIL import Image, UnidentifiedImageError

from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.record import DesignSource, UnreadableRecordError, parse_record
from tracewind.deliver.destination import Destination, relative_path
from tracewind.deliver.workspace import Workspace
from tracewind.design.formats import DESIGN_ENDINGS, FORMATS
from tracewind.design.load import format_of, load, load_recorded
from tracewind.schema.naming import slug

Stamp = tuple[int, int, int]  # A file's inode, time and size.


@dataclass(frozen=True)
class Part:
    """Which part of a file is the design. None keeps the page's earlier choice."""

    page: int | None = None  # Of a PDF.
    keep_frame: bool | None = None  # A window or browser around a screenshot.


AS_BEFORE = Part()


def load_part(path: Path, scale: float | None, part: Part, destination: Destination) -> Design:
    earlier = _earlier_part(path, destination)
    keep_frame = earlier.keep_frame if part.keep_frame is None else part.keep_frame
    return load(path, scale, page=part.page or earlier.page or 1, keep_frame=bool(keep_frame))


def part_taken(design: Design) -> str:
    """Says so, if it is less than the whole file."""
    notes = [f"page {design.page} of {design.pages}"] * (design.pages > 1)
    return ", ".join(notes + ["without the window around it"] * (design.frame == "cut"))


def find_design(source: DesignSource, folder: Path, workspace: Workspace) -> Path | None:
    """At its recorded path from the folder, or else by its content."""
    fits = partial(is_recorded, source)
    return workspace.file(folder, source.path) or workspace.search(source.sha256, folder, DESIGN_ENDINGS, fits)


def is_recorded(source: DesignSource, path: Path) -> bool:
    """Whether the file is the very one that the page was made from."""
    try:
        return _digest(path, stamp(path), None if source.frame == "cut" else source.size) == source.sha256
    except OSError:
        return False


def load_design(source: DesignSource, folder: Path, workspace: Workspace) -> tuple[Path, Design]:
    path = find_design(source, folder, workspace)
    if not path:
        raise TracewindError(
            f"The design {source.path} is not in {workspace.root}. "
            "Copy it into that folder; unless it has changed, any name will do."
        )
    design = load_recorded(path, source, source.scale)
    if design.box.width != source.box.width:
        raise TracewindError(
            f"{path} has another width than when the page was made. Update the page from it (tracewind sync)."
        )
    return path, design


def refuse_sketch(source: DesignSource) -> None:
    if source.sketch:
        raise TracewindError(
            f"{source.path} is a sketch, which cannot be measured. Generate or regenerate it with the Claude engine."
        )


def brought_in(
    design: Path, destination: Destination, workspace: Workspace | None, ending: str = ""
) -> tuple[Path, Mapping[Path, bytes]]:
    """The path to record, and the copy to write if the design lies outside the workspace."""
    return (design, {}) if workspace is None or workspace.holds(design) else copied_in(design, destination, ending)


def copied_in(design: Path, destination: Destination, ending: str = "") -> tuple[Path, Mapping[Path, bytes]]:
    data = design.read_bytes()
    suffix = format_of(design).lower()
    stem = (slug(design.stem) or "design").removesuffix(ending) + ending
    paths = (destination.designs / f"{stem}{f'-{number}' * (number > 1)}.{suffix}" for number in count(1))
    copy = next(path for path in paths if not os.path.lexists(path) or _holds(path, data))
    return copy, {copy: data}


def stamp(path: Path) -> Stamp:
    """Changes when the file does."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _earlier_part(path: Path, destination: Destination) -> Part:
    record = destination.record
    # What is wrong with the record is told when the page is claimed.
    with suppress(OSError, ValueError, UnreadableRecordError):
        if record.is_file() and not record.is_symlink():
            source = parse_record(record.read_bytes(), "").designs[0]
            if source.path == relative_path(path, record.parent) or (path.is_file() and is_recorded(source, path)):
                return Part(source.page, source.frame == "kept")
    return AS_BEFORE


def _holds(path: Path, data: bytes) -> bool:
    return not path.is_symlink() and path.is_file() and path.read_bytes() == data


@lru_cache(maxsize=4096)
def _digest(path: Path, _stamp: Stamp, size: tuple[int, int] | None) -> str | None:
    """A bitmap whose header shows another size is not read to its end."""
    try:
        with suppress(UnidentifiedImageError), Image.open(path, formats=FORMATS) as image:
            if size and sorted(image.size) != sorted(size):
                return None
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
