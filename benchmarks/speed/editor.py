"""A client that does for the server what an editor would: it applies edits, and saves them."""

import itertools
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from bench import FailedError
from commands import ENVIRONMENT, PROGRAM
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

LANGUAGES = {".html": "html", ".tsx": "typescriptreact", ".vue": "vue"}
IGNORED = ("tracewind/didChangeLink", types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS, types.WINDOW_SHOW_MESSAGE)
CAPABILITIES = types.ClientCapabilities(
    general=types.GeneralClientCapabilities(position_encodings=[types.PositionEncodingKind.Utf32]),
    text_document=types.TextDocumentClientCapabilities(
        hover=types.HoverClientCapabilities(content_format=[types.MarkupKind.Markdown])
    ),
)


class Editor(LanguageClient):
    def __init__(self) -> None:
        super().__init__("benchmark", "1")
        self.buffers: dict[Path, str] = {}
        self.start_seconds = 0.0  # From the server's launch to its answer to `initialize`.
        self._versions = itertools.count(1)
        self.feature(types.WORKSPACE_APPLY_EDIT)(lambda params: self._apply(params.edit))
        for notification in IGNORED:
            self.feature(notification)(lambda _params: None)

    async def ask(self, method: str, params: object) -> Any:
        try:
            return await self.protocol.send_request_async(method, params)
        except JsonRpcException as error:
            raise FailedError(f"{getattr(params, 'command', method)}: {error.message}") from None

    async def execute(self, command: str, **argument: object) -> Any:
        return await self.ask(types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams(command, [argument]))

    def add_folder(self, path: Path) -> None:
        added = types.WorkspaceFoldersChangeEvent([types.WorkspaceFolder(path.as_uri(), path.name)], [])
        self.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(added))

    def open(self, path: Path) -> None:
        self.buffers[path] = path.read_text("utf-8")
        item = types.TextDocumentItem(path.as_uri(), LANGUAGES[path.suffix], next(self._versions), self.buffers[path])
        self.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, path: Path, text: str) -> None:
        self.buffers[path] = text
        document = types.VersionedTextDocumentIdentifier(next(self._versions), path.as_uri())
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def close_all(self) -> None:
        for path in self.buffers:
            self.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(path.as_uri())))
        self.buffers = {}

    def server_megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._server.pid)])) * 1024 / 1e6

    def _apply(self, edit: types.WorkspaceEdit) -> types.ApplyWorkspaceEditResult:
        for change in edit.document_changes:
            if isinstance(change, types.TextDocumentEdit):
                path = Path(to_fs_path(change.text_document.uri))
                text = _edited(self.buffers.get(path) or (path.read_text("utf-8") if path.exists() else ""), change)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, "utf-8")
                if path in self.buffers:
                    self.change(path, text)
        return types.ApplyWorkspaceEditResult(applied=True)


@asynccontextmanager
async def editing() -> AsyncIterator[Editor]:
    editor, start = Editor(), time.perf_counter()
    await editor.start_io(*PROGRAM, "serve", env=ENVIRONMENT)
    try:
        await editor.initialize_async(types.InitializeParams(CAPABILITIES))
        editor.start_seconds = time.perf_counter() - start
        editor.initialized(types.InitializedParams())
        yield editor
    finally:
        await editor.shutdown_async(None)
        editor.exit(None)
        await editor.stop()


def _edited(text: str, change: types.TextDocumentEdit) -> str:
    starts = [0, *itertools.accumulate(len(line) + 1 for line in text.split("\n"))]
    for edit in reversed(sorted(change.edits, key=lambda edit: edit.range.start)):  # noqa: C413 - ties go last first
        start, end = (starts[place.line] + place.character for place in (edit.range.start, edit.range.end))
        text = text[:start] + edit.new_text + text[end:]
    return text
