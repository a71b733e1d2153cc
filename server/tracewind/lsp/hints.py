"""Show a page's hints as diagnostics, and keep them in step with its text."""

import asyncio
import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lsprotocol import types

from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.lsp.diagnostics import SOURCE, publish
from tracewind.lsp.documents import open_document, open_documents, page_source, quiet_link, real
from tracewind.lsp.positions import PagePositions
from tracewind.lsp.server import Server
from tracewind.pipeline.checking import Check, check, fresh_styles
from tracewind.pipeline.hints.gathering import hints
from tracewind.pipeline.hints.hint import Hint
from tracewind.pipeline.hints.sections import Weakness, weaknesses
from tracewind.pipeline.linking import Link
from tracewind.pipeline.styling import Styles

FEATURE = "hints"
PAUSE = 0.3  # Seconds without typing, after which the hints are found again.

logger = logging.getLogger(__name__)


@dataclass
class Watch:
    """Of one open page."""

    weak: dict[str, Weakness] = field(default_factory=dict)
    is_due: bool = False  # The page or its theme was saved since the weak sections were scored.
    task: asyncio.Task[None] | None = None


def refresh_hints(server: Server, page: Path, *, saved: bool = False) -> None:
    """Soon, and only once for a burst of changes. Saving scores the weak sections again."""
    page = real(page)
    watch = server.watches.setdefault(page, Watch())
    if watch.task:
        watch.task.cancel()
    if not open_document(server, page):
        del server.watches[page]
        publish(server, page, FEATURE, [])
        return
    watch.is_due |= saved and bool(watch.weak)
    watch.task = asyncio.create_task(_refresh(server, page, watch))


async def checked(server: Server, link: Link, progress: Progress, only: Collection[str] = ()) -> Check:
    """As the editor holds the page and its theme."""
    buffers = {path: document.source for path, document in open_documents(server).items()}
    styles = replace(Styles.of(link), buffers=buffers)
    return await asyncio.to_thread(lambda: check(link, progress, only, fresh_styles(styles, link.alignment.root)))


def show_weak_sections(server: Server, found: Check) -> None:
    for page in found.link.source.files:
        server.watches.setdefault(page, Watch()).weak = weaknesses(found)
        refresh_hints(server, page)


async def _refresh(server: Server, page: Path, watch: Watch) -> None:
    await asyncio.sleep(PAUSE)
    document = open_document(server, page)
    source = page_source(server, document.uri) if document else None
    if not document or not source:
        return
    try:
        link = await asyncio.to_thread(quiet_link, source)
        if link and watch.is_due:
            with suppress(TracewindError):  # The command tells why a page cannot be checked.
                watch.weak = weaknesses(await checked(server, link, Progress(), watch.weak))
            watch.is_due = False
        found = await asyncio.to_thread(hints, link, watch.weak) if link else []
    except Exception:  # Nobody waits for this task.
        logger.exception("The hints of %s failed", page)
        found = []
    positions = PagePositions(server, source)
    publish(
        server,
        page,
        FEATURE,
        [_diagnostic(hint, document.uri, positions) for hint in found if positions.holds(hint.span)],
    )


def _diagnostic(hint: Hint, uri: str, positions: PagePositions) -> types.Diagnostic:
    # Editors leave hints out of their lists of problems, where only what the user asked for belongs.
    severity = types.DiagnosticSeverity.Information if hint.kind == "weak-section" else types.DiagnosticSeverity.Hint
    related = [
        types.DiagnosticRelatedInformation(types.Location(uri, positions.range(span)), message)
        for span, message in hint.related
        if positions.shows(span)
    ]
    return types.Diagnostic(
        positions.range(hint.span),
        hint.message,
        severity,
        hint.kind,
        source=SOURCE,
        related_information=related or None,
    )
