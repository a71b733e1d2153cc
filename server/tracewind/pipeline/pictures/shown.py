"""Which of the schema's pictures a place in the source stands for."""

from dataclasses import dataclass

from tracewind.align.markup import Tag
from tracewind.align.references import local_path
from tracewind.core.errors import TracewindError
from tracewind.core.schema import AssetSource, Node
from tracewind.pipeline.linking import Link
from tracewind.pipeline.originals import Originals
from tracewind.schema.pairing.keeping import phone_assets


@dataclass(frozen=True)
class Shown:
    name: str  # A key of Schema.assets.
    source: AssetSource
    section: Node
    node: Node


def shown_by(link: Link, tag: Tag) -> Shown | None:
    """For an image, whatever file the user has pointed it at."""
    section = link.alignment.section_around(tag)
    if not section or tag.name != "img":
        return None
    pictures = _pictures(link, link.record.tree.path(section.id)[-1])
    # A backdrop, a list's item and an enlarged picture have their image inside their own element.
    own = section.node_ids.get(tag) or (
        section.node_ids.get(tag.parent) if tag.parent and tag.parent.children[0] is tag else None
    )
    if found := next((each for each in pictures if each.node.id == own), None):
        return found
    # A model's elements do not all stand for nodes.
    path = link.source.workspace.linked(link.source.path.parent, local_path(tag.get("src")) or "")
    return next((each for each in pictures if path and Originals.of(link).file_of(each.source) == path), None)


def shown_as(link: Link, node_id: str) -> Shown:
    pictures = (each for section in link.record.tree.sections for each in _pictures(link, section))
    if found := next((each for each in pictures if each.node.id == node_id), None):
        return found
    raise TracewindError(f"The page no longer has the picture {node_id}. Put the cursor on its <img>, and try again.")


def _pictures(link: Link, section: Node) -> list[Shown]:
    names = ((node, node.asset or node.paint.backdrop) for node in section.walk())
    tree, of_phone = link.record.tree, phone_assets(link.record.tree)
    return [Shown(name, tree.assets[name], section, node) for node, name in names if name and name not in of_phone]
