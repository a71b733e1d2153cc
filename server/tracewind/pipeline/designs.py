"""Find a page's designs again, and bring new ones into the workspace."""

import hashlib
import os
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import count
from pathlib import Path

from PIL import Image

from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.record import DesignSource
from tracewind.deliver.destination import Destination
from tracewind.deliver.workspace import Workspace
from tracewind.design.load import FORMATS, load
from tracewind.schema.naming import slug

IMAGE_ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".avif", ".gif", ".bmp", ".tif", ".tiff")

Stamp = tuple[int, int, int]  # A file's inode, time and size.


def find_design(source: DesignSource, folder: Path, workspace: Workspace) -> Path | None:
    """At its recorded path from the folder, or else by its content."""
    fits = partial(is_recorded, source)
    return workspace.file(folder, source.path) or workspace.search(source.sha256, folder, IMAGE_ENDINGS, fits)


def is_recorded(source: DesignSource, path: Path) -> bool:
    """Whether the file is the very one that the page was made from."""
    try:
        return _digest(path, stamp(path), source.size) == source.sha256
    except OSError:
        return False


def load_design(source: DesignSource, folder: Path, workspace: Workspace) -> tuple[Path, Design]:
    path = find_design(source, folder, workspace)
    if not path:
        raise TracewindError(
            f"The design {source.path} is not in {workspace.root}. "
            "Copy it into that folder; unless it has changed, any name will do."
        )
    design = load(path, source.scale)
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
    design: Path, destination: Destination, workspace: Workspace | None
) -> tuple[Path, Mapping[Path, bytes]]:
    """The path to record, and the copy to write if the design lies outside the workspace."""
    return (design, {}) if workspace is None or workspace.holds(design) else copied_in(design, destination)


def copied_in(design: Path, destination: Destination) -> tuple[Path, Mapping[Path, bytes]]:
    data = design.read_bytes()
    with Image.open(design, formats=FORMATS) as image:
        suffix = (image.format or "png").lower()
    stem = slug(design.stem) or "design"
    paths = (destination.designs / f"{stem}{f'-{number}' * (number > 1)}.{suffix}" for number in count(1))
    copy = next(path for path in paths if not os.path.lexists(path) or _holds(path, data))
    return copy, {copy: data}


def stamp(path: Path) -> Stamp:
    """Changes when the file does."""
    status = path.stat()
    return status.st_ino, status.st_mtime_ns, status.st_size


def _holds(path: Path, data: bytes) -> bool:
    return not path.is_symlink() and path.is_file() and path.read_bytes() == data


@lru_cache(maxsize=4096)
def _digest(path: Path, _stamp: Stamp, size: tuple[int, int]) -> str | None:
    """Only an image of the right size is read to its end."""
    try:
        with Image.open(path, formats=FORMATS) as image:
            return hashlib.sha256(path.read_bytes()).hexdigest() if sorted(image.size) == sorted(size) else None
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
