"""Change the user's current code as an instruction says.

The record stays as it is, so the result counts as the user's own edit, which nothing later replaces unasked.
"""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from tracewind.align.alignment import Alignment
from tracewind.align.markup import parse
from tracewind.align.selection import Target, label_of, require_sound
from tracewind.align.splices import Splice, indent_before
from tracewind.claude.canvas import Canvas, put_in
from tracewind.claude.drawings import Drawings
from tracewind.claude.options import Options, Report
from tracewind.claude.own import Own
from tracewind.claude.pictures import Pictures
from tracewind.claude.questions import coding
from tracewind.claude.sanitising import Sanitiser, as_section
from tracewind.claude.together import together
from tracewind.claude.verdicts import Verdict, read, settled
from tracewind.core.errors import TracewindError
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.progress import Progress
from tracewind.model.client import Client, connected
from tracewind.model.images import OVERVIEW, part_of
from tracewind.model.question import Part, Question
from tracewind.pipeline.linking import Link
from tracewind.pipeline.rework import Rework
from tracewind.prompts import prompt

DROPPED = "it drops what was written by hand: "


@dataclass(frozen=True)
class Proposal:
    rework: Rework
    label: str  # Of what it changes.
    warnings: Sequence[str]  # What of the user's own it drops.

    @property
    def diff(self) -> str:
        return self.rework.patch_for(self.rework.link.source).diff()


async def proposed(
    link: Link, targets: Sequence[Target], options: Options, report: Report, progress: Progress
) -> Proposal:
    canvas, label = Canvas(link), label_of(targets)
    changes = [_Change(canvas, target, options.instruction) for target in targets]
    progress.on_news(f"Claude is changing {label}")
    try:
        async with connected(options.access, report.ledger) as client:
            verdicts = await together(change.written(client) for change in changes)
        if faults := [fault for verdict in verdicts for fault in verdict.faults]:
            raise TracewindError(
                f"The reply was refused twice: {'; '.join(faults)}. Try other words, or another model."
            )
    except TracewindError as error:
        raise report.stopped(error, "The page is as it was.") from None
    if removed := [each for verdict in verdicts for each in verdict.removed]:
        report.notes.append(f"Removed from the reply: {', '.join(removed)}.")

    def splices(alignment: Alignment) -> list[Splice]:
        return [change.splice(alignment, verdict) for change, verdict in zip(changes, verdicts, strict=True)]

    elements = [element for verdict in verdicts for element in verdict.elements]
    assets = {name: data for verdict in verdicts for name, data in verdict.assets.items()}
    summary = f"Claude changed {label}; {report.ledger.summary}"
    rework = Rework(link, canvas.styles, link.record, splices, summary, elements, assets, ())
    return Proposal(rework, label, [doubt for verdict in verdicts for doubt in verdict.doubts])


@dataclass(frozen=True, eq=False)
class _Change:
    canvas: Canvas
    target: Target
    instruction: str

    async def written(self, client: Client) -> Verdict:
        question = await asyncio.to_thread(self._question)
        return await settled(client, question, lambda reply: asyncio.to_thread(self._examined, reply))

    def splice(self, alignment: Alignment, verdict: Verdict) -> Splice:
        section = alignment.section(self.target.section.id)
        require_sound(alignment, section, self.target.ids)
        span, text = replace(self.target, section=section).span, alignment.text
        marked = put_in(text, span, self.canvas.lines(verdict.elements)).text
        return Splice(span, self._own.restored(marked, indent_before(text, span.start) or ""))

    @property
    def _is_section(self) -> bool:
        return self.target.ids == (self.target.section.id,)

    @cached_property
    def _code(self) -> str:
        return self.canvas.code(self.target.span)

    @cached_property
    def _own(self) -> Own:
        span = self.target.span
        parent = self.target.section.nodes[self.target.ids[0]].parent
        tags = [tag for tag in parent.children if span.holds(tag.span)] if parent else []
        return Own(self.canvas.link.source.text, tags)

    @cached_property
    def _pictures(self) -> Pictures:
        return self.canvas.pictures(self.target.nodes)

    def _question(self) -> Question:
        task = prompt(
            "change",
            label=self.target.label,
            instruction=self.instruction,
            theme=self.canvas.theme,
            pictures=self._pictures.described({}),
            around=self.canvas.around(self.target.section.nodes[self.target.ids[0]]),
            code=Drawings(self._code).emptied,
            root=f": one root element, with its `{REGION_ATTRIBUTE}`" * self._is_section,
        )
        return coding((*self._design(), task), self._code)

    def _design(self) -> Sequence[Part]:
        """An instruction can be followed without it."""
        link = self.canvas.link
        with suppress(TracewindError):
            design, _ = link.load_design(link.record.tree.path(self.target.section.id)[-1].design)
            return part_of(design, self.target.box, OVERVIEW).slices
        return ()

    def _examined(self, reply: str) -> Verdict:
        sanitiser = Sanitiser(self._pictures.files, self.instruction, self._own)
        verdict = read(reply, self._code, sanitiser, self.canvas, is_section=self._is_section)
        if verdict.faults:
            return verdict
        if self._is_section:
            verdict = replace(verdict, elements=(as_section(verdict.elements[0], self.target.section.name),))
        verdict = verdict.with_assets(self._pictures.to_write(verdict.elements))
        alignment = self.canvas.link.alignment
        new = self.splice(alignment, verdict).text
        between = [text.source for text in parse(self._code).texts if text.source.strip() not in new]
        missing = self._own.missing_from(new, self.target.section.base.tag) + between
        return replace(verdict, doubts=(DROPPED + ", ".join(missing),) if missing else ())
