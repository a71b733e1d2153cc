"""Hand a change to the client as one edit."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tracewind.align.splices import Splice, line_end_of
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.deliver.ownership import read_page
from tracewind.lsp.documents import open_document
from tracewind.lsp.positions import Positions
from tracewind.lsp.server import Server


class RefusedEditError(TracewindError):
    """The client did not apply an edit."""


async def replace_page(server: Server, uri: str, path: Path, text: str) -> None:
    document = open_document(server, path)
    old = document.source if document else read_page(path) if path.exists() else ""
    whole = Splice(Span(0, len(old)), text.replace("\n", line_end_of(old)))
    # Creating it anew would empty it on disk until the client saves.
    creation = [] if document or path.exists() else [types.CreateFile(uri)]
    await _apply(server, [*creation, _edit(server, uri, path, old, [whole])], path, "Generate from design")


async def splice_page(server: Server, path: Path, text: str, splices: Sequence[Splice], label: str) -> None:
    """`text` is what the splices were made for, and must be the page's text now."""
    await _apply(server, [_edit(server, path.as_uri(), path, text, splices)], path, label)


def _edit(server: Server, uri: str, path: Path, text: str, splices: Sequence[Splice]) -> types.TextDocumentEdit:
    document, positions = open_document(server, path), Positions(server, text)
    # The version makes the client refuse the edit if the user has typed since.
    target = types.OptionalVersionedTextDocumentIdentifier(
        document.uri if document else uri, document.version if document else None
    )
    return types.TextDocumentEdit(target, [types.TextEdit(positions.range(span), new) for span, new in splices])


async def _apply(
    server: Server, changes: Sequence[types.CreateFile | types.TextDocumentEdit], path: Path, label: str
) -> None:
    params = types.ApplyWorkspaceEditParams(types.WorkspaceEdit(document_changes=changes), label)
    try:
        answer = await server.workspace_apply_edit_async(params)
    except JsonRpcException as error:
        answer = types.ApplyWorkspaceEditResult(applied=False, failure_reason=error.message)
    if not answer.applied:
        reason = answer.failure_reason or "it may have changed meanwhile"
        raise RefusedEditError(f"The editor refused the edit to {path} ({reason}). Nothing was written; try again.")
