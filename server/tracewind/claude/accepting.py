"""Put a section that the model wrote into the record, and into the page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import dedent

from tracewind.align.alignment import Alignment, marked_tags
from tracewind.align.selection import require_sound
from tracewind.align.splices import Splice
from tracewind.claude.canvas import put_in
from tracewind.claude.identifying import identified
from tracewind.claude.originals import with_originals
from tracewind.claude.sanitising import as_section
from tracewind.core.page import REGION_ATTRIBUTE, Element
from tracewind.core.record import Record, Section
from tracewind.pipeline.linking import Link
from tracewind.pipeline.rework import Rework
from tracewind.pipeline.styling import Styles
from tracewind.schema.grafting import Graft, apply
from tracewind.schema.naming import unused_name
from tracewind.writers.html import print_lines


@dataclass(frozen=True)
class Written:
    section: str  # Its id.
    element: Element
    assets: Mapping[str, bytes] = field(default_factory=dict)
    name: str = ""  # A better one than the draft's.


def recorded(link: Link, record: Record, written: Written) -> Record:
    """The measured tree stays as it is, so the local engine can still write the section, and see what changes."""
    old = next(section for section in record.sections if section.id == written.section)
    node, tree = record.tree.path(old.id)[-1], record.tree
    if written.name and written.name != node.region:
        taken = {tag.get(REGION_ATTRIBUTE) for tag in marked_tags(link.alignment.root)}
        name = unused_name(written.name, taken | {each.region or "" for each in tree.sections})
        node = node.model_copy(update={"region": name})
        tree = tree.model_copy(update={"root": apply(tree.root, Graft((node.id,), (node,)))})
    element = identified(as_section(written.element, node.region or ""), node, tree)
    if not written.name:
        element = as_section(element, written.element.region or "")
    indent = old.markup[0][: -len(old.markup[0].lstrip())]
    changes = {
        "author": "claude",
        "nodes": tuple(each.node_id for each in element.walk()),
        "markup": tuple(
            indent + line
            for line in print_lines([with_originals(element, link.record.tree)], link.destination.assets_from_page)
        ),
    }
    page = tuple(old.model_copy(update=changes) if part == old else part for part in record.page)
    return record.model_copy(update={"page": page, "tree": tree})


def rework_of(link: Link, record: Record, written: Sequence[Written], summary: str) -> Rework:
    """Gives those sections of the linked page the markup that the new record has for them."""
    sections = [section for section in record.sections if section.id in {each.section for each in written}]
    assets = {name: data for each in written for name, data in each.assets.items()}

    def splices(alignment: Alignment) -> list[Splice]:
        return [_splice(alignment, section) for section in sections]

    return Rework(link, Styles.of(link), record, splices, summary, [each.element for each in written], assets, ())


def _splice(alignment: Alignment, section: Section) -> Splice:
    placed = alignment.section(section.id)
    require_sound(alignment, placed, (section.id,))
    return put_in(alignment.text, placed.tag.span, dedent("\n".join(section.markup)).split("\n"))
