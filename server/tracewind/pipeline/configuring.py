"""Convert a page's whole design again at another width or in another font, around the user's edits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from textwrap import dedent

from tracewind.align.alignment import Alignment, ConflictError, marked_tags
from tracewind.align.frame import Frame
from tracewind.align.markup import Tag, parse
from tracewind.align.selection import require_sound
from tracewind.align.splices import Splice, indent_before, laid_out, replacing, spliced
from tracewind.align.tokens import Span
from tracewind.core.bundled import families
from tracewind.core.errors import TracewindError
from tracewind.core.page import Element
from tracewind.core.progress import Progress, Stage
from tracewind.core.record import DesignSource, Record, Section
from tracewind.core.schema import Node, Schema
from tracewind.design.limits import SCALES
from tracewind.pipeline.adopting import Taken, adopt, renumbered, rescaled_schema
from tracewind.pipeline.convert import Conversion, convert
from tracewind.pipeline.designs import refuse_sketch
from tracewind.pipeline.inserting import with_inserts
from tracewind.pipeline.linking import Link
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.phones.following import recorded_design
from tracewind.pipeline.phones.pairing import paired, with_plan
from tracewind.pipeline.recording import recorded_page, rescaled
from tracewind.pipeline.regenerate import named_like
from tracewind.pipeline.rework import Rework
from tracewind.pipeline.styling import Styles
from tracewind.schema.grafting import Graft, apply
from tracewind.schema.pairing.keeping import desktop_only
from tracewind.writers.elements import ElementWriter
from tracewind.writers.type_classes import theme_of

AUTOMATIC_FONT = "auto"
SAME_SECTION = 0.8  # Of each one's box that lies in the other's.


@dataclass(frozen=True)
class Settings:
    """None leaves one as it is."""

    width: int | None = None
    font: str | None = None


def configure(link: Link, settings: Settings, progress: Progress) -> Rework:
    progress.enter(Stage.LOAD)
    before, alignment, styles = link.record, link.alignment, Styles.of(link)
    if before.guest:
        raise TracewindError("This page is your own, so it has no width or font to set. Insert the design again.")
    if before.has_conflicts:
        raise ConflictError("The page has conflicts with its design. Settle them first.")
    refuse_sketch(before.designs[0])
    entry = _with_settings(before.designs[0], settings)
    _body(alignment)
    taken = Taken(styles.tokens(), link.destination.assets)
    design, path = link.load_design(0)
    design = replace(design, scale=entry.scale)
    entry = entry.model_copy(update={"path": path, "sha256": design.digest, "size": design.pixels.shape[1::-1]})
    old = rescaled_schema(before.tree, 0, before.designs[0].scale / entry.scale)
    inserts = [node for node in old.root.children if node.design]
    own = _with_children(old, [node for node in old.root.children if not node.design])

    conversion = convert(design, progress, desktop_only(own), entry.corrections, originals=Originals.of(link))
    if before.mobile:
        plan = paired(design, conversion.schema, recorded_design(link, before.mobile), entry.corrections, progress)
        conversion = Conversion(plan.schema, with_plan(conversion.page, plan))
    schema, assets = adopt(old, conversion.schema, conversion.page.assets, taken)
    measured = {section.id for section in before.sections if section.author == "local"}
    untouched = {section.id for section in alignment.sections if not section.is_edited} & measured
    theirs = [node for node in own.sections if node.id not in untouched]
    kept = _with_counterparts(theirs, schema)
    head = {"title": old.title, "language": old.language}  # Nothing outside the body changes.
    schema = schema.model_copy(update={"root": _grafted(schema.root, kept, inserts), **head})
    body = _named_like(ElementWriter(schema).element(schema.root.id), alignment)
    written = replace(conversion.page, title=old.title, language=old.language, body=body, theme=theme_of(schema))
    fresh = recorded_page(written, design, schema, link.destination)
    bases = {section.id: section for section in before.sections}
    page = tuple(bases[part.id] if isinstance(part, Section) and part.id in kept else part for part in fresh)
    record = before.model_copy(update={"tree": schema, "page": page}).with_design(0, **dict(entry))
    progress.check()

    if len(kept) == len(theirs) and Frame(before).shape == Frame(record).shape:
        splices, lost = _in_place(before, record, kept), []
        record = record.model_copy(
            update={
                "tree": _with_children(schema, [*schema.root.children, *inserts]),
                "page": with_inserts(page, [bases[node.id] for node in inserts]),
            }
        )
    else:
        splices, lost = _as_new_body(record, kept), _edits_around(before, kept, alignment)
    return Rework(link, styles, record, splices, _summary(entry, kept, alignment), [body], assets, lost)


def _with_settings(entry: DesignSource, settings: Settings) -> DesignSource:
    if settings.width is not None:
        narrowest, widest = (entry.size[0] / scale for scale in reversed(SCALES))
        if not narrowest <= settings.width <= widest:
            raise TracewindError(f"A width of {settings.width} is out of range. Give {narrowest:.0f} to {widest:.0f}.")
        scale = entry.size[0] / settings.width
        corrections = rescaled(entry.corrections, entry.scale / scale)
        entry = entry.model_copy(update={"scale": scale, "scale_from": "given", "corrections": corrections})
    if settings.font is not None:
        slugs = [AUTOMATIC_FONT, *families()]
        if settings.font not in slugs:
            nearest = get_close_matches(settings.font.lower(), slugs, 3, 0)
            raise TracewindError(f'Tracewind has no font "{settings.font}". The nearest are {", ".join(nearest)}.')
        font = None if settings.font == AUTOMATIC_FONT else settings.font
        entry = entry.model_copy(update={"corrections": entry.corrections.model_copy(update={"font": font})})
    return entry


def _body(alignment: Alignment) -> Tag:
    if body := alignment.root.find("body"):
        return body
    raise ConflictError("The page has no <body> tag, so it cannot be converted as a whole. Regenerate its sections.")


def _with_children(schema: Schema, children: list[Node]) -> Schema:
    return schema.model_copy(update={"root": schema.root.model_copy(update={"children": tuple(children)})})


def _with_counterparts(sections: list[Node], new: Schema) -> dict[str, Node]:
    """Those that the new layout has too, in the same part of the design."""
    boxes = {node.id: node.box for node in new.sections}
    return {
        node.id: node
        for node in sections
        if node.id in boxes
        and min(node.box.share_in(boxes[node.id]), boxes[node.id].share_in(node.box)) >= SAME_SECTION
    }


def _grafted(root: Node, kept: Mapping[str, Node], inserts: list[Node]) -> Node:
    used = {node.id for section in (*kept.values(), *inserts) for node in section.walk()} - kept.keys()
    (root,) = renumbered([root], used)
    for section in kept.values():
        root = apply(root, Graft((section.id,), (section,)))
    return root


def _named_like(element: Element, alignment: Alignment) -> Element:
    if element.region:
        placed = next((each for each in alignment.sections if each.id == element.node_id), None)
        return named_like(element, placed) if placed else element
    children = (child if isinstance(child, str) else _named_like(child, alignment) for child in element.children)
    return replace(element, children=tuple(children))


def _in_place(before: Record, after: Record, kept: Mapping[str, Node]) -> Callable[[Alignment], list[Splice]]:
    """Where the sections are arranged as before, everything of the user's between them stays."""

    def splices(alignment: Alignment) -> list[Splice]:
        found = list(Frame(before).restyled(Frame(after), _body(alignment)))
        for section in after.sections:
            if section.id not in kept:
                span = _sound_span(alignment, section.id)
                found.append(replacing(alignment.text, span, _lines("\n".join(section.markup))))
        return found

    return splices


