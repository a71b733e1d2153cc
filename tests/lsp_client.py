"""A real LSP client that plays the editor's part."""

import asyncio
import sys
from contextlib import asynccontextmanager

from lsprotocol import types
from pytest_lsp import LanguageClient

PATIENCE = 300  # Seconds, so that a hang fails.


class Editor:
    def __init__(self):
        self.client = LanguageClient()
        self.reset()

        @self.client.feature(types.WORKSPACE_APPLY_EDIT)
        def apply_edit(params):
            self.edits.append(params.edit.document_changes)
            self.on_edit()
            return types.ApplyWorkspaceEditResult(applied=self.accepts_edits)

        @self.client.feature(types.WINDOW_WORK_DONE_PROGRESS_CREATE)
        def create_progress(params):
            self.created_tokens.append(params.token)

        @self.client.feature(types.PROGRESS)
        def progress(params):
            self.progress.append((params.token, params.value))
            self.on_progress(params.token, params.value)

    def reset(self):
        self.edits, self.progress, self.created_tokens = [], [], []
        self.accepts_edits = True
        self.on_edit = self.on_progress = lambda *_: None

    async def execute(self, command, *arguments, token=None, request_id=None):
        params = types.ExecuteCommandParams(command, list(arguments), token)
        request = self.client.protocol.send_request_async(types.WORKSPACE_EXECUTE_COMMAND, params, request_id)
        return await asyncio.wait_for(request, PATIENCE)

    def cancel_request(self, request_id):
        self.client.protocol.notify(types.CANCEL_REQUEST, types.CancelParams(request_id))

    def cancel_progress(self, token):
        self.client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))

    def open(self, uri, text, version=1):
        item = types.TextDocumentItem(uri, "html", version, text)
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))

    def change(self, uri, text, version):
        document = types.VersionedTextDocumentIdentifier(version, uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))


@asynccontextmanager
async def running_editor(capabilities):
    editor = Editor()
    await editor.client.start_io(sys.executable, "-I", "-m", "tracewind", "serve", "--stdio")
    try:
        editor.initialized = await editor.client.initialize_session(types.InitializeParams(capabilities))
        yield editor
        await asyncio.wait_for(editor.client.shutdown_session(), PATIENCE)
    finally:
        await editor.client.stop()
