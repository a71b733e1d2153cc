"""What the Claude engine does after the draft is in place: improve it section by section, or replace a tracing."""

import asyncio
from dataclasses import dataclass, replace
from typing import Protocol

from tracewind.claude.accepting import Written, recorded, rework_of
from tracewind.claude.canvas import Canvas
from tracewind.claude.grounding import Grounding, found_regions
from tracewind.claude.options import Options, Report
from tracewind.claude.questions import Questions
from tracewind.claude.sketching import page_from_sketch
from tracewind.claude.surveying import grounded, outlined
from tracewind.claude.together import tasks
from tracewind.claude.writing import Writer
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.deliver.output import Output
from tracewind.deliver.ownership import OverwriteError
from tracewind.model.client import Client, connected
from tracewind.model.errors import ModelError, PassingError, SilenceError
from tracewind.pipeline.generate import Draft, Loaded, Request
from tracewind.pipeline.linking import Link, Source, require_link
from tracewind.pipeline.phones.choosing import refuse_claude
from tracewind.pipeline.rework import Rework


class Desk(Protocol):
    """Where the page lies while it is improved: on disk, or in an editor."""

    def source(self) -> Source:
        """The page as it is now."""

    async def change(self, rework: Rework) -> None: ...

    async def replace(self, request: Request, output: Output) -> None: ...


async def improve(
    request: Request, start: Draft | Loaded, options: Options, desk: Desk, report: Report, progress: Progress
) -> None:
    """`start` has no draft if the user said that the design is a sketch. The page is whole however this ends."""
    try:
        refuse_claude((start.loaded if isinstance(start, Draft) else start).phone)
        async with connected(options.access, report.ledger) as client:
            await improve_with(client, request, start, options, desk, report, progress)
    except TracewindError as error:
        state = "The draft is in place." if isinstance(start, Draft) else "Nothing was written."
        if isinstance(start, Draft) and report.written and not isinstance(error, OverwriteError):
            state = "The page is whole: the sections that Claude has not written are the draft's."
        raise report.stopped(error, state) from None


async def improve_with(
    client: Client,
    request: Request,
    start: Draft | Loaded,
    options: Options,
    desk: Desk,
    report: Report,
    progress: Progress,
) -> None:
    loaded = start.loaded if isinstance(start, Draft) else start
    writer = Writer(client, Questions(loaded.design, options.instruction), report, progress)
    progress.on_news("Claude is reading the design")
    if isinstance(start, Draft):
        sketch = await _Improver(request, start, options, desk, writer).run()
        request = replace(request, force=False)  # That was for what stood there before the draft.
    else:
        sketch = await grounded(client, writer.questions, options.labels)
    if sketch:
        await desk.replace(request, await page_from_sketch(request, loaded, sketch, writer))


@dataclass(frozen=True, eq=False)
class _Improver:
    request: Request
    draft: Draft
    options: Options
    desk: Desk
    writer: Writer

    async def run(self) -> Grounding | None:
        """Stops at once, with the grounding, if that finds the design to be a sketch."""
        client, questions, record = self.writer.client, self.writer.questions, self.draft.output.record
        grounding, errors = None, []
        async with tasks() as group:
            outlining = group.create_task(outlined(client, questions, record.tree.sections, record.tree))
            try:
                grounding = await grounded(client, questions, self.options.labels)
            except ModelError as error:
                errors.append(error)
            if grounding and grounding.kind == "sketch" and self.options.sketch is None:
                outlining.cancel()
                return grounding
        outlines, failed = outlining.result()
        if errors and failed and all(isinstance(each, PassingError | SilenceError) for each in (*errors, *failed)):
            raise errors[0]  # The server has failed every request so far, so the sections would fare no better.
        self.writer.report.notes += [f"Went on without regions. {error}" for error in errors]
        self.writer.report.notes += [f"Went on without names and alt text. {error}" for error in failed[:1]]
        regions = found_regions(grounding, questions.overview.zoom, questions.design.box) if grounding else []
        source = replace(self.desk.source(), text=record.page_text)
        turn = asyncio.Lock()

        async def take(written: Written) -> None:
            async with turn:  # Each change starts from the record that the last one left.
                await self._take(written)

        await self.writer.measured(Canvas(replace(require_link(source), record=record)), outlines, regions, take)
        return None

    async def _take(self, written: Written) -> None:
        name, report = written.name or written.element.region or "", self.writer.report
        if link := self._link_if_untouched(written.section):
            try:
                record = recorded(link, link.record, written)
                await self.desk.change(rework_of(link, record, [written], f"Claude wrote {name}"))
            except TracewindError:
                if self._link_if_untouched(written.section):  # Otherwise the user began to type in it just now.
                    raise
            else:
                report.written.append(name)
                return
        report.notes.append(f"{written.element.region}: left alone, since you changed it meanwhile.")

    def _link_if_untouched(self, section_id: str) -> Link | None:
        link = require_link(self.desk.source())
        placed = next((each for each in link.alignment.sections if each.id == section_id), None)
        drafted = next(each.markup for each in self.draft.output.record.sections if each.id == section_id)
        is_as_drafted = placed and placed.base.section.markup == drafted and placed.name == placed.base.name
        return link if placed and is_as_drafted and not placed.is_edited else None
