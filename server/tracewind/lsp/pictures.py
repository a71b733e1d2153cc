"""Choosing a picture's file, and removing the files that nothing uses."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from pygls.exceptions import JsonRpcRequestCancelled

from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.destination import relative_path
from tracewind.lsp.arguments import Arguments, PageArguments, command_arguments, validated
from tracewind.lsp.documents import open_documents, path_of, source_of
from tracewind.lsp.following import announce
from tracewind.lsp.reworking import ChangeArguments, run_rework
from tracewind.lsp.server import Server
from tracewind.pipeline.linking import Link, Source, require_link
from tracewind.pipeline.pictures import choosing
from tracewind.pipeline.pictures.shown import shown_by
from tracewind.pipeline.pictures.unused import Unused, counted, listed, remove, unused_pictures
from tracewind.pipeline.rework import Rework

MOST_ASKED = 6  # Files that a message has buttons for.
MOST_LISTED = 500
REMOVE_OURS, REMOVE_ALL = "Remove only the untouched", "Remove"


class Picture(PageArguments):
    picture: str


class Choose(ChangeArguments):
    picture: str
    file: str | None = None
    crop: bool = False


class RemoveUnused(Arguments):
    page: str


def picture_actions(link: Link, span: Span, uri: str) -> Iterator[types.Command]:
    if shown := shown_by(link, link.alignment.root.innermost(span)):
        argument = {"uri": uri, "picture": shown.node.id}
        command = "tracewind.choosePicture"
        yield types.Command(title="Choose another file for this picture…", command=command, arguments=[argument])
        if shown.source.original:
            title = f"Use the crop instead of {Path(shown.source.original.path).name}"
            yield types.Command(title=title, command=command, arguments=[{**argument, "crop": True}])


def removal_offers(server: Server, link: Link, uri: str) -> Iterator[types.Command]:
    if unused := _unused(server, link):
        yield types.Command(
            title=f"Remove {counted(unused)}…", command="tracewind.removeUnused", arguments=[{"page": uri}]
        )


async def list_alternatives(server: Server, params: object) -> object:
    found = await _alternatives(server, validated(Picture, "tracewind/alternatives", params), MOST_LISTED)
    return {"files": [path.as_uri() for path in found.values()]}


async def choose(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Choose, params)
    if arguments.crop and arguments.file:
        raise TracewindError(f"{params.command} got both a file and crop. Send one of them.")
    file = path_of(arguments.file) if arguments.file else None if arguments.crop else await _asked(server, arguments)

    def work(source: Source, progress: Progress) -> Rework:
        link = require_link(source)
        if file:
            return choosing.choose_file(link, arguments.picture, file, progress)
        return choosing.choose_crop(link, arguments.picture, progress)

    return await run_rework(server, params, arguments, "Changing a picture of", work)


async def remove_unused(server: Server, params: types.ExecuteCommandParams) -> object:
    page = path_of(command_arguments(RemoveUnused, params).page)

    def look() -> tuple[Link, list[Unused]]:
        link = require_link(source_of(server, page))
        return link, _unused(server, link)

    _, offered = await asyncio.to_thread(look)
    ours, theirs = [each for each in offered if each.is_ours], [each for each in offered if not each.is_ours]
    warning = f" You added or changed {listed(theirs)}, which cannot be made again." * bool(theirs)
    answers = [*[REMOVE_OURS] * bool(ours and theirs), REMOVE_ALL]
    answer = await _ask(server, f"Nothing uses {listed(offered)}.{warning}", answers) if offered else None
    # Again, since the user may have gone on working while the question stood.
    link, still = await asyncio.to_thread(look)
    agreed = [each for each in (offered if answer == REMOVE_ALL else ours) if each in still]
    if agreed:
        with server.working_on(link.source.path):
            record = remove(link, agreed)
        if history := server.histories.get(link.source.path):
            history.amend(link.record, record)
    announce(server, link.source.path)
    return {"summary": f"Removed {counted(agreed)}", "removed": [each.path.as_uri() for each in agreed]}


def _unused(server: Server, link: Link) -> list[Unused]:
    return unused_pictures(link, {path: document.source for path, document in open_documents(server).items()})


async def _alternatives(server: Server, arguments: Picture | Choose, most: int) -> dict[str, Path]:
    """By their paths in the workspace."""
    source = source_of(server, path_of(arguments.uri))
    found = await asyncio.to_thread(lambda: choosing.alternatives(require_link(source), arguments.picture, Progress()))
    return {relative_path(path, source.workspace.root): path for path in found[:most]}


async def _asked(server: Server, arguments: Choose) -> Path:
    """For a client that has no picker of its own."""
    if not (files := await _alternatives(server, arguments, MOST_ASKED)):
        raise TracewindError("The project has no other picture. Copy one into it, and try again.")
    return files[await _ask(server, "Which file should this picture show?", list(files)) or next(iter(files))]


async def _ask(server: Server, question: str, answers: list[str]) -> str | None:
    """None if the client cannot ask."""
    window = server.client_capabilities.window
    if not (window and window.show_message):
        return None
    params = types.ShowMessageRequestParams(types.MessageType.Info, question, [*map(types.MessageActionItem, answers)])
    # Shielded, since pygls fails on the answer to a request that is no longer awaited.
    answer = await asyncio.shield(server.window_show_message_request_async(params))
    if not answer or answer.title not in answers:
        raise JsonRpcRequestCancelled("Nothing was changed.")
    return answer.title
