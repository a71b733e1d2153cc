"""Where the pages that are scored come from."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

import tracewind
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.evaluation.folder import Folder, digest


class Maker(Protocol):
    @property
    def name(self) -> str: ...

    def page(self, reference: Path, folder: Folder) -> Path:
        """The page that stands for a reference page."""


@dataclass(frozen=True)
class GivenPages:
    """Another tool's."""

    source: Path

    @property
    def name(self) -> str:
        return self.source.resolve().name

    def page(self, reference: Path, folder: Folder) -> Path:
        if not (page := self.source / reference.name).is_file():
            raise TracewindError(f"{page} does not exist.")
        return page


@dataclass(frozen=True)
class OwnPages:
    """Made from ID.png, and again only once that or Tracewind has changed."""

    name: str  # Of its own folder, so each way of making pages needs another.
    write: Callable[[Path, Path, Progress], object]  # From a design to a page, replacing what is there.

    def page(self, reference: Path, folder: Folder) -> Path:
        design = reference.with_suffix(".png")
        if not design.is_file():
            raise TracewindError(f"{design} does not exist, so there is nothing to generate from.")
        page, note = folder.inside(f"{self.name}/{reference.name}"), f"{self.name}/{reference.stem}.made.json"
        made_from = digest(design.read_bytes(), own_code())
        if not page.is_file() or folder.recall(note, str) != made_from:
            folder.keep(note, "")
            progress = Progress()
            with ThreadPoolExecutor(1) as pool:  # The browser's event loop has this thread.
                try:
                    pool.submit(self.write, design, page, progress).result()
                finally:
                    progress.cancel.set()
            folder.keep(note, made_from)
        return page


def _generate(design: Path, page: Path, progress: Progress) -> None:
    from tracewind.pipeline.generate import Request, generate

    generate(Request(design, page, force=True, alone=True), progress)


LOCAL = OwnPages("local", _generate)


@cache
def own_code() -> str:
    """A version would not tell that a checkout has changed."""
    roots = sorted(set(tracewind.__path__))
    paths = (path for root in roots for pattern in ("*.py", "*.md") for path in sorted(Path(root).rglob(pattern)))
    return digest(*map(Path.read_bytes, paths))
