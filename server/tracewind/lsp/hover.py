"""Previews of a page's pictures, and of the part of the design that a section came from."""

import asyncio
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types

from tracewind.align.alignment import Placed
from tracewind.align.markup import Tag, parse
from tracewind.align.references import Reference, references
from tracewind.align.tokens import Span
from tracewind.core.geometry import Box
from tracewind.deliver.destination import relative_path
from tracewind.lsp.documents import page_source, quiet_link
from tracewind.lsp.following import refresh
from tracewind.lsp.marking import marks_at
from tracewind.lsp.positions import PagePositions
from tracewind.lsp.server import Server
from tracewind.pipeline.correcting import corrections_in, describe_box
from tracewind.pipeline.linking import Link, Source
from tracewind.pipeline.pictures.shown import Shown, shown_by
from tracewind.pipeline.syncing.marks import Mark
from tracewind.pipeline.syncing.settling import Settlement
from tracewind.pipeline.syncing.updating import Update
from tracewind.pipeline.thumbnails import Thumbnail, crop_and_file, design_thumbnail, picture_thumbnail
from tracewind.schema.pairing.keeping import phone_assets

TERMINAL_EDITORS = re.compile(r"vim|helix|emacs|eglot|kak", re.IGNORECASE)
MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]<>!&$~|]|:(?=/)")


@dataclass(frozen=True)
class Card:
    lines: list[str]  # Plain text.
    image: str | None = None
    diff: str = ""


async def hover(server: Server, params: types.HoverParams) -> types.Hover | None:
    source = page_source(server, params.text_document.uri)
    if not source:
        return None
    positions = PagePositions(server, source)
    offset = positions.offset(params.position)
    marks = marks_at(server, source, offset)
    found = await asyncio.to_thread(lambda: _card_of_marks(source, marks) or _card_at(source, offset))
    return found and types.Hover(_content(server, found[0]), positions.range(found[1]))


async def did_open(server: Server, params: types.DidOpenTextDocumentParams) -> None:
    if source := page_source(server, params.text_document.uri):
        refresh(server, source.file)
        await asyncio.to_thread(_prepare, source)


def _prepare(source: Source) -> None:
    """Decodes the design and the pictures, so that the first hover is as quick as the rest."""
    if link := quiet_link(source):
        for section in link.alignment.sections:
            for tag in section.tag.walk():
                with suppress(OSError):
                    _card_of(source, link, tag, tag.opening.start)


def _card_of_marks(source: Source, marks: list[Mark]) -> tuple[Card, Span] | None:
    """The editor shows their messages itself."""
    disputes = [mark.dispute for mark in marks if mark.dispute]
    if disputes and (link := quiet_link(source)):
        settlement = Settlement(Update(link, link.record))
        lines = (line for each in disputes for line in settlement.diff_of(each).split("\n"))
        diff = "\n".join(line for line in lines if not line.startswith(("--- ", "+++ ", "@@ ")))
        return Card(["Yours (-) and the design's (+):"], diff=diff), marks[0].span
    mark = next((each for each in marks if each.picture), None)
    return (Card([mark.caption], mark.picture), mark.span) if mark else None


def _card_at(source: Source, offset: int) -> tuple[Card, Span] | None:
    link = quiet_link(source)
    tag = (link.alignment.root if link else parse(source.text)).innermost(Span(offset, offset + 1))
    if not tag.opening.holds(Span(offset, offset + 1)):
        return None
    card = _card_of(source, link, tag, offset)
    return (card, tag.opening) if card else None


def _card_of(source: Source, link: Link | None, tag: Tag, offset: int) -> Card | None:
    pictures = [each for each in references(tag, source.text) if each.is_picture and each.path]
    pointed = [each for each in pictures if each.span.holds(Span(offset, offset))]
    section = link.alignment.section_around(tag) if link else None
    if link and section and section.tag is tag and not (pointed or tag.name == "img"):
        return _section_card(link, section)
    return _picture_card(source, link, (pointed or pictures)[0]) if pictures else None


def _section_card(link: Link, section: Placed) -> Card:
    node = link.record.tree.path(section.id)[-1]
    design, path = link.record.designs[node.design], link.design_path(node.design)
    lines = [f"{section.name}: {_origin(link, node.design, node.box)}"]
    lines += [each.label for each in corrections_in(link.record, node)]
    lines += ["Edited since it was generated"] * section.is_edited
    if not path:
        return Card([*lines, f"The design {design.path} is missing. Copy it into the workspace."])
    return Card(lines, design_thumbnail(path, design, node.box))


