"""Learn that a file was written, replaced or removed, whatever the editor tells us."""

import asyncio
import logging
import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

# Not opening and closing, which our own reading causes.
CHANGES: list[type[events.FileSystemEvent]] = [
    *(events.FileCreatedEvent, events.FileModifiedEvent, events.FileMovedEvent, events.FileDeletedEvent),
    *(events.DirCreatedEvent, events.DirMovedEvent, events.DirDeletedEvent),
]

logger = logging.getLogger(__name__)


class Watcher(events.FileSystemEventHandler):
    """It watches folders, since saving by rename makes another file of the same name."""

    def __init__(self, on_change: Callable[[Path], None]) -> None:
        """`on_change` is called in this event loop, with the page that the file belongs to."""
        self._loop, self._on_change = asyncio.get_running_loop(), on_change
        self._files: dict[Path, Collection[Path]] = {}  # By page.
        self._watches: dict[Path, ObservedWatch] = {}  # By folder.
        self._observer = Observer()
        self._observer.start()

    def watch(self, page: Path, files: Collection[Path]) -> None:
        """In place of the page's earlier ones. They need not exist, nor their folders."""
        self._files[page] = files
        self._files = {each: paths for each, paths in self._files.items() if paths}
        paths = (path for each in self._files.values() for path in each)
        folders = {next(folder for folder in path.parents if os.path.isdir(folder)) for path in paths}  # noqa: PTH112
        for folder in self._watches.keys() - folders:
            self._unwatch(folder)
        for folder in folders - self._watches.keys():
            try:
                self._watches[folder] = self._observer.schedule(self, str(folder), event_filter=CHANGES)
            except OSError as error:  # Such as the system's limit. Typing and saving still look at the design.
                logger.warning("%s cannot be watched: %s", folder, error)

    def files_of(self, page: Path) -> Collection[Path]:
        return self._files.get(page, ())

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = [Path(os.fsdecode(path)) for path in (event.src_path, event.dest_path) if path]
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self._changed, paths)

    def _changed(self, paths: list[Path]) -> None:
        for folder in self._watches.keys() & paths:  # It is gone, and one of the same name is another.
            self._unwatch(folder)
        for page, files in list(self._files.items()):
            if any(file.is_relative_to(path) for file in files for path in paths):
                self._on_change(page)

    def _unwatch(self, folder: Path) -> None:
        with suppress(KeyError):
            self._observer.unschedule(self._watches.pop(folder))
