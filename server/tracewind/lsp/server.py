"""The server's state, which its features share."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from tracewind.lsp.protocol import Protocol

Result = TypeVar("Result")


class Server(LanguageServer):
    def __init__(self) -> None:
        # Under incremental sync, pygls corrupts a document that holds U+2028 or a form feed.
        super().__init__("tracewind", version("tracewind"), types.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.busy_pages: set[Path] = set()
        # One thread: a conversion already uses every core, and the models are shared.
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pipeline")
        self._imports: dict[str, Future[ModuleType]] = {}

    async def in_worker(self, work: Callable[[], Result]) -> Result:
        """Run slow work without holding up other requests."""
        return await asyncio.wrap_future(self._worker.submit(work))

    async def imported(self, module: str) -> ModuleType:
        """Only the first call waits for the worker."""
        if module not in self._imports:
            self._imports[module] = self._worker.submit(import_module, module)
        return await asyncio.shield(asyncio.wrap_future(self._imports[module]))
