"""Have the model write sections of a linked page again, from their part of the design."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from tracewind.align.selection import Target, label_of, whole_section
from tracewind.align.splices import spliced
from tracewind.align.tokens import Span
from tracewind.claude.accepting import Written, recorded, rework_of
from tracewind.claude.canvas import Canvas
from tracewind.claude.options import Options, Report
from tracewind.claude.questions import Questions
from tracewind.claude.surveying import outlined
from tracewind.claude.writing import Take, Writer
from tracewind.core.errors import TracewindError
from tracewind.core.progress import Progress
from tracewind.core.record import Record
from tracewind.core.schema import Node
from tracewind.model.client import connected
from tracewind.pipeline.linking import Link
from tracewind.pipeline.phones.choosing import refuse_claude
from tracewind.pipeline.regenerate import regenerate
from tracewind.pipeline.rework import Delivery, Rework
from tracewind.pipeline.styling import Styles
from tracewind.schema.grafting import Graft, apply

LONGEST_GIST = 160  # Characters of each section of a sketch, to tell the model what the page is about.


def drafted(link: Link, targets: Sequence[Target], chosen: Span | None, progress: Progress) -> Rework:
    """The local part. It tells which edits would be lost, so that the user is asked before anything is paid for."""
    refuse_claude(link.record.mobile)
    sections = [whole_section(link.alignment, link.record.tree, target.section.id) for target in targets]
    measurable = [each for each in sections if not link.record.designs[each.nodes[0].design].sketch]
    unchanged = Rework(link, Styles.of(link), link.record, lambda _: [], "", (), {}, ())
    draft = regenerate(link, measurable, chosen, progress) if measurable else unchanged
    lost = [edit for each in sections for edit in each.section.edits if not (chosen and chosen.holds(edit))]
    return replace(draft, lost=lost)


async def rewritten(
    draft: Rework, targets: Sequence[Target], options: Options, report: Report, progress: Progress
) -> Rework:
    """A section whose reply is refused stays as the user has it, which may be better than a new draft."""
    link, written = draft.link, []

    async def take(section: Written) -> None:
        written.append(section)
        report.written.append(section.element.region or "")

    try:
        canvas = await asyncio.to_thread(_canvas, draft)
        nodes = [draft.record.tree.path(target.section.id)[-1] for target in targets]
        async with connected(options.access, report.ledger) as client:
            for index in sorted({node.design for node in nodes}):
                design, _ = await asyncio.to_thread(link.load_design, index)
                writer = Writer(client, Questions(design), report, progress)
                await _write(writer, canvas, [node for node in nodes if node.design == index], take)
        if not written:
            raise TracewindError(f"{' '.join(report.notes)} Try a stronger model.")
    except TracewindError as error:
        raise report.stopped(error, "The page is as it was.") from None
    record = _only_for(written, draft)
    for section in written:
        record = recorded(link, record, section)
    done = [whole_section(link.alignment, link.record.tree, section.section) for section in written]
    rework = rework_of(link, record, written, f"Claude rewrote {label_of(done)}; {report.ledger.summary}")
    return replace(rework, assets={**draft.assets, **rework.assets})


def _canvas(draft: Rework) -> Canvas:
    link = draft.link
    source = replace(link.source, text=spliced(link.source.text, draft.splices(link.alignment)))
    return Canvas(replace(link, source=source, record=draft.record), Delivery.prepare(draft).files)


async def _write(writer: Writer, canvas: Canvas, nodes: Sequence[Node], take: Take) -> None:
    record = canvas.link.record
    if record.designs[nodes[0].design].sketch:
        words = {each.base.name: each.tag.words[:LONGEST_GIST] for each in canvas.link.alignment.sections}
        await writer.sketched(canvas, nodes, record.tree.title, words, take)
        return
    writer.progress.on_news("Claude is reading the design")
    outlines, _ = await outlined(writer.client, writer.questions, nodes, record.tree)
    await writer.measured(canvas, {key: replace(each, name="") for key, each in outlines.items()}, (), take)


def _only_for(written: Sequence[Written], draft: Rework) -> Record:
    """The draft's record, in which the sections that were not written are as before."""
    before, record, ids = draft.link.record, draft.record, {section.section for section in written}
    root = record.tree.root
    for node in before.tree.sections:
        root = root if node.id in ids else apply(root, Graft((node.id,), (node,)))
    parts = zip(before.page, record.page, strict=True)
    page = tuple(new if isinstance(new, str) or new.id in ids else old for old, new in parts)
    return record.model_copy(update={"page": page, "tree": record.tree.model_copy(update={"root": root})})
