"""Offer a project the tokens that a page lacks, and let the page use those that the project has gained."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.lsp.arguments import command_arguments
from tracewind.lsp.documents import open_document, open_documents, page_source, quiet_link, source_of
from tracewind.lsp.positions import Positions
from tracewind.lsp.reworking import ChangeArguments, run_change
from tracewind.lsp.server import Server
from tracewind.pipeline.linking import Link, Source, require_link
from tracewind.pipeline.retheming import Offer, current_tailwind, offer_for, rethemed
from tracewind.pipeline.rework import Rework
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import Update

COMMAND = "tracewind.useTokens"


class UseTokens(ChangeArguments):
    added: bool = False  # The client has just applied the offer, and its word of that may still be on its way.


async def theme_actions(server: Server, uri: str) -> list[types.CodeAction]:
    source, buffers = page_source(server, uri), _buffers(server)

    def actions(source: Source) -> Iterator[types.CodeAction]:
        link = quiet_link(source)
        with suppress(TracewindError):  # The preview and the commands tell of a theme that is gone.
            if not link or not (tailwind := current_tailwind(link, buffers)):
                return
            offer = offer_for(link.record.tree, tailwind)
            if offer and offer.is_for_stylesheet:
                title = f"Add {offer.count} to {tailwind.entry.name}"
                yield _action(title, _edit(server, offer), uri=uri, added=True)
            if rethemed(link, link.record, buffers).page_text != link.record.page_text:
                yield _action("Use the project's theme as it is now", None, uri=uri)

    return await asyncio.to_thread(list, actions(source)) if source else []


async def use_tokens(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(UseTokens, params)

    def respelt(link: Link, buffers: dict[Path, str]) -> Rework:
        offer = offer_for(link.record.tree, current_tailwind(link, buffers)) if arguments.added else None
        if offer and offer.is_for_stylesheet:
            buffers[offer.tailwind.entry] = offer.added_to(source_of(server, offer.tailwind.entry).text)
        return Settlement(Update(link, rethemed(link, link.record, buffers))).rework

    async def work(source: Source, _progress: Progress) -> Rework:
        buffers = _buffers(server)
        return await server.in_worker(lambda: respelt(require_link(source), buffers))

    return await run_change(server, params, arguments, "Naming the tokens of", work)


def _buffers(server: Server) -> dict[Path, str]:
    return {path: document.source for path, document in open_documents(server).items()}


def _action(title: str, edit: types.WorkspaceEdit | None, **arguments: object) -> types.CodeAction:
    command = types.Command(title=title, command=COMMAND, arguments=[arguments])
    return types.CodeAction(title, types.CodeActionKind.QuickFix, edit=edit, command=command)


def _edit(server: Server, offer: Offer) -> types.WorkspaceEdit:
    """One insertion."""
    entry = offer.tailwind.entry
    old, document = source_of(server, entry).text, open_document(server, entry)
    new = offer.added_to(old)
    at = next((at for at, (before, after) in enumerate(zip(old, new, strict=False)) if before != after), len(old))
    at -= old[at - 1 : at] == "\r"
    edit = types.TextEdit(Positions(server, old).range(Span(at, at)), new[at : at + len(new) - len(old)])
    return types.WorkspaceEdit({document.uri if document else entry.as_uri(): [edit]})
