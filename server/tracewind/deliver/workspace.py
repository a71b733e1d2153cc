"""The folder that a page's files may name paths in. They are not trusted, so nothing outside it is touched."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

SKIPPED_FOLDERS = {"node_modules", "__pycache__"}
MOST_FOLDERS = 5000  # That one search looks into.


def repository_of(folder: Path) -> Path | None:
    folder = folder.resolve()
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


@dataclass(frozen=True)
class Workspace:
    root: Path  # Without symbolic links.
    _found: dict[str, Path] = field(default_factory=dict, compare=False)

    @classmethod
    def around(cls, page: Path, folders: Iterable[Path]) -> "Workspace":
        """The outermost of the folders that holds the page, or else the page's own."""
        own = page.parent.resolve()
        holders = [folder for folder in map(Path.resolve, folders) if own.is_relative_to(folder)]
        return cls(min(holders, key=lambda folder: len(folder.parts), default=own))

    def inside(self, folder: Path, path: str = "") -> Path | None:
        """Where a path leads from a folder, unless that is out of the workspace."""
        # By its spelling first: merely resolving a Windows share's path would contact its host.
        spelled = Path(os.path.normpath(folder.resolve() / path))
        try:
            return spelled if spelled.is_relative_to(self.root) and self.holds(spelled) else None
        except (OSError, RuntimeError, ValueError):  # Too long a name, a loop of links, or no valid name at all.
            return None

    def linked(self, folder: Path, path: str) -> Path | None:
        """As `inside`, for a page's URL, in which a leading slash means the workspace's root."""
        return self.inside(self.root if path.startswith("/") else folder, path.lstrip("/"))

    def holds(self, path: Path) -> bool:
        return path.resolve().is_relative_to(self.root)

    def file(self, folder: Path, path: str) -> Path | None:
        found = self.inside(folder, path)
        return found if found and os.path.isfile(found) else None  # noqa: PTH113 - Path's raises on a long name

    def files(self, endings: tuple[str, ...]) -> Iterator[Path]:
        for folder, subfolders, names in islice(os.walk(self.root), MOST_FOLDERS):
            subfolders[:] = sorted(name for name in subfolders if name[0] != "." and name not in SKIPPED_FOLDERS)
            paths = (Path(folder, name) for name in sorted(names) if name.lower().endswith(endings))
            yield from (path for path in paths if not path.is_symlink() and path.is_file())

    def search(self, key: str, near: Path, endings: tuple[str, ...], fits: Callable[[Path], bool]) -> Path | None:
        """The nearest file that fits. It is remembered under the key for as long as it does."""
        known = self._found.get(key)
        if known and self.file(known.parent, known.name) and fits(known):
            return known
        start = near.resolve()
        by_distance = sorted(self.files(endings), key=lambda path: len(Path(os.path.relpath(path, start)).parts))
        if found := next(filter(fits, by_distance), None):
            self._found[key] = found
        return found
