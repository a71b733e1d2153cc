"""From the client's URIs and buffers to paths and sources."""

from contextlib import suppress
from pathlib import Path

from pygls.uris import to_fs_path
from pygls.workspace import TextDocument

from tracewind.core.errors import TracewindError
from tracewind.core.record import UnreadableRecordError
from tracewind.deliver.workspace import Workspace
from tracewind.lsp.server import Server
from tracewind.pipeline.linking import Link, Source, find_link, read_source
from tracewind.pipeline.opening import open_source


def path_of(uri: str) -> Path:
    path = to_fs_path(uri)
    if not path or "\0" in path or not Path(path).is_absolute():
        raise TracewindError(f"{uri} is not the URI of a file on disk. Save the file first.")
    return Path(path)


def open_documents(server: Server) -> dict[Path, TextDocument]:
    """By their real paths, since clients spell one file's URI in several ways."""
    documents = server.workspace.text_documents.values()
    return {real(Path(document.path)): document for document in documents if document.uri.startswith("file:")}


def open_document(server: Server, path: Path) -> TextDocument | None:
    return open_documents(server).get(real(path))


def _workspace_folders(server: Server) -> list[Path]:
    uris = [folder.uri for folder in server.workspace.folders.values()] or [server.workspace.root_uri or ""]
    return [path_of(uri) for uri in uris if uri.startswith("file:")]


def workspace_of(server: Server, page: Path) -> Workspace:
    workspace = Workspace.around(page, _workspace_folders(server))
    return server.workspaces.setdefault(workspace.root, workspace)


def source_of(server: Server, page: Path) -> Source:
    """From buffers where they are open, or else from files as an editor would show them."""
    buffers = {path: document.source for path, document in open_documents(server).items()}

    def read(path: Path) -> str:
        return buffers[path] if path in buffers else read_source(path).removeprefix("\ufeff")

    def read_if_there(path: Path) -> str | None:
        return read(path) if path in buffers or path.is_file() else None

    return open_source(real(page), read(real(page)), workspace_of(server, page), read_if_there)


def page_source(server: Server, uri: str) -> Source | None:
    """None for a theme or a script, and for what is no file."""
    is_page = uri.startswith("file:") and not uri.endswith((".css", ".ts"))
    return source_of(server, path_of(uri)) if is_page else None


def quiet_link(source: Source) -> Link | None:
    """For what the editor asks by itself. Saving and the commands tell of a damaged record."""
    with suppress(UnreadableRecordError):
        return find_link(source)
    return None


def real(path: Path) -> Path:
    return path.parent.resolve() / path.name


def has_unsaved_edits(server: Server, path: Path) -> bool:
    document = open_document(server, path)
    if not document or not path.exists():
        return False
    return document.source.splitlines() != read_source(path).removeprefix("\ufeff").splitlines()
