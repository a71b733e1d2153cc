"""The commands that change a linked page."""

import asyncio
import base64
from typing import Annotated

from lsprotocol import types
from pydantic import Field, PositiveInt

from tracewind.align.selection import Target, sections_at, whole_section
from tracewind.align.tokens import Span
from tracewind.core.corrections import Kind
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.progress import Progress
from tracewind.lsp.arguments import Count, Position, Range, command_arguments, require_one
from tracewind.lsp.documents import path_of
from tracewind.lsp.engine import ClaudeSettings, Engine, claude_commands
from tracewind.lsp.positions import PagePositions
from tracewind.lsp.reworking import ChangeArguments, run_change, run_rework
from tracewind.lsp.server import Server
from tracewind.pipeline import configuring, correcting, inserting, regenerate
from tracewind.pipeline.linking import Link, Source, require_link
from tracewind.pipeline.rework import Rework


class Regenerate(ChangeArguments):
    range: Range | None = None
    section: str | None = None
    instruction: str | None = None
    engine: Engine = "local"
    claude: ClaudeSettings = ClaudeSettings()


class Correct(ChangeArguments):
    kind: Kind
    range: Range | None = None
    box: Annotated[list[float], Field(min_length=4, max_length=4)] | None = None
    design: Count = 0


class Forget(ChangeArguments):
    correction: str


class Configure(ChangeArguments):
    width: PositiveInt | None = None
    font: str | None = None


class Insert(ChangeArguments):
    position: Position
    design: str | None = None
    data: str | None = None
    name: str | None = None
    scale: float | None = None


async def regenerate_selection(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Regenerate, params)
    require_one(arguments, "range", "section")

    def selection(source: Source) -> Span | None:
        return PagePositions(server, source).span(arguments.range.value) if arguments.range else None

    def targets(link: Link) -> tuple[list[Target], Span]:
        """With what the user chose."""
        if chosen := selection(link.source):
            return sections_at(link.alignment, link.record.tree, chosen), chosen
        target = whole_section(link.alignment, link.record.tree, arguments.section or "")
        return [target], target.span

    def locally(source: Source, progress: Progress) -> Rework:
        link = require_link(source)
        return regenerate.regenerate(link, *targets(link), progress)

    async def with_claude(source: Source, progress: Progress) -> Rework:
        commands, link = await claude_commands(server, arguments.claude), await asyncio.to_thread(require_link, source)
        if instruction := (arguments.instruction or "").strip():
            return await commands.instruct(link, selection(source) or targets(link)[0][0], instruction, progress)
        return await commands.rewrite(link, *targets(link), arguments.force, progress)

    if arguments.engine == "claude":
        return await run_change(server, params, arguments, "Regenerating", with_claude)
    regenerate.refuse_instruction(arguments.instruction)
    return await run_rework(server, params, arguments, "Regenerating", locally)


async def check_connection(server: Server, params: types.ExecuteCommandParams) -> object:
    commands = await claude_commands(server, command_arguments(ClaudeSettings, params))
    return {"summary": await commands.test_connection()}


async def correct(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Correct, params)
    require_one(arguments, "range", "box")

    def work(source: Source, progress: Progress) -> Rework:
        link = require_link(source)
        if arguments.range:
            chosen = PagePositions(server, source).span(arguments.range.value)
            return correcting.correct_selection(link, arguments.kind, chosen, progress)
        return correcting.correct_box(link, arguments.kind, arguments.design, Box(*arguments.box or ()), progress)

    return await run_rework(server, params, arguments, "Correcting", work)


async def forget(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Forget, params)

    def work(source: Source, progress: Progress) -> Rework:
        return correcting.forget(require_link(source), arguments.correction, progress)

    return await run_rework(server, params, arguments, "Removing a correction from", work)


async def configure(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Configure, params)
    if arguments.width is None and arguments.font is None:
        raise TracewindError(f"{params.command} got nothing to set. Send a width, a font or both.")

    def work(source: Source, progress: Progress) -> Rework:
        settings = configuring.Settings(arguments.width, arguments.font)
        return configuring.configure(require_link(source), settings, progress)

    return await run_rework(server, params, arguments, "Converting", work)


async def insert(server: Server, params: types.ExecuteCommandParams) -> object:
    arguments = command_arguments(Insert, params)
    require_one(arguments, "design", "data")

    def work(source: Source, progress: Progress) -> Rework:
        offset = PagePositions(server, source).offset(arguments.position.value)
        if arguments.design is not None:
            return inserting.insert(source, offset, path_of(arguments.design), arguments.scale, progress)
        return inserting.insert_pasted(source, offset, _decoded(arguments), arguments.name, arguments.scale, progress)

    return await run_rework(server, params, arguments, "Generating into", work)


def _decoded(arguments: Insert) -> bytes:
    try:
        return base64.b64decode(arguments.data or "", validate=True)
    except ValueError:
        raise TracewindError("The pasted image is not valid Base64. Copy the image again.") from None
