"""From a cursor, a selection or a box in the design to whole elements."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracewind.align.alignment import Alignment, ConflictError, Placed
from tracewind.align.markup import Tag
from tracewind.align.tokens import Span
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box, hull
from tracewind.core.page import REGION_ATTRIBUTE
from tracewind.core.schema import Node, Schema

BOX_SLACK = 4  # CSS pixels by which a drawn box may miss.
TOUCHED = 0.15  # Of a box or of a section: any less is a slip of the hand.
FILLED = 0.5  # Of a drawn box: elements that cover this much are what it was drawn around.


@dataclass(frozen=True)
class Target:
    """A section, or consecutive siblings in one."""

    section: Placed
    nodes: tuple[Node, ...]

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(node.id for node in self.nodes)

    @property
    def span(self) -> Span:
        first, last = (self.section.nodes[self.ids[index]] for index in (0, -1))
        return Span(first.span.start, last.span.end)

    @property
    def box(self) -> Box:
        return hull(node.box for node in self.nodes)

    @property
    def label(self) -> str:
        if self.nodes[0].region:
            return self.section.name
        names = {self.section.nodes[node].name for node in self.ids}
        what = f"<{min(names)}>" if len(names) == 1 else "elements"
        return f"{len(self.nodes) if len(self.nodes) > 1 else 'the'} {what} in {self.section.name}"


def label_of(targets: Sequence[Target]) -> str:
    return " and ".join(", ".join(target.label for target in targets).rsplit(", ", 1))


def whole_section(alignment: Alignment, schema: Schema, section_id: str) -> Target:
    section = alignment.section(section_id)
    require_sound(alignment, section, (section.id,))
    return Target(section, (schema.path(section.id)[-1],))


def sections_at(alignment: Alignment, schema: Schema, span: Span) -> list[Target]:
    """As `elements_at`, but a cursor stands for its whole section."""
    if span.start < span.end and span.of(alignment.text).strip():
        return elements_at(alignment, schema, span)
    return [whole_section(alignment, schema, each.id) for each in _touched(alignment, _tight(alignment.text, span))]


def elements_at(alignment: Alignment, schema: Schema, span: Span) -> list[Target]:
    span = _tight(alignment.text, span)
    sections = _touched(alignment, span)
    if len(sections) > 1:
        return [whole_section(alignment, schema, section.id) for section in sections]
    (section,) = sections
    tags = _covering(section.tag, _clipped(span, section.tag.span))
    if not any(tag in section.pairs.values() for tag in tags):
        raise ConflictError(
            f"The <{tags[0].name}> on line {alignment.place(tags[0].span.start)} is your own, or one of several "
            "copies, so it has no certain place in the design. Select the element around it."
        )
    return [_target(alignment, schema, section, tags)]


def elements_in(alignment: Alignment, schema: Schema, design: int, box: Box) -> list[Target]:
    """The least that must be written again when this part of a design is read in another way."""
    targets = []
    for node in schema.sections:
        if node.design == design and max(box.share_in(node.box), node.box.share_in(box)) >= TOUCHED:
            section = alignment.section(node.id)
            nodes = _under(node, box.clipped(node.box))
            while not all(each.id in section.nodes for each in nodes):
                nodes = schema.ancestors(nodes[0].id)[-1:]
            targets.append(_target(alignment, schema, section, [section.nodes[each.id] for each in nodes]))
    if not targets:
        raise TracewindError("The box lies on no section of the design. Draw it around what was misread.")
    return targets


def require_sound(alignment: Alignment, section: Placed, node_ids: Sequence[str]) -> None:
    """Raise unless the source says for certain where these nodes begin and end."""
    if list(node_ids) == [section.id]:
        swallowed = any(other is not section and section.tag in other.tag.lineage() for other in alignment.sections)
        # An open quote or comment hides the next section's start tag, and this one then runs on to that one's end.
        hidden = bool(alignment.missing) and section.tag.span.of(alignment.text).count(REGION_ATTRIBUTE) > 1
        # An end tag that is missing inside takes the section's own, and the section then takes a later one.
        stolen = (tag for tag in section.tag.lineage() if tag.name == section.tag.name and not tag.is_closed)
        broken = section.tag if swallowed or hidden else next(stolen, None)
    else:
        broken = next((tag for tag in section.tag.walk() if not tag.is_closed or tag.has_stray_end), None)
    if broken:
        raise ConflictError(
            f"The <{broken.name}> on line {alignment.place(broken.span.start)} is not closed properly, so it is "
            f'unclear where the parts of "{section.name}" end. Mend its tags, then try again.'
        )
    if not are_neighbours([section.nodes.get(node) for node in node_ids], section):
        raise ConflictError(
            f'Parts of "{section.name}" that must change were moved, copied or removed. Regenerate the whole section.'
        )


def are_neighbours(tags: Sequence[Tag | None], section: Placed) -> bool:
    """Whether they stand in this order under one parent, with no other generated element among them."""
    if not tags[0] or not tags[0].parent:
        return False
    siblings = [tag for tag in tags[0].parent.children if tag in section.node_ids]
    first = siblings.index(tags[0])
    return siblings[first : first + len(tags)] == list(tags)


def _tight(text: str, span: Span) -> Span:
    """Without white space. A cursor in a line's indentation moves on to what the line holds."""
    chosen = span.of(text)
    if chosen.strip():
        return Span(span.end - len(chosen.lstrip()), span.start + len(chosen.rstrip()))
    start = len(text) - len(text[span.start :].lstrip(" \t"))
    return Span(start, start) if text.startswith("<", start) else Span(span.start, span.start)


