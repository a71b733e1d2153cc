"""What each image of a workspace looks like, remembered outside the workspace until the file changes."""

import hashlib
import os
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tracewind.core.cache import cache_folder
from tracewind.core.progress import Progress
from tracewind.originals.decoding import decode
from tracewind.originals.looks import GRID, SEEN_SIDE, colours_of, is_opaque, thumbnail_of, views_of

FORMAT = 1  # Part of the file's name. Raise it when `looks` describes an image differently.
BATCH = 100  # Images that are stored together, so that a cancelled search keeps what it has done.
VIEW = np.dtype([("box", np.float32, 4), ("cells", np.uint8, (GRID, GRID, 4))])


class Entry(NamedTuple):
    path: bytes
    stamp: str  # The file's time and size.
    sha256: str = ""  # Empty for a file that is no picture.
    width: float = 0
    height: float = 0
    views: bytes = b""  # An array of VIEW.
    colours: bytes = b""  # These three only for an opaque image.
    thumbnail: bytes = b""
    thumbnail_width: int = 0

    @property
    def file(self) -> Path:
        return Path(os.fsdecode(self.path))


def indexed(root: Path, paths: Sequence[str], progress: Progress) -> list[Entry]:
    """Those of the files that are pictures, in the same order."""
    file = cache_folder() / "pictures" / f"{hashlib.sha256(os.fsencode(root)).hexdigest()[:16]}-{FORMAT}.sqlite"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        return _updated(file, paths, progress)
    except (OSError, sqlite3.Error):  # The cache is damaged, full or read-only. The next search starts a new one.
        with suppress(OSError):
            file.unlink()
        return _updated(":memory:", paths, progress)


def _updated(file: Path | str, paths: Sequence[str], progress: Progress) -> list[Entry]:
    with closing(sqlite3.connect(file)) as store, ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        store.execute(f"CREATE TABLE IF NOT EXISTS images ({', '.join(Entry._fields)}, PRIMARY KEY (path))")
        known = {row[0]: Entry(*row) for row in store.execute("SELECT * FROM images")}
        wanted = [Entry(os.fsencode(path), _stamp(path)) for path in paths]
        stale = [each for each in wanted if each.path not in known or known[each.path].stamp != each.stamp]
        for start in range(0, len(stale), BATCH):
            progress.check()
            if len(stale) > BATCH:
                progress.on_news(f"Indexing the project's pictures, once: {start} of {len(stale)}")
            fresh = list(pool.map(_described, stale[start : start + BATCH]))
            known |= {each.path: each for each in fresh}
            with store:
                store.executemany(f"REPLACE INTO images VALUES ({', '.join('?' * len(Entry._fields))})", fresh)
        unlisted = known.keys() - {each.path for each in wanted}
        with store:
            gone = [(path,) for path in unlisted if not os.path.lexists(path)]
            store.executemany("DELETE FROM images WHERE path = ?", gone)
        return [known[each.path] for each in wanted if known[each.path].sha256]


def _stamp(path: str) -> str:
    with suppress(OSError):
        status = os.stat(path)  # noqa: PTH116 - a Path takes longer to make
        return f"{status.st_mtime_ns} {status.st_size}"
    return ""


def _described(entry: Entry) -> Entry:
    path = entry.file
    if not (raster := decode(path, SEEN_SIDE)):
        return entry
    try:
        sha256 = hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:  # It has just gone.
        return entry
    views = np.array([(view.box, view.cells) for view in views_of(raster.pixels)], VIEW)
    entry = Entry(entry.path, entry.stamp, sha256, *raster.size, views.tobytes())
    if not is_opaque(raster.pixels):
        return entry
    small = thumbnail_of(raster.pixels)
    return entry._replace(
        colours=colours_of(small).tobytes(), thumbnail=small.tobytes(), thumbnail_width=small.shape[1]
    )
