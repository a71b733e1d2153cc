"""The commands that bring a changed design into an open page, and settle its conflicts."""

import asyncio
from collections.abc import Callable

from lsprotocol import types

from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.lsp.arguments import Count, PageArguments, command_arguments, validated
from tracewind.lsp.documents import path_of, source_of
from tracewind.lsp.reworking import ChangeArguments, run_change
from tracewind.lsp.server import Server
from tracewind.pipeline.linking import Link, Source, require_link
from tracewind.pipeline.rework import Rework
from tracewind.pipeline.syncing.settling import Settlement, Side
from tracewind.pipeline.syncing.updating import Update, update


class Sync(ChangeArguments):
    design: str | None = None
    replaces: Count = 0
    mobile: str | None = None
    layout: bool = False


class Settle(ChangeArguments):
    side: Side
    conflict: str | None = None  # None stands for all of them.


async def sync(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Sync, params)
    designs = {arguments.replaces: path_of(arguments.design)} if arguments.design is not None else {}

    def work(link: Link, progress: Progress) -> Settlement:
        mobile = path_of(arguments.mobile) if arguments.mobile is not None else None
        return Settlement(update(link, progress, designs, whole_layout=arguments.layout, mobile=mobile))

    return await _run(server, params, arguments, "Updating", work)


async def settle(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Settle, params)

    def work(link: Link, _progress: Progress) -> Settlement:
        pending = Update(link, link.record)
        if arguments.conflict not in (None, *(each.id for each in Settlement(pending).disputes)):
            raise TracewindError("That conflict is no longer there. Choose again from those that are marked.")
        return Settlement(pending, lambda name: arguments.side if arguments.conflict in (None, name) else None)

    return await _run(server, params, arguments, "Settling a conflict in", work)


async def conflicts(server: Server, params: object) -> object:
    """The page as it would be if the design won each of its conflicts."""
    source = source_of(server, path_of(validated(PageArguments, "tracewind/conflicts", params).uri))

    def work() -> dict[str, object]:
        link = require_link(source)
        pending = Update(link, link.record)
        problems = [each.problem for each in Settlement(pending).disputes]
        theirs = Settlement(pending, lambda _: "design").patch.texts.get(source.file, source.file_text)
        return {"problems": problems, "text": theirs}

    return await asyncio.to_thread(work)


async def _run(
    server: Server,
    params: types.ExecuteCommandParams,
    arguments: PageArguments,
    verb: str,
    work: Callable[[Link, Progress], Settlement],
) -> object:
    outcome: dict[str, object] = {}

    def settled(link: Link, progress: Progress) -> Rework:
        settlement = work(link, progress)
        outcome.update(conflicts=len(settlement.disputes))
        return settlement.rework

    async def in_worker(source: Source, progress: Progress) -> Rework:
        return await server.in_worker(lambda: settled(require_link(source), progress))

    return await run_change(server, params, arguments, verb, in_worker) | outcome