def _touched(alignment: Alignment, span: Span) -> list[Placed]:
    by_tag = {section.tag: section for section in alignment.sections}
    candidates = sorted([*by_tag, *alignment.rivals], key=lambda tag: tag.span)
    around = [tag for tag in candidates if tag.span.holds(span)]
    tags = around[-1:] or _meant(candidates, span)
    for tag in tags:
        if tag in alignment.rivals:
            raise alignment.ambiguity(alignment.rivals[tag])
    if not tags:
        raise TracewindError("The selection is in no generated section. Put the cursor in one, then try again.")
    return [by_tag[tag] for tag in tags]


def _meant(tags: Sequence[Tag], span: Span) -> list[Tag]:
    """Those that the span touches, less a neighbour of which it caught only the end tag or a bit of the start tag."""
    touched = [tag for tag in tags if tag.span.overlaps(span)]
    kept = [tag for tag in touched if span.holds(tag.span) or tag.opening.end <= span.end]
    kept = [tag for tag in kept if span.holds(tag.span) or span.start < tag.closing.start]
    return kept or touched


def _covering(tag: Tag, span: Span) -> list[Tag]:
    tag = tag.innermost(span)
    in_content = tag.opening.end <= span.start and span.end <= tag.closing.start
    has_prose = any(not text.is_comment for text in tag.texts)
    children = _meant(tag.children, span) if in_content and not has_prose else []
    if len(children) == 1:
        return _covering(children[0], _clipped(span, children[0].span))
    return children or [tag]


def _clipped(span: Span, to: Span) -> Span:
    return Span(max(span.start, to.start), min(span.end, to.end))


def _target(alignment: Alignment, schema: Schema, section: Placed, tags: Sequence[Tag]) -> Target:
    """Widens until the tags are consecutive siblings in the schema too."""
    while True:
        paths = [schema.path(section.node_ids[tag]) for tag in tags if tag in section.node_ids]
        nodes = [path[-1] for path in paths if path]
        helpers = any(tag not in section.node_ids and tag in section.pairs.values() for tag in tags)
        ids = [node.id for node in nodes]
        if nodes and len(nodes) == len(paths) and not helpers:
            siblings = [node.id for node in paths[0][-2].children]
            in_schema = siblings[siblings.index(ids[0]) :][: len(ids)] == ids
            if in_schema and are_neighbours([section.nodes[node] for node in ids], section):
                require_sound(alignment, section, ids)
                return Target(section, tuple(nodes))
        span = Span(min(tag.span.start for tag in tags), max(tag.span.end for tag in tags))
        tags = [next(tag for tag in tags[0].lineage() if tag not in tags and tag.span.holds(span))]


def _under(node: Node, box: Box) -> list[Node]:
    holder = next((child for child in node.children if child.box.holds(box, BOX_SLACK)), None)
    if holder:
        return _under(holder, box) if not box.holds(holder.box, BOX_SLACK) else [holder]
    touched = [index for index, child in enumerate(node.children) if child.box.share_in(box) or box.share_in(child.box)]
    run = list(node.children[touched[0] : touched[-1] + 1]) if touched else []
    return run if run and box.share_in(hull(child.box for child in run)) >= FILLED else [node]
