"""Mark the sections of open pages that are behind their designs, and offer to update them."""

import asyncio
import logging
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from lsprotocol import types

from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.record import UnreadableRecordError
from tracewind.deliver.destination import Destination
from tracewind.lsp.diagnostics import SOURCE, publish
from tracewind.lsp.documents import open_document, page_source, real
from tracewind.lsp.positions import PagePositions
from tracewind.lsp.server import Server
from tracewind.lsp.watching import Watcher
from tracewind.pipeline.linking import Link, Source, find_link
from tracewind.pipeline.styling import Styles
from tracewind.pipeline.syncing.marks import Mark, Marker

FEATURE = "sync"
PAUSE = 0.3  # Seconds without typing or writing, after which we look.
PATIENCE = 1.5  # Seconds more for a design that is missing or half written: its tool may still be exporting it.
FIXES: dict[object, list[tuple[str, str, dict[str, str]]]] = {
    "design-changed": [("Update the page from its design", "sync", {})],
    "layout-edited": [("Rebuild the page from its layout", "sync", {})],
    "conflict": [("Keep mine", "settle", {"side": "mine"}), ("Take the design's", "settle", {"side": "design"})],
}

logger = logging.getLogger(__name__)


@dataclass
class Marked:
    """An open page."""

    marker: Marker = field(default_factory=Marker)
    text: str = ""
    marks: list[Mark] = field(default_factory=list)  # In that text.
    task: asyncio.Task[None] | None = None


def refresh_marks(server: Server, page: Path) -> None:
    """Soon, and only once for a burst of changes."""
    page = real(page)
    state = server.marked.setdefault(page, Marked())
    if state.task:
        state.task.cancel()
    if open_document(server, page):
        state.task = asyncio.create_task(_refresh(server, page, state))
    else:
        del server.marked[page]
        _watch(server, page, [])
        publish(server, page, FEATURE, [])


def marks_at(server: Server, source: Source, offset: int) -> list[Mark]:
    state = server.marked.get(source.file)
    marks = state.marks if state and state.text == source.text else []
    return [mark for mark in marks if mark.span.holds(Span(offset, offset))]


def quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    """For the diagnostics that the client sends back."""
    actions: dict[tuple[str, object], types.CodeAction] = {}
    for diagnostic in (each for each in params.context.diagnostics if each.source == SOURCE):
        conflict = diagnostic.data if isinstance(diagnostic.data, str) else None
        for title, name, choice in FIXES.get(diagnostic.code, ()):
            argument = {"uri": params.text_document.uri, **choice, **({"conflict": conflict} if conflict else {})}
            command = types.Command(title=title, command=f"tracewind.{name}", arguments=[argument])
            actions[title, conflict] = types.CodeAction(
                title, types.CodeActionKind.QuickFix, [diagnostic], is_preferred=not choice, command=command
            )
    return list(actions.values())


async def _refresh(server: Server, page: Path, state: Marked) -> None:
    await asyncio.sleep(PAUSE)
    document = open_document(server, page)
    source = page_source(server, document.uri) if document else None
    if not source:
        return
    marks: list[Mark] = []
    try:
        link = await asyncio.to_thread(find_link, source)
        _watch(server, page, await asyncio.to_thread(_files_of, link) if link else [Destination.of(page).record])
        marks = await asyncio.to_thread(state.marker.marks, link) if link else []
    except UnreadableRecordError as error:
        _watch(server, page, [*(server.watcher.files_of(page) if server.watcher else ()), Destination.of(page).record])
        marks = [Mark("design-unreadable", Span(0, 0), str(error))]
    except TracewindError as error:
        marks = [Mark("design-unreadable", Span(0, 0), str(error))]
    except Exception:  # Nobody waits for this task.
        logger.exception("Comparing %s with its design failed", page)
    if any(mark.code == "design-unreadable" and mark.message not in _messages(state) for mark in marks):
        await asyncio.sleep(PATIENCE)
    state.text, state.marks = source.text, marks
    positions = PagePositions(server, source)
    publish(
        server,
        page,
        FEATURE,
        [_diagnostic(mark, positions) for mark in marks if not mark.span.end or positions.shows(mark.span)],
    )


def _messages(state: Marked) -> list[str]:
    return [mark.message for mark in state.marks]


def _files_of(link: Link) -> list[Path]:
    folder, workspace = link.destination.record.parent, link.source.workspace
    recorded = (
        workspace.inside(folder, design.path) for design in (*link.record.designs, link.record.mobile) if design
    )
    found = map(link.design_path, range(len(link.record.designs)))
    files = (link.destination.record, Styles.of(link).theme_path, *recorded, *found)
    return [path.resolve() for path in files if path]


def _watch(server: Server, page: Path, files: list[Path]) -> None:
    if files and not server.watcher:
        server.watcher = Watcher(partial(refresh_marks, server))
    if server.watcher:
        server.watcher.watch(page, {*files})


def _diagnostic(mark: Mark, positions: PagePositions) -> types.Diagnostic:
    is_due = mark.code in ("conflict", "design-changed")
    severity = types.DiagnosticSeverity.Warning if is_due else types.DiagnosticSeverity.Information
    data = mark.dispute and mark.dispute.id
    return types.Diagnostic(positions.range(mark.span), mark.message, severity, mark.code, source=SOURCE, data=data)
