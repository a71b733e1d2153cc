"""Read and render replies for a section, just as the engine does."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from tracewind.align.markup import parse
from tracewind.browser.rendering import RenderError
from tracewind.claude.canvas import Canvas
from tracewind.claude.identifying import files_in
from tracewind.claude.measured import MeasuredSection
from tracewind.claude.outline import Outline
from tracewind.claude.proofing import Proof, proofing
from tracewind.claude.questions import Questions
from tracewind.claude.verdicts import Verdict
from tracewind.core.errors import TracewindError
from tracewind.core.page import Element
from tracewind.deliver.workspace import Workspace
from tracewind.model.replies import markup_in
from tracewind.pipeline.linking import Source, read_source, require_link


@dataclass(frozen=True, eq=False)
class Attempt:
    section: MeasuredSection
    verdict: Verdict
    proof: Proof | None  # None if it does not render.

    @property
    def elements(self) -> Iterator[Element]:
        return (each for root in self.verdict.elements for each in root.walk())

    @property
    def words(self) -> str:
        texts = (child for each in self.elements for child in each.children if isinstance(child, str))
        return " ".join(" ".join(texts).split())

    @property
    def shows_pictures(self) -> bool:
        return any(map(files_in, self.verdict.elements))


def sections_of(page: Path) -> dict[str, MeasuredSection]:
    """By name. They have only what was measured, since a model tuned for sections gives no regions or outline."""
    page = page.resolve()
    link = require_link(Source(page, read_source(page), Workspace(page.parent)))
    canvas, questions = Canvas(link), Questions(link.load_design(0)[0])
    return {
        node.region or "": MeasuredSection(canvas, node, Outline.measured(node), [], questions)
        for node in link.record.tree.sections
    }


def attempted(replies: Sequence[tuple[MeasuredSection, str]]) -> list[Attempt]:
    """The sections are of one page. Each reply is rendered in its place there, with no scripts and no network."""
    read = [(section, section.read(reply), reply) for section, reply in replies]
    waiting = [(section, verdict, _is_renderable(section, verdict, reply)) for section, verdict, reply in read]

    async def rendered() -> list[Attempt]:
        first, attempts = replies[0][0], []
        async with proofing(first.canvas, first.questions.design) as proofer:
            for section, verdict, is_renderable in waiting:
                try:
                    proof = await section.proof(verdict.elements[0], proofer) if is_renderable else None
                except RenderError:
                    proof = None
                attempts.append(Attempt(section, verdict, proof))
        return attempts

    return asyncio.run(rendered()) if replies else []


def _is_renderable(section: MeasuredSection, verdict: Verdict, reply: str) -> bool:
    """One element that was written to its end, and whose classes Tailwind survives."""
    try:
        section.canvas.css_for(verdict.elements)
        return len(verdict.elements) == 1 and all(tag.is_closed for tag in parse(markup_in(reply)).walk())
    except TracewindError:
        return False
