"""Publish a page's diagnostics. The protocol replaces them all at once, so each feature's are remembered."""

from collections.abc import Sequence
from pathlib import Path

from lsprotocol import types

from tracewind.lsp.documents import open_document, real
from tracewind.lsp.server import Server

SOURCE = "Tracewind"


def publish(server: Server, page: Path, feature: str, diagnostics: Sequence[types.Diagnostic]) -> None:
    """Replaces what this feature said about the page before."""
    by_feature = server.diagnostics.setdefault(real(page), {})
    # VS Code asks for code actions again after each publication, and drops a request that the user has made.
    if list(diagnostics) == by_feature.get(feature, []):
        return
    by_feature[feature] = list(diagnostics)
    document = open_document(server, page)
    everything = [each for found in by_feature.values() for each in found]
    server.text_document_publish_diagnostics(
        types.PublishDiagnosticsParams(document.uri if document else page.as_uri(), everything)
    )
