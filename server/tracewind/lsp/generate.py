"""The `tracewind.generate` command."""

from typing import Literal

from lsprotocol import types
from pydantic import Field, PositiveInt

from tracewind.claude.options import Options
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.destination import page_beside
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import OverwriteError
from tracewind.lsp.arguments import Arguments, command_arguments
from tracewind.lsp.documents import has_unsaved_edits, open_document, path_of, real, workspace_of
from tracewind.lsp.edits import replace_page
from tracewind.lsp.engine import ClaudeSettings, Engine, claude_commands
from tracewind.lsp.following import announce
from tracewind.lsp.progress import despite_cancel, reporting
from tracewind.lsp.protocol import RequestFailedError
from tracewind.lsp.server import Server
from tracewind.pipeline.designs import Part
from tracewind.pipeline.generate import Draft, Loaded, Request, begin, prepare, writing_around_page
from tracewind.pipeline.phones.choosing import refuse_claude
from tracewind.pipeline.regenerate import refuse_instruction

DID_DRAFT = "tracewind/didDraft"


class Generate(Arguments):
    design: str
    mobile: str | Literal[False] | None = None
    output: str | None = None
    force: bool | None = None
    scale: float | None = None
    page: PositiveInt | None = None
    keep_frame: bool | None = Field(None, alias="keepFrame")
    layout: Literal["flow", "pinned"] | None = None
    refine: bool = False
    engine: Engine = "local"
    claude: ClaudeSettings = ClaudeSettings()
    instruction: str = ""
    labels: list[str] = []  # noqa: RUF012 - pydantic copies it
    sketch: bool | None = None


async def generate(server: Server, params: types.ExecuteCommandParams) -> dict[str, str]:
    arguments = command_arguments(Generate, params)
    design = path_of(arguments.design)
    page = path_of(arguments.output) if arguments.output else page_beside(design)
    workspace = workspace_of(server, page)
    request = Request(
        design,
        page,
        arguments.scale,
        bool(arguments.force),
        workspace,
        arguments.layout,
        arguments.refine,
        part=Part(arguments.page, arguments.keep_frame),
        mobile=path_of(arguments.mobile) if isinstance(arguments.mobile, str) else arguments.mobile,
    )
    refuse_claude(arguments.engine == "claude" and request.mobile)
    job = _with_claude if arguments.engine == "claude" else _locally
    try:
        with server.working_on(real(page)):
            async with reporting(server, params.work_done_token, f"Generating {page.name}") as progress:
                outcome = await job(server, request, arguments, progress)
    except OverwriteError as error:
        raise RequestFailedError(str(error), reason="exists") from None
    announce(server, page)
    return {"page": _uri(server, request, arguments), "summary": f"{page.name}: {outcome}"}


async def _locally(server: Server, request: Request, arguments: Generate, progress: Progress) -> str:
    refuse_instruction(arguments.instruction)
    if arguments.sketch:
        raise TracewindError("Only the Claude engine can read a sketch. Choose that engine.")
    return (await _drafted(server, request, arguments, progress)).summary


async def _with_claude(server: Server, request: Request, arguments: Generate, progress: Progress) -> str:
    async def put(request: Request, output: Output) -> None:
        await despite_cancel(_deliver(server, request, output, _uri(server, request, arguments)))

    start: Draft | Loaded
    if arguments.sketch:
        buffer = _buffer(server, request)
        start = await server.in_worker(lambda: begin(request, progress, buffer))
    else:
        start = await _drafted(server, request, arguments, progress)
        server.protocol.notify(DID_DRAFT, {"design": arguments.design, "uri": _uri(server, request, arguments)})
        announce(server, request.page)
    options = Options(arguments.claude.access, arguments.instruction.strip(), tuple(arguments.labels), arguments.sketch)
    commands = await claude_commands(server, arguments.claude)
    return await commands.improve(request, start, options, put, progress)


async def _drafted(server: Server, request: Request, arguments: Generate, progress: Progress) -> Draft:
    buffer = _buffer(server, request)
    draft = await server.in_worker(lambda: prepare(request, progress, buffer))
    await despite_cancel(_deliver(server, request, draft.output, _uri(server, request, arguments)))
    return draft


async def _deliver(server: Server, request: Request, output: Output, uri: str) -> None:
    # Nothing is awaited between checking the buffer and sending its version, so both see the same text.
    for path in output.components:
        if has_unsaved_edits(server, path):
            raise TracewindError(f"{path} has unsaved edits, and would be written again. Save or close it first.")
    with writing_around_page(request, output, _buffer(server, request)):
        await replace_page(server, uri, request.page, output.page_text)


def _buffer(server: Server, request: Request) -> str | None:
    document = open_document(server, request.page)
    return document.source if document else None


def _uri(server: Server, request: Request, arguments: Generate) -> str:
    document = open_document(server, request.page)
    return document.uri if document else arguments.output or request.page.as_uri()