def _picture_card(source: Source, link: Link | None, reference: Reference) -> Card:
    path = source.workspace.linked(source.path.parent, reference.path or "")
    if not path:
        return Card([f"{reference.path} lies outside the workspace, so it is not shown."])
    shown = shown_by(link, reference.tag) if link else None
    if (
        link
        and shown
        and (original := shown.source.original)
        and source.workspace.inside(link.destination.assets, original.path) == path
    ):
        return _original_card(link, shown, path)
    origin = _picture_origin(link, reference.tag, path) if link else []
    if not source.workspace.file(path.parent, path.name):
        remedy = "Regenerate its section to cut it out again" if origin else "Restore the file, or correct the path"
        return Card([f"{reference.path} is missing. {remedy}.", *origin])
    thumbnail = picture_thumbnail(path)
    unshown = [] if thumbnail.url else ["It is damaged, or too large to preview."]
    return Card([f"{path.name}: {_facts(thumbnail)}", *origin, *unshown], thumbnail.url)


def _original_card(link: Link, shown: Shown, path: Path) -> Card:
    name, index = relative_path(path, link.source.workspace.root), shown.section.design
    crop = f"Crop: {_origin(link, index, shown.node.box)}"
    if not link.source.workspace.file(path.parent, path.name):
        return Card([f"{name} is missing. Restore it, or use a code action to choose another file or the crop.", crop])
    design = link.design_path(index)
    both = design and crop_and_file(design, link.record.designs[index], shown.node.box, path)
    file = f"{'Chosen' if shown.source.chosen else 'Mapped'} file: {name}, {_facts(picture_thumbnail(path))}"
    return Card([crop, file], both or picture_thumbnail(path).url)


def _facts(thumbnail: Thumbnail) -> str:
    size = f"{thumbnail.size[0]}x{thumbnail.size[1]} px, " if thumbnail.size else ""
    return f"{size}{thumbnail.file_size / 1000:.1f} kB"


def _picture_origin(link: Link, tag: Tag, path: Path) -> list[str]:
    schema = link.record.tree
    name = next((name for name, asset in schema.assets.items() if asset.file == path.name), None)
    if not name or not path.parent.name.endswith(link.destination.assets.name):
        return []
    if link.record.mobile and name in phone_assets(schema):  # Regenerating would not cut it out again.
        origin = f"{Path(link.record.mobile.path).name}, {describe_box(schema.assets[name].box)}"
        return [f"Cut from {origin}"] * path.is_file()
    users = [
        (each, node) for each in schema.sections for node in each.walk() if name in (node.asset, node.paint.backdrop)
    ]
    section = link.alignment.section_around(tag)
    # Identical crops share a file, and each has its own place.
    own = [user for user in users if section and user[1].id == section.node_ids.get(tag)]
    if not users:
        return [f"Cut from {_origin(link, 0, schema.assets[name].box)}"] if len(link.record.designs) == 1 else []
    holder, node = (own or users)[0]
    return [f"Cut from {_origin(link, holder.design, node.box)}"]


def _origin(link: Link, design: int, box: Box) -> str:
    path = link.design_path(design) or Path(link.record.designs[design].path)
    return f"{path.name}, {describe_box(box)}"


def _content(server: Server, card: Card) -> types.MarkupContent:
    documents = server.client_capabilities.text_document
    if not (documents and documents.hover and types.MarkupKind.Markdown in (documents.hover.content_format or ())):
        return types.MarkupContent(types.MarkupKind.PlainText, "\n".join([*card.lines, card.diff]).rstrip())
    text = "  \n".join(MARKDOWN_SYNTAX.sub(r"\\\g<0>", " ".join(line.split())) for line in card.lines)
    image = f"![preview]({card.image})\n\n" if card.image and _shows_images(server) else ""
    return types.MarkupContent(
        types.MarkupKind.Markdown, image + text + (f"\n\n```diff\n{card.diff}\n```" if card.diff else "")
    )


def _shows_images(server: Server) -> bool:
    choice = server.options.get("hoverImages") if isinstance(server.options, dict) else None
    return choice if isinstance(choice, bool) else not TERMINAL_EDITORS.search(server.client_name)
