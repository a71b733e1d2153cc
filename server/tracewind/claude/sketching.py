"""Make a sketch into a page of its own, in place of a tracing."""

import asyncio
from dataclasses import replace

from tracewind.align.markup import parse
from tracewind.check.picture import as_png
from tracewind.check.render import in_css_pixels
from tracewind.claude.accepting import Written, recorded
from tracewind.claude.canvas import Canvas
from tracewind.claude.grounding import Grounding, Look, covering_regions, found_regions
from tracewind.claude.sketch_plan import plan_sketch
from tracewind.claude.writing import Writer
from tracewind.core.design import Design
from tracewind.core.digest import file_digest
from tracewind.core.errors import TracewindError
from tracewind.core.page import AssetLink, Element
from tracewind.core.record import COMPILED_CSS
from tracewind.core.schema import Node
from tracewind.deliver.output import Output
from tracewind.pipeline.generate import Loaded, Request, assembled
from tracewind.pipeline.linking import Link, Source
from tracewind.pipeline.stacks.printing import in_stack
from tracewind.writers.elements import ElementWriter
from tracewind.writers.write import write


async def page_from_sketch(request: Request, loaded: Loaded, grounding: Grounding, writer: Writer) -> Output:
    design, look = loaded.design, grounding.look or Look()
    found = found_regions(grounding, writer.questions.overview.zoom, design.box)
    regions = await asyncio.to_thread(lambda: covering_regions(found, in_css_pixels(design)))
    schema = plan_sketch(regions, look, design).model_copy(update={"pinned": loaded.pinned})
    loaded = replace(loaded, source=loaded.source.model_copy(update={"sketch": True}))
    frame = await asyncio.to_thread(lambda: assembled(request, loaded, schema, write(schema, {})))
    source = Source(request.page, frame.record.page_text, request.styles.workspace)
    files = {request.destination.assets / name: data for name, data in frame.assets.items()}
    canvas = Canvas(Link(source, request.destination, frame.record), files)
    written: dict[str, Written] = {}

    async def take(section: Written) -> None:
        written[section.section] = section
        writer.report.written.append(section.element.region or "")

    descriptions = {region.name: region.description for region in regions}
    await writer.sketched(canvas, schema.sections, look.about, descriptions, take)
    if not written:
        raise TracewindError("No reply for the sketch passed its checks. Try a stronger model.")
    sections = [written.get(node.id) or _stand_in(node, canvas, design) for node in schema.sections]
    output = await asyncio.to_thread(_filled, frame, canvas, sections)
    return in_stack(output, request.destination, request.styles.workspace)


def _stand_in(node: Node, canvas: Canvas, design: Design) -> Written:
    """That part of the sketch, so that the page is whole and the section can be regenerated."""
    file = f"{node.region}-sketch.png"
    picture = Element("img", ("mx-auto",), (("src", AssetLink(file)), ("alt", f"Sketch of {node.region}")))
    shell = ElementWriter(canvas.link.record.tree).element(node.id)
    return Written(node.id, replace(shell, children=(picture,)), {file: as_png(in_css_pixels(design)[node.box.window])})


def _filled(frame: Output, canvas: Canvas, sections: list[Written]) -> Output:
    record, assets = frame.record, dict(frame.assets)
    for section in sections:
        record = recorded(canvas.link, record, section)
        assets |= section.assets
    styles = canvas.styles
    assets |= styles.built([*map(parse, (record.page_text, *styles.other_pages()))])
    files = {name: file_digest(name, data) for name, data in sorted(assets.items()) if name != COMPILED_CSS}
    return replace(frame, record=record.model_copy(update={"files": files}), assets=assets)
