"""From the client's URIs and buffers to paths, text and positions."""

import re
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, TextDocument

from tracewind.core.errors import TracewindError
from tracewind.lsp.server import Server

# The protocol's line ends. Python and pygls also split at U+2028 and form feed.
LINE_END = re.compile(r"\r\n|\r|\n")


def path_of(uri: str) -> Path:
    path = to_fs_path(uri)
    if not path or "\0" in path or not Path(path).is_absolute():
        raise TracewindError(f"{uri} is not the URI of a file on disk. Save the file first.")
    return Path(path)


def open_document(server: Server, path: Path) -> TextDocument | None:
    """Found by path, since clients spell one file's URI in several ways."""
    documents = server.workspace.text_documents.values()
    on_disk = (document for document in documents if document.uri.startswith("file:"))
    return next((document for document in on_disk if _real(Path(document.path)) == _real(path)), None)


def whole_range(text: str, codec: PositionCodec) -> types.Range:
    lines = LINE_END.split(text)
    return types.Range(types.Position(0, 0), types.Position(len(lines) - 1, codec.client_num_units(lines[-1])))


def _real(path: Path) -> Path:
    return path.parent.resolve() / path.name
