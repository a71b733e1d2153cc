"""The `tracewind.generate` command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lsprotocol import types
from pydantic import BaseModel, ConfigDict, ValidationError

from tracewind.core.errors import TracewindError
from tracewind.deliver.destination import page_beside
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import OverwriteError
from tracewind.lsp.documents import open_document, path_of
from tracewind.lsp.edits import replace_page
from tracewind.lsp.progress import despite_cancel, reporting
from tracewind.lsp.protocol import RequestFailedError
from tracewind.lsp.server import Server
from tracewind.pipeline.generate import Request, prepare, summary, writing_around_page

USAGE = "Send one argument: {design, output?, force?, scale?}."


class Arguments(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    design: str
    output: str | None = None
    force: bool | None = None
    scale: float | None = None


async def run(server: Server, params: types.ExecuteCommandParams) -> dict[str, str]:
    arguments = _arguments(params)
    design = path_of(arguments.design)
    page = path_of(arguments.output) if arguments.output else page_beside(design)
    request = Request(design, page, arguments.scale, bool(arguments.force))
    try:
        with _reserved(server, page):
            async with reporting(server, params.work_done_token, f"Generating {page.name}") as progress:
                document = open_document(server, page)
                buffer = document.source if document else None
                output = await server.in_worker(lambda: prepare(request, progress, buffer))
                uri = await despite_cancel(_deliver(server, request, output, arguments.output or page.as_uri()))
    except OverwriteError as error:
        raise RequestFailedError(str(error), reason="exists") from None
    return {"page": uri, "summary": f"{page.name}: {summary(output)}"}


def _arguments(params: types.ExecuteCommandParams) -> Arguments:
    if not params.arguments or len(params.arguments) > 1:
        raise TracewindError(f"{params.command} got {len(params.arguments or ())} arguments. {USAGE}")
    try:
        return Arguments.model_validate(params.arguments[0])
    except ValidationError as error:
        first = error.errors()[0]
        name = first["loc"][0] if first["loc"] else "argument"
        raise TracewindError(f"{params.command} got a bad {name}: {first['msg']}. {USAGE}") from None


@contextmanager
def _reserved(server: Server, page: Path) -> Iterator[None]:
    if page in server.busy_pages:
        raise TracewindError(f"{page} is already being generated. Wait for that to finish, or cancel it.")
    server.busy_pages.add(page)
    try:
        yield
    finally:
        server.busy_pages.remove(page)


async def _deliver(server: Server, request: Request, output: Output, uri: str) -> str:
    # Nothing is awaited between checking the buffer and sending its version, so both see the same text.
    document = open_document(server, request.page)
    uri = document.uri if document else uri
    with writing_around_page(request, output, document.source if document else None):
        await replace_page(server, uri, request.page, document, output.record.page_text)
    return uri
