"""Hand a change to the client as one edit."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import cast

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tracewind.align.splices import Splice, line_end_of
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.deliver.ownership import read_page
from tracewind.lsp.documents import open_document
from tracewind.lsp.positions import Positions
from tracewind.lsp.server import Server
from tracewind.pipeline.patching import FileEdit


class RefusedEditError(TracewindError):
    """The client did not apply an edit."""


async def replace_page(server: Server, uri: str, path: Path, text: str) -> None:
    document = open_document(server, path)
    old = document.source if document else read_page(path) if path.exists() else ""
    whole = Splice(Span(0, len(old)), text.replace("\n", line_end_of(old)))
    edits, label = [_edit(server, uri, path, old, [whole])], "Generate from design"
    if document or path.exists():  # Creating it anew would empty it on disk until the client saves.
        await _apply(server, edits, path, label)
    elif types.ResourceOperationKind.Create in (_abilities(server).resource_operations or ()):
        await _apply(server, edits, path, label, types.CreateFile(uri))
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        try:
            await _apply(server, edits, path, label)
        except RefusedEditError:
            if not path.stat().st_size:
                path.unlink()
            raise


async def splice_page(server: Server, path: Path, text: str, splices: Sequence[Splice], label: str) -> None:
    """`text` is what the splices were made for, and must be the page's text now."""
    await splice_files(server, {path: FileEdit(text, splices)}, label)


async def splice_files(server: Server, files: Mapping[Path, FileEdit], label: str) -> None:
    """As one step of the editor's undo."""
    edits = [_edit(server, path.as_uri(), path, each.text, each.splices) for path, each in files.items()]
    await _apply(server, edits, next(iter(files)), label)


def _edit(server: Server, uri: str, path: Path, text: str, splices: Sequence[Splice]) -> types.TextDocumentEdit:
    document, positions = open_document(server, path), Positions(server, text)
    # The version makes the client refuse the edit if the user has typed since.
    target = types.OptionalVersionedTextDocumentIdentifier(
        document.uri if document else uri, document.version if document else None
    )
    return types.TextDocumentEdit(target, [types.TextEdit(positions.range(span), new) for span, new in splices])


def _abilities(server: Server) -> types.WorkspaceEditClientCapabilities:
    """A client that says nothing about edits is taken to have been written for this server."""
    workspace = server.client_capabilities.workspace or types.WorkspaceClientCapabilities()
    if workspace.apply_edit is None and workspace.workspace_edit is None:
        return types.WorkspaceEditClientCapabilities(True, [types.ResourceOperationKind.Create])
    return workspace.workspace_edit or types.WorkspaceEditClientCapabilities()


async def _apply(
    server: Server, edits: Sequence[types.TextDocumentEdit], path: Path, label: str, *first: types.CreateFile
) -> None:
    abilities = _abilities(server)
    if abilities.document_changes or abilities.resource_operations:
        change = types.WorkspaceEdit(document_changes=[*first, *edits])
    else:
        change = types.WorkspaceEdit(
            {edit.text_document.uri: cast(Sequence[types.TextEdit], edit.edits) for edit in edits}
        )
    try:
        answer = await server.workspace_apply_edit_async(types.ApplyWorkspaceEditParams(change, label))
    except JsonRpcException as error:
        answer = types.ApplyWorkspaceEditResult(applied=False, failure_reason=error.message)
    if not answer.applied:
        reason = answer.failure_reason or "it may have changed meanwhile"
        raise RefusedEditError(f"The editor refused the edit to {path} ({reason}). Nothing was written; try again.")
