"""The `tracewind.check` and `tracewind.dismiss` commands."""

import asyncio
import hashlib
import os
from pathlib import Path

from lsprotocol import types

from tracewind.check.sections import WEAK
from tracewind.core.cache import cache_folder
from tracewind.deliver.staging import write_files
from tracewind.lsp.arguments import Arguments, PageArguments, command_arguments
from tracewind.lsp.documents import path_of, source_of
from tracewind.lsp.following import announce
from tracewind.lsp.hints import checked, show_weak_sections
from tracewind.lsp.progress import reporting
from tracewind.lsp.server import Server
from tracewind.pipeline.check_report import PICTURE_SUFFIX, described, summary, write_picture
from tracewind.pipeline.hints.gathering import dismissed
from tracewind.pipeline.linking import require_link


class Dismiss(Arguments):
    page: str
    hint: str


async def check(server: Server, params: types.ExecuteCommandParams) -> object:
    source = source_of(server, path_of(command_arguments(PageArguments, params).uri))
    picture = _picture_path(source.path)
    async with reporting(server, params.work_done_token, f"Checking {source.path.name}") as progress:
        found = await checked(server, await asyncio.to_thread(require_link, source), progress)
        await asyncio.to_thread(write_picture, found, picture)
    show_weak_sections(server, found)
    return {"summary": summary(found), "diff": picture.as_uri(), **described(found, WEAK)}


async def dismiss(server: Server, params: types.ExecuteCommandParams) -> None:
    arguments = command_arguments(Dismiss, params)
    source = source_of(server, path_of(arguments.page))
    with server.working_on(source.path):
        link = await asyncio.to_thread(require_link, source)
        record = await asyncio.to_thread(dismissed, link, arguments.hint)
        write_files(link.destination, {}, record)
    if history := server.histories.get(source.path):
        history.amend(link.record, record)
    announce(server, source.path)


def _picture_path(page: Path) -> Path:
    """Outside the workspace, which a look at the page should not litter."""
    folder = hashlib.sha256(os.fsencode(page)).hexdigest()[:12]
    return cache_folder() / "checks" / folder / f"{page.stem}{PICTURE_SUFFIX}"
