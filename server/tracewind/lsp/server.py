"""The server's state, which its features share."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from tracewind.core.errors import TracewindError
from tracewind.deliver.workspace import Workspace
from tracewind.lsp.protocol import Protocol

if TYPE_CHECKING:
    from tracewind.lsp.hints import Watch
    from tracewind.lsp.marking import Marked
    from tracewind.lsp.watching import Watcher
    from tracewind.pipeline.history import History

Result = TypeVar("Result")


class Server(LanguageServer):
    def __init__(self) -> None:
        # Under incremental sync, pygls corrupts a document that holds U+2028 or a form feed.
        super().__init__("tracewind", version("tracewind"), types.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.busy_pages: set[Path] = set()
        self.workspaces: dict[Path, Workspace] = {}  # By their roots. They remember where moved files were found.
        self.histories: dict[Path, History] = {}
        self.diagnostics: dict[Path, dict[str, list[types.Diagnostic]]] = {}  # By page, then by feature.
        self.watches: dict[Path, Watch] = {}  # For the hints of the open pages.
        self.marked: dict[Path, Marked] = {}  # How far each open page is behind its design.
        self.watcher: Watcher | None = None
        self.warned: set[str] = set()  # What need not be said again on every save.
        self.stylesheets = asyncio.Lock()  # So that what was compiled last is what is written last.
        self.options: object = None  # The client's `initializationOptions`.
        self.client_name = ""
        # One thread: a conversion already uses every core, and the models are shared.
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pipeline")
        self._imports: dict[str, Future[ModuleType]] = {}

    @contextmanager
    def working_on(self, page: Path) -> Iterator[None]:
        if page in self.busy_pages:
            raise TracewindError(f"{page} is already being worked on. Wait for that to finish, or cancel it.")
        self.busy_pages.add(page)
        try:
            yield
        finally:
            self.busy_pages.remove(page)

    async def in_worker(self, work: Callable[[], Result]) -> Result:
        """Run slow work without holding up other requests."""
        return await asyncio.wrap_future(self._worker.submit(work))

    async def imported(self, module: str) -> ModuleType:
        """Only the first call waits for the worker."""
        if module not in self._imports:
            self._imports[module] = self._worker.submit(import_module, module)
        if self._imports[module].done():  # Without a pause, in which the documents could change under a request.
            return self._imports[module].result()
        return await asyncio.shield(asyncio.wrap_future(self._imports[module]))
