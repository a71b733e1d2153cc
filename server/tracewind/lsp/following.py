"""Keep a page's record and stylesheet in step with what the user does: undo, save, close, rename."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from tracewind.align.references import stylesheet_links
from tracewind.align.splices import spliced
from tracewind.core.errors import TracewindError
from tracewind.core.record import ASSETS_SUFFIX, RECORD_SUFFIX, THEME_CSS, UnreadableRecordError
from tracewind.deliver.destination import PAGE_SUFFIX, stack_of
from tracewind.deliver.ownership import OverwriteError
from tracewind.deliver.source_tree import COMPONENTS
from tracewind.deliver.staging import write_files
from tracewind.lsp.documents import has_unsaved_edits, open_document, path_of, real, source_of, workspace_of
from tracewind.lsp.edits import splice_page
from tracewind.lsp.hints import refresh_hints
from tracewind.lsp.marking import refresh_marks
from tracewind.lsp.server import Server
from tracewind.pipeline.linking import Link, Source, encode_source, find_link, page_of_record, read_record, read_source
from tracewind.pipeline.moving import Moves, mended_paths, moved_pages, relink
from tracewind.pipeline.opening import saved_source
from tracewind.pipeline.styling import Styles, rebuild
from tracewind.pipeline.undoing import stylesheet_for, theme_for, with_theme_noted

DID_CHANGE_LINK = "tracewind/didChangeLink"
PAUSE = 0.15  # Seconds without typing, after which we look for an undo.


def refresh(server: Server, page: Path, *, saved: bool = False) -> None:
    """All of the page's diagnostics."""
    refresh_hints(server, page, saved=saved)
    refresh_marks(server, page)


def announce(server: Server, page: Path) -> None:
    for file in _open_files_of(server, page):
        refresh(server, file, saved=True)
    document = open_document(server, page)
    server.protocol.notify(DID_CHANGE_LINK, {"uri": document.uri if document else page.as_uri()})
    workspace = server.client_capabilities.workspace
    if workspace and workspace.code_lens and workspace.code_lens.refresh_support:
        server.workspace_code_lens_refresh(None)


def _open_files_of(server: Server, page: Path) -> list[Path]:
    with suppress(TracewindError):
        if stack_of(page) != "html":
            return [path for path in source_of(server, page).files if open_document(server, path)]
    return [page]


def follow_undo(server: Server, source: Source) -> None:
    history = server.histories.get(source.path)
    if not history or source.path in server.busy_pages:
        return
    link = find_link(source)
    if not link or not (record := history.follow(link.record, source.text)):
        return
    path, theme = Styles.of(link).theme_path, theme_for(link, record)
    if theme is None or has_unsaved_edits(server, path):
        write_files(link.destination, {}, record)
    else:
        noted = with_theme_noted(link, record, theme)
        write_files(link.destination, {path: encode_source(theme)}, noted)
        history.amend(record, noted)
        write_files(link.destination, stylesheet_for(link, [source.text, *history.texts]))
    announce(server, source.path)


async def did_change(server: Server, params: types.DidChangeTextDocumentParams) -> None:
    with _reported(server):
        page = _path(params.text_document.uri)
        if page:
            refresh(server, page)
        if page and _may_undo(server, page):
            await asyncio.sleep(PAUSE)
            document = open_document(server, page)
            if document and document.version == params.text_document.version:
                follow_undo(server, source_of(server, page))


async def did_close(server: Server, params: types.DidCloseTextDocumentParams) -> None:
    with _reported(server):
        page = _path(params.text_document.uri)
        if page:
            refresh(server, page)
        if page and _may_undo(server, page) and page.is_file():
            follow_undo(server, source_of(server, page))


async def did_save(server: Server, params: types.DidSaveTextDocumentParams) -> None:
    with _reported(server):
        path = _path(params.text_document.uri)
        if not path or not path.is_file():
            return
        if path.suffix != ".css":
            refresh(server, path, saved=True)
            follow_undo(server, source_of(server, path))
        workspace = workspace_of(server, path.parent if path.parent.suffix == ASSETS_SUFFIX else path)

        def work() -> Link | None:
            saved = saved_source(path, workspace)
            link = _link_of_theme(saved) if path.suffix == ".css" else find_link(saved)
            # Without a theme and a link to our CSS, the user has moved on to a build of their own.
            in_use = link and (Styles.of(link).theme_path.exists() or stylesheet_links(link.alignment.root))
            return link if link and in_use and rebuild(link) else None

        async with server.stylesheets:
            link = await asyncio.to_thread(work)
        if link:
            announce(server, link.source.path)


async def did_rename(server: Server, params: types.RenameFilesParams) -> None:
    pairs = ((_path(each.old_uri), _path(each.new_uri)) for each in params.files)
    moves = Moves({old: new for old, new in pairs if old and new})
    workspaces = {workspace_of(server, new) for new in moves.paths.values()}
    server.histories = {moves.now(page): history for page, history in server.histories.items()}
    for workspace in workspaces:
        for page, record in await asyncio.to_thread(list, moved_pages(moves, workspace)):
            with _reported(server):
                source = source_of(server, page)
                splices = mended_paths(source, moves)
                if relink(replace(source, text=spliced(source.text, splices)), record, moves):
                    announce(server, page)
                if splices:
                    await splice_page(server, page, source.text, splices, "Mend the paths to the assets")


def _may_undo(server: Server, file: Path) -> bool:
    """Any component may be part of a page that has a history."""
    return file in server.histories or (
        stack_of(file) != "html" and any(each.suffix == file.suffix for each in server.histories)
    )


def _path(uri: str) -> Path | None:
    return real(path_of(uri)) if uri.startswith("file:") else None


def _link_of_theme(theme: Source) -> Link | None:
    folder, workspace = theme.path.parent, theme.workspace
    record = folder.parent.with_name(COMPONENTS) / folder.name / f"{folder.name}{RECORD_SUFFIX}"
    if theme.path.name == THEME_CSS and workspace.file(record.parent, record.name):
        stack = read_record(record).stack
        page = workspace.file(record.parent, stack.page) if stack else None
        return find_link(saved_source(page, workspace)) if page else None
    if folder.suffix != ASSETS_SUFFIX or theme.path.name != THEME_CSS:
        return None
    usual = folder.with_suffix(PAGE_SUFFIX)
    recorded = map(page_of_record, workspace.files((RECORD_SUFFIX,)))
    for page in (usual, *sorted(folder.parent.glob(f"*{PAGE_SUFFIX}")), *recorded):
        with suppress(UnreadableRecordError):
            link = workspace.file(page.parent, page.name) and find_link(Source(page, read_source(page), workspace))
            if link and link.destination.assets == folder:
                return link
    return None


@contextmanager
def _reported(server: Server) -> Iterator[None]:
    """A notification has no answer to carry an error."""
    try:
        yield
    except (OverwriteError, UnreadableRecordError) as error:  # Such a state lasts, and may be the user's choice.
        if str(error) not in server.warned:
            server.warned.add(str(error))
            server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, str(error)))
    except TracewindError as error:
        server.window_show_message(types.ShowMessageParams(types.MessageType.Error, str(error)))
