"""Finished replies on disk, so that a rerun pays for nothing twice. A cache that fails only costs money."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from tracewind.core.cache import cache_folder

LIFETIME = 30 * 24 * 3600  # Seconds.


class ReplyCache:
    """It lies outside the workspace, so that no repository can plant a reply."""

    def __init__(self) -> None:
        self._folder = cache_folder() / "replies"
        with suppress(OSError):
            for path in self._folder.glob("*.json"):
                if path.stat().st_mtime < time.time() - LIFETIME:
                    path.unlink()

    def get(self, request: object) -> str | None:
        with suppress(OSError, ValueError):  # As JSON, a half-written file does not pass for a short reply.
            return str(json.loads(self._path(request).read_bytes()))
        return None

    def put(self, request: object, reply: str) -> None:
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path(request).write_text(json.dumps(reply))

    def _path(self, request: object) -> Path:
        return self._folder / f"{hashlib.sha256(json.dumps(request, sort_keys=True).encode()).hexdigest()}.json"
