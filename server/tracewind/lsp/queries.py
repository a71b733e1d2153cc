"""Our own requests, which a client's preview and pickers are built on."""

import asyncio
from collections.abc import Mapping
from typing import Literal

from tracewind.align.selection import elements_at, label_of, sections_at
from tracewind.align.tokens import Span
from tracewind.core.bundled import families
from tracewind.detectors.overlay import COLOURS
from tracewind.lsp.arguments import PageArguments, Range, validated
from tracewind.lsp.documents import open_documents, path_of, quiet_link, source_of
from tracewind.lsp.following import follow_undo
from tracewind.lsp.positions import PagePositions
from tracewind.lsp.server import Server
from tracewind.pipeline import previewing
from tracewind.pipeline.correcting import stored_corrections
from tracewind.pipeline.linking import Link, find_link, require_link
from tracewind.pipeline.stand_ins import stand_ins

Json = dict[str, object]


class Resolve(PageArguments):
    range: Range
    cursor: Literal["section", "element"] = "section"


async def resolve(server: Server, params: object) -> Json:
    arguments = validated(Resolve, "tracewind/resolve", params)
    source = source_of(server, path_of(arguments.uri))
    follow_undo(server, source)
    link, positions = await asyncio.to_thread(require_link, source), PagePositions(server, source)
    find = sections_at if arguments.cursor == "section" else elements_at
    targets = find(link.alignment, link.record.tree, positions.span(arguments.range.value))
    described = [
        {
            "range": positions.range(target.span),
            "section": target.section.id,
            "name": target.section.name,
            "design": link.record.tree.path(target.section.id)[-1].design,
            "box": list(target.box),
            "edited": any(map(target.span.holds, target.section.edits)),
        }
        for target in targets
    ]
    return {"label": label_of(targets), "targets": described}


async def describe_link(server: Server, params: object) -> Json | None:
    source = source_of(server, path_of(validated(PageArguments, "tracewind/link", params).uri))
    follow_undo(server, source)
    positions = PagePositions(server, source)
    return await asyncio.to_thread(lambda: _described(find_link(source), positions, {}))


async def preview(server: Server, params: object) -> Json:
    source = source_of(server, path_of(validated(PageArguments, "tracewind/preview", params).uri))
    documents, positions = open_documents(server), PagePositions(server, source)
    version = documents[source.file].version if source.file in documents else None
    buffers = {path: document.source for path, document in documents.items()}

    def describe(span: Span) -> str:
        shown = positions.range(span)
        return "-".join(f"{end.line}:{end.character}" for end in (shown.start, shown.end))

    def work() -> Json:
        link = quiet_link(source)
        shown = previewing.preview(source, link, buffers, describe)
        return {
            "version": version,
            "html": shown.html,
            "css": shown.css,
            "base": source.path.parent.as_uri().removesuffix("/") + "/",
            "root": source.workspace.root.as_uri(),
            "problem": shown.problem,
            "link": _described(link, positions, stand_ins(link) if link else {}),
        }

    return await asyncio.to_thread(work)


async def detect(server: Server, params: object) -> Json:
    source = source_of(server, path_of(validated(PageArguments, "tracewind/detect", params).uri))
    return await asyncio.to_thread(lambda: {"designs": previewing.detections(require_link(source)), "colours": COLOURS})


def _described(link: Link | None, positions: PagePositions, pictures: Mapping[int, str]) -> Json | None:
    if not link:
        return None
    record, placed = link.record, {section.id: section for section in link.alignment.sections}
    paths = map(link.design_path, range(len(record.designs)))
    designs = [
        {
            "uri": path and path.as_uri(),
            "size": list(design.size),
            "scale": design.scale,
            "width": design.box.width,
            "height": design.box.height,
        }
        | ({"picture": pictures[index]} if index in pictures else {})
        for index, (design, path) in enumerate(zip(record.designs, paths, strict=True))
    ]
    sections = [
        {
            "id": node.id,
            "name": section.name if section else node.region,
            "design": node.design,
            "box": list(node.box),
            "range": positions.range(section.tag.span) if section and positions.shows(section.tag.span) else None,
            "edited": bool(section and section.is_edited),
        }
        for node, section in ((node, placed.get(node.id)) for node in record.tree.sections)
    ]
    corrections = [
        {"id": each.id, "kind": each.area.kind, "design": each.design, "box": list(each.area.box), "label": each.label}
        for each in stored_corrections(record)
    ]
    return {
        "designs": designs,
        "sections": sections,
        "corrections": corrections,
        "configurable": not record.guest,
        "font": record.designs[0].corrections.font,
        "fonts": [{"slug": each.slug, "name": each.name, "generic": each.generic} for each in families().values()],
    }
