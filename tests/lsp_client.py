"""A real LSP client that plays the editor's part."""

import asyncio
import sys
from contextlib import asynccontextmanager
from typing import Union

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import default_converter
from pytest_lsp import LanguageClient

PATIENCE = 300  # Seconds, so that a hang fails.
REQUEST_FAILED, REQUEST_CANCELLED = -32803, -32800


class Editor:
    def __init__(self):
        self.client = LanguageClient(converter_factory=_converter)
        self.buffers, self.folder = {}, ""
        self.reset()

        @self.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply_edit(params):
            self.edits.append(params.edit.document_changes or params.edit.changes)
            self.on_edit()
            return types.ApplyWorkspaceEditResult(applied=self.accepts_edits and self._apply(params.edit))

        @self.client.feature(types.WINDOW_SHOW_MESSAGE_REQUEST)
        def ask(params):
            self.questions.append(params.message)
            return next((action for action in params.actions if action.title == self.answer), None)

        @self.client.feature(types.WINDOW_SHOW_MESSAGE)
        def show_message(params):
            self.messages.put_nowait(params.message)

        @self.client.feature("tracewind/didChangeLink")
        def link_changed(params):
            if params.uri.startswith(self.folder):  # Not those of an earlier test, which may come late.
                self.link_changes.put_nowait(params.uri)

        @self.client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish_diagnostics(params):
            self.diagnostics[params.uri] = params.diagnostics

        @self.client.feature(types.WINDOW_WORK_DONE_PROGRESS_CREATE)
        def create_progress(params):
            self.created_tokens.append(params.token)

        @self.client.feature(types.PROGRESS)
        def progress(params):
            self.progress.append((params.token, params.value))
            self.on_progress(params.token, params.value)

    def reset(self):
        self.edits, self.progress, self.created_tokens = [], [], []
        self.accepts_edits, self.diagnostics = True, {}
        self.questions, self.answer = [], None
        self.messages, self.link_changes = asyncio.Queue(), asyncio.Queue()
        self.on_edit = self.on_progress = lambda *_: None

    async def execute(self, command, *arguments, token=None, request_id=None):
        params = types.ExecuteCommandParams(command, list(arguments), token)
        request = self.client.protocol.send_request_async(types.WORKSPACE_EXECUTE_COMMAND, params, request_id)
        return await asyncio.wait_for(request, PATIENCE)

    async def request(self, method, params):
        """The result as plain JSON."""
        return plain(await asyncio.wait_for(self.client.protocol.send_request_async(method, params), PATIENCE))

    def _apply(self, edit):
        changes = [each for each in edit.document_changes or () if isinstance(each, types.TextDocumentEdit)]
        return all(
            self.buffers[each.text_document.uri].apply(each)
            for each in changes
            if each.text_document.uri in self.buffers
        )

    def cancel_request(self, request_id):
        self.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(request_id))

    def cancel_progress(self, token):
        self.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))

    def change_folders(self, added, removed):
        self.folder = added[0].uri if added else ""
        event = types.WorkspaceFoldersChangeEvent(added, removed)
        self.client.workspace_did_change_workspace_folders(types.DidChangeWorkspaceFoldersParams(event))

    def open(self, uri, text, version=1):
        item = types.TextDocumentItem(uri, "html", version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, uri, text, version):
        document = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))


def _converter():
    """lsprotocol takes a code action that has a command for a bare command."""
    converter = default_converter()
    either = Union[types.Command, types.CodeAction]  # noqa: UP007 - the key of lsprotocol's own hook
    converter.register_structure_hook(either, lambda value, _: converter.structure(value, types.CodeAction))
    return converter


def plain(value):
    if hasattr(value, "_asdict"):
        return {name: plain(each) for name, each in value._asdict().items()}
    return [plain(each) for each in value] if isinstance(value, list | tuple) else value


async def failure(request):
    with pytest.raises(JsonRpcException) as raised:
        await request
    return raised.value


async def next_of(queue):
    return await asyncio.wait_for(queue.get(), PATIENCE)


@asynccontextmanager
async def running_editor(capabilities, **initialization):
    editor = Editor()
    await editor.client.start_io(sys.executable, "-I", "-m", "tracewind", "serve", "--stdio")
    try:
        editor.initialized = await editor.client.initialize_session(
            types.InitializeParams(capabilities, **initialization)
        )
        yield editor
        await asyncio.wait_for(editor.client.shutdown_session(), PATIENCE)
    finally:
        await editor.client.stop()
