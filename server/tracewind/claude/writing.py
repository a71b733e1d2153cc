"""Have the model write a page's sections side by side, and hand on each that passes its checks."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from tracewind.check.render import in_css_pixels
from tracewind.claude.accepting import Written
from tracewind.claude.canvas import Canvas
from tracewind.claude.grounding import NESTED, SAME_REGION, Region
from tracewind.claude.measured import Baseline, MeasuredSection
from tracewind.claude.options import Report
from tracewind.claude.outline import Outline
from tracewind.claude.proofing import Proofer, proofing
from tracewind.claude.questions import Questions
from tracewind.claude.sketched import SketchedSection
from tracewind.claude.together import tasks, together
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.core.schema import Node
from tracewind.model.client import Client
from tracewind.model.errors import ModelError
from tracewind.schema.naming import unused_name

Take = Callable[[Written], Awaitable[None]]


@dataclass(frozen=True, eq=False)
class Writer:
    client: Client
    questions: Questions
    report: Report
    progress: Progress

    async def measured(
        self, canvas: Canvas, outlines: Mapping[str, Outline], regions: Sequence[Region], take: Take
    ) -> None:
        """Writes the sections that have an outline."""
        nodes = canvas.link.record.tree.sections
        taken = [node.region or "" for node in nodes]
        async with proofing(canvas, self.questions.design) as proofer, tasks() as group:
            baseline = group.create_task(self._baseline(proofer, canvas))
            named = []
            for node in (node for node in nodes if node.id in outlines):
                whole = [each for each in regions if each.box.iou(node.box) > SAME_REGION]
                inside = [each for each in regions if each not in whole and each.box.share_in(node.box) > NESTED]
                name = next((each.label for each in whole if each.is_users), outlines[node.id].name)
                if name and name != node.region:  # The old name stays taken, since the draft may stay.
                    name = unused_name(name, taken)
                    taken.append(name)
                outline = replace(outlines[node.id], name=name)
                named.append((MeasuredSection(canvas, node, outline, inside, self.questions, baseline), name))
            await self._all(named, take)

    async def sketched(
        self, canvas: Canvas, nodes: Sequence[Node], about: str, descriptions: Mapping[str, str], take: Take
    ) -> None:
        await self._all(
            [(SketchedSection(canvas, node, self.questions, about, descriptions), "") for node in nodes], take
        )

    async def _all(self, named: Sequence[tuple[MeasuredSection | SketchedSection, str]], take: Take) -> None:
        """Raises if the model could not answer for any of them."""
        errors: dict[str, ModelError] = {}
        waiting = [section.node.region or "" for section, _ in named]
        self.report.sections += len(named)

        async def write(section: MeasuredSection | SketchedSection, new_name: str) -> None:
            name = section.node.region or ""
            try:
                verdict = await section.written(self.client)
            except ModelError as error:
                errors[name] = error
            else:
                if verdict.removed:
                    self.report.notes.append(f"{name}: removed from the reply: {', '.join(verdict.removed)}.")
                if verdict.faults:
                    self.report.notes.append(f"{name}: the reply was refused twice: {'; '.join(verdict.faults)}.")
                else:
                    await take(Written(section.node.id, verdict.elements[0], verdict.assets, new_name))
            waiting.remove(name)
            tell()

        def tell() -> None:
            if waiting:
                self.progress.on_news(f"Claude is writing {', '.join(waiting)}")

        tell()
        await together(write(*each) for each in named)
        if errors and len(errors) == len(named):
            raise next(iter(errors.values()))
        self.report.notes += [f"{name}: no reply. {error}" for name, error in errors.items()]

    async def _baseline(self, proofer: Proofer, canvas: Canvas) -> Baseline | None:
        try:
            draft = await proofer.proof(canvas.link.source.text, {})
        except TracewindError as error:
            self.report.notes.append(f"Replies were checked as text only, and not compared with the design. {error}")
            return None
        return Baseline(proofer, await asyncio.to_thread(in_css_pixels, self.questions.design), draft)
