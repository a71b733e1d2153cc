"""Show a job's stages in the client, and stop its thread when the client cancels."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tracewind.core.progress import Progress, Stage
from tracewind.lsp.server import Server

Result = TypeVar("Result")


@asynccontextmanager
async def reporting(server: Server, token: types.ProgressToken | None, title: str) -> AsyncIterator[Progress]:
    """Either kind of cancel raises CancelledError in the block, and then Cancelled in the worker."""
    if token is None:
        token = await _create_token(server)
    with _silent() if token is None else _shown(server, token, title) as progress:
        try:
            yield progress
        finally:
            progress.cancel.set()


async def despite_cancel(work: Awaitable[Result]) -> Result:
    """For the last step of a job, where stopping would leave it half done."""
    task = asyncio.ensure_future(work)
    while True:
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            if task.cancelled():  # The server is shutting down.
                raise


async def _create_token(server: Server) -> types.ProgressToken | None:
    window = server.client_capabilities.window
    if not (window and window.work_done_progress):
        return None
    token = str(uuid.uuid4())
    try:
        await server.work_done_progress.create_async(token)
    except JsonRpcException:
        return None
    return token


@contextmanager
def _silent() -> Iterator[Progress]:
    yield Progress()


@contextmanager
def _shown(server: Server, token: types.ProgressToken, title: str) -> Iterator[Progress]:
    loop, task, bar = asyncio.get_running_loop(), asyncio.current_task(), server.work_done_progress
    assert task is not None

    def report(message: str, percentage: int | None) -> None:
        if not progress.cancel.is_set():  # Nothing may follow the end.
            bar.report(token, types.WorkDoneProgressReport(message=message, percentage=percentage))

    def report_stage(stage: Stage) -> None:
        loop.call_soon_threadsafe(report, stage.value, 100 * list(Stage).index(stage) // len(Stage))

    progress = Progress(report_stage, on_news=lambda news: report(news, None))
    bar.begin(token, types.WorkDoneProgressBegin(title=title, cancellable=True, percentage=0))
    bar.tokens[token].add_done_callback(lambda _: task.cancel())
    try:
        yield progress
    finally:
        bar.end(token, types.WorkDoneProgressEnd())