def _as_new_body(after: Record, kept: Mapping[str, Node]) -> Callable[[Alignment], list[Splice]]:
    frame = Frame(after)
    markup = frame.text[frame.text.rfind("\n", 0, frame.body.span.start) + 1 : frame.body.span.end]

    def splices(alignment: Alignment) -> list[Splice]:
        span = _body(alignment).span
        text = laid_out(_lines(markup), alignment.text, indent_before(alignment.text, span.start))
        theirs = {
            each.id: _sound_span(alignment, each.id).of(alignment.text)
            for each in alignment.sections
            if each.id in kept
        }
        printed = zip(marked_tags(parse(text)), frame.sections.values(), strict=True)
        return [Splice(span, spliced(text, (Splice(tag.span, theirs[id_]) for tag, id_ in printed if id_ in theirs)))]

    return splices


def _edits_around(before: Record, kept: Mapping[str, Node], alignment: Alignment) -> list[Span]:
    safe = [section.tag.span for section in alignment.sections if section.id in kept]
    return [edit for edit in Frame(before).edits_in(_body(alignment)) if not any(span.holds(edit) for span in safe)]


def _sound_span(alignment: Alignment, section_id: str) -> Span:
    section = alignment.section(section_id)
    require_sound(alignment, section, (section_id,))
    return section.tag.span


def _lines(markup: str) -> list[str]:
    return dedent(markup).split("\n")


def _summary(entry: DesignSource, kept: Mapping[str, Node], alignment: Alignment) -> str:
    font = f" in {families()[entry.corrections.font].name}" if entry.corrections.font else ""
    names = ", ".join(section.name for section in alignment.sections if section.id in kept)
    return f"Converted at {entry.box.width:g} px{font}" + (f"; kept {names}, which you edited" if names else "")
