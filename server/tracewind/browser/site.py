"""The only files that a rendered page can load."""

import mimetypes
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from tracewind.core import bundled

TYPES = mimetypes.MimeTypes()  # Python's own table: Windows' registry may call a stylesheet plain text.


@dataclass(frozen=True)
class Site:
    """What lies in a folder, and Tracewind's own fonts."""

    root: Path
    files: Mapping[Path, bytes] = field(default_factory=dict)  # Not saved yet. They hide those on disk.

    def read(self, url: str) -> bytes | None:
        parts = urlsplit(url)
        if parts.scheme != "file":
            return None
        path = Path(os.path.normpath(url2pathname(f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path)))
        # To a page's author, a leading slash means the site's root.
        from_root = self.root.resolve() / path.relative_to(path.anchor)
        return next((data for data in map(self._read, (path, from_root)) if data is not None), None)

    def _read(self, path: Path) -> bytes | None:
        folders = (self.root.resolve(), bundled.FOLDER.resolve(), bundled.FOLDER)
        unsaved = (data for each, data in self.files.items() if each.name == path.name and each.resolve() == path)
        try:
            if (data := next(unsaved, None)) is not None:
                return data
            # By its spelling first: merely resolving a Windows share's path would contact its host.
            inside = any(map(path.is_relative_to, folders)) and any(map(path.resolve().is_relative_to, folders))
            return path.read_bytes() if inside and path.is_file() else None
        except (OSError, RuntimeError, ValueError):  # Too long a name, a loop of links, or no valid name at all.
            return None


@dataclass(frozen=True)
class WatchedSite(Site):
    """Remembers what it was asked for, and what it gave."""

    served: dict[str, bytes | None] = field(default_factory=dict)  # By URL.

    def read(self, url: str) -> bytes | None:
        self.served[url] = super().read(url)
        return self.served[url]


def content_type(url: str, data: bytes) -> str:
    kind = TYPES.guess_type(urlsplit(url).path)[0] or "application/octet-stream"
    is_utf8 = kind.startswith("text/") and data.decode(errors="ignore").encode() == data
    return f"{kind}; charset=utf-8" if is_utf8 else kind
