"""Hand a whole page to the client as one edit."""

from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.workspace import TextDocument

from tracewind.core.errors import TracewindError
from tracewind.deliver.ownership import read_page
from tracewind.lsp.documents import LINE_END, whole_range
from tracewind.lsp.server import Server


async def replace_page(server: Server, uri: str, path: Path, document: TextDocument | None, text: str) -> None:
    """`document` is the page's buffer, if it is open."""
    changes: list[types.CreateFile | types.TextDocumentEdit] = []
    if document:
        old = document.source
    elif path.exists():  # Creating it anew would empty it on disk until the client saves.
        old = read_page(path)
    else:
        old = ""
        changes.append(types.CreateFile(uri))
    if line_end := LINE_END.search(old):
        text = text.replace("\n", line_end[0])
    # The version makes the client refuse the edit if the user has typed since.
    target = types.OptionalVersionedTextDocumentIdentifier(uri, document.version if document else None)
    replacement = types.TextEdit(whole_range(old, server.workspace.position_codec), text)
    changes.append(types.TextDocumentEdit(target, [replacement]))
    await _apply(server, types.WorkspaceEdit(document_changes=changes), path)


async def _apply(server: Server, edit: types.WorkspaceEdit, path: Path) -> None:
    try:
        answer = await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(edit, "Generate from design"))
    except JsonRpcException as error:
        answer = types.ApplyWorkspaceEditResult(applied=False, failure_reason=error.message)
    if not answer.applied:
        reason = answer.failure_reason or "it may have changed meanwhile"
        raise TracewindError(f"The editor refused the edit to {path} ({reason}). Nothing was written; try again.")
