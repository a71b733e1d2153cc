"""Run a change to a linked page: work in the background, ask if need be, then send one edit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from tracewind.align.splices import Splice
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.lsp.arguments import PageArguments
from tracewind.lsp.documents import has_unsaved_edits, path_of, source_of
from tracewind.lsp.edits import RefusedEditError, splice_files
from tracewind.lsp.following import announce, follow_undo
from tracewind.lsp.positions import Positions
from tracewind.lsp.progress import despite_cancel, reporting
from tracewind.lsp.protocol import RequestFailedError
from tracewind.lsp.server import Server
from tracewind.pipeline.history import History
from tracewind.pipeline.linking import Source
from tracewind.pipeline.patching import FileEdit, Patch
from tracewind.pipeline.rework import Delivery, EditedError, Rework

REPLACE, KEEP = "Replace", "Keep my edits"
ATTEMPTS = 4  # At sending an edit to a user who keeps typing.
SYNC_DELAY = 0.3  # Seconds by which a client may hold back a change to a document.


class ChangeArguments(PageArguments):
    force: bool | None = None


async def run_rework(
    server: Server,
    params: types.ExecuteCommandParams,
    arguments: ChangeArguments,
    verb: str,
    work: Callable[[Source, Progress], Rework],
) -> dict[str, object]:
    async def locally(source: Source, progress: Progress) -> Rework:
        rework = await server.in_worker(lambda: work(source, progress))
        await protect_edits(server, rework, arguments.force)
        return rework

    return await run_change(server, params, arguments, verb, locally)


async def run_change(
    server: Server,
    params: types.ExecuteCommandParams,
    arguments: PageArguments,
    verb: str,
    work: Callable[[Source, Progress], Awaitable[Rework]],
) -> dict[str, object]:
    source = source_of(server, path_of(arguments.uri))
    follow_undo(server, source)
    if chosen := getattr(arguments, "range", None):
        source = replace(source, selection=Positions(server, source.file_text).span(chosen.value))
    with server.working_on(source.path):
        async with reporting(server, params.work_done_token, f"{verb} {source.file.name}") as progress:
            summary, patch = await apply_rework(server, source.path, await work(source, progress))
    edit = patch.edits.get(source.file, FileEdit("", ()))
    positions = Positions(server, edit.result)
    return {
        "page": arguments.uri,
        "summary": summary if patch.edits else f"{summary}; the markup is the same as before",
        "changed": bool(patch.edits),
        "ranges": [positions.range(span) for span in _landing(edit.splices)],
        **({"files": [path.as_uri() for path in patch.edits]} if source.view else {}),
    }


async def apply_rework(server: Server, page: Path, rework: Rework) -> tuple[str, Patch]:
    """With its summary."""
    async with server.stylesheets:
        delivery = await asyncio.to_thread(Delivery.prepare, rework)
        _require_saved_theme(server, delivery)
        patch = await despite_cancel(_deliver(server, page, delivery))
    history = server.histories.setdefault(page, History())
    if patch.edits:
        history.add(rework.link.record, delivery.record, (patch.source.text, patch.html))
    else:
        history.amend(rework.link.record, delivery.record)
    announce(server, page)
    return delivery.summary, patch


async def protect_edits(server: Server, rework: Rework, force: bool | None) -> None:
    source = source_of(server, rework.link.source.path)
    rework.splices_for(source.text)  # Ask nothing about a change that is void.
    try:
        if not force:
            rework.protect_edits(source)
    except EditedError as error:
        answer = await ask_user(server, str(error), REPLACE, KEEP) if force is None else None
        if answer is None:
            raise RequestFailedError(f"{error} Select them too, or confirm.", reason="edited") from None
        if not answer:
            raise JsonRpcRequestCancelled("Your edits were kept.") from None


async def ask_user(server: Server, question: str, yes: str, no: str) -> bool | None:
    """None if the client cannot ask."""
    window = server.client_capabilities.window
    if not (window and window.show_message):
        return None
    actions = [types.MessageActionItem(title) for title in (yes, no)]
    params = types.ShowMessageRequestParams(types.MessageType.Warning, question, actions)
    # Shielded, since pygls fails on the answer to a request that is no longer awaited.
    answer = await asyncio.shield(server.window_show_message_request_async(params))
    return bool(answer and answer.title == yes)


def _require_saved_theme(server: Server, delivery: Delivery) -> None:
    theme = delivery.rework.styles.theme_path
    if theme in delivery.files and has_unsaved_edits(server, theme):
        raise TracewindError(f"{theme} needs new tokens, and has unsaved edits. Save it, then try again.")


async def _deliver(server: Server, page: Path, delivery: Delivery) -> Patch:
    with delivery.writing_around_page():
        for attempts_left in reversed(range(ATTEMPTS)):
            # Nothing is awaited between reading the buffer and sending its version.
            patch = delivery.patch_for(source_of(server, page))
            try:
                if patch.edits:
                    await splice_files(server, patch.edits, delivery.summary)
                break
            except RefusedEditError:
                await asyncio.sleep(SYNC_DELAY)
                if not attempts_left or delivery.patch_for(source_of(server, page)).edits == patch.edits:
                    raise
    return patch


def _landing(splices: Sequence[Splice]) -> list[Span]:
    """Where each one's text stands afterwards, without the white space around it."""
    spans, shift = [], 0
    for span, text in splices:
        start = span.start + shift + len(text) - len(text.lstrip())
        spans.append(Span(start, start + len(text.strip())))
        shift += len(text) - (span.end - span.start)
    return spans
