"""The `tracewind.generate` command."""

from lsprotocol import types

from tracewind.deliver.destination import page_beside
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import OverwriteError
from tracewind.lsp.arguments import Arguments, command_arguments
from tracewind.lsp.documents import open_document, path_of, real, workspace_of
from tracewind.lsp.edits import replace_page
from tracewind.lsp.following import announce
from tracewind.lsp.progress import despite_cancel, reporting
from tracewind.lsp.protocol import RequestFailedError
from tracewind.lsp.server import Server
from tracewind.pipeline.generate import Request, prepare, summary, writing_around_page


class Generate(Arguments):
    design: str
    output: str | None = None
    force: bool | None = None
    scale: float | None = None


async def generate(server: Server, params: types.ExecuteCommandParams) -> dict[str, str]:
    arguments = command_arguments(Generate, params)
    design = path_of(arguments.design)
    page = path_of(arguments.output) if arguments.output else page_beside(design)
    request = Request(design, page, arguments.scale, bool(arguments.force), workspace_of(server, page))
    try:
        with server.working_on(real(page)):
            async with reporting(server, params.work_done_token, f"Generating {page.name}") as progress:
                document = open_document(server, page)
                buffer = document.source if document else None
                output = await server.in_worker(lambda: prepare(request, progress, buffer))
                uri = await despite_cancel(_deliver(server, request, output, arguments.output or page.as_uri()))
    except OverwriteError as error:
        raise RequestFailedError(str(error), reason="exists") from None
    announce(server, page)
    return {"page": uri, "summary": f"{page.name}: {summary(output)}"}


async def _deliver(server: Server, request: Request, output: Output, uri: str) -> str:
    # Nothing is awaited between checking the buffer and sending its version, so both see the same text.
    document = open_document(server, request.page)
    with writing_around_page(request, output, document.source if document else None):
        await replace_page(server, uri, request.page, output.record.page_text)
    return document.uri if document else uri
