"""Take from a freshly planned frame only the part that the user asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracewind.core.geometry import Box, hull
from tracewind.core.schema import Node, Schema
from tracewind.schema.inheritance import with_defaults
from tracewind.schema.plan import seated_like

SLACK = 10  # CSS pixels by which a node's box may change and still be that node's.
INSIDE = 0.7  # Of a node's area.
OUTSIDE = 0.3


@dataclass(frozen=True)
class Graft:
    old: tuple[str, ...]  # The ids of consecutive siblings.
    new: tuple[Node, ...]  # What takes their place; nothing, where they are now ignored.


def graft(page: Schema, targets: Sequence[Node], fresh: Schema) -> Graft:
    """`fresh` has a frame around the targets as its root. The graft widens where the new tree has no such part."""
    ids = tuple(node.id for node in targets)
    if ids[0] == fresh.root.id:
        return Graft(ids, (fresh.root,))
    parent = page.ancestors(ids[0])[-1]
    found = _counterparts(fresh.root, targets, parent)
    if found is None:
        return graft(page, [parent], fresh)
    if len(found) == len(targets):
        found = [seated_like(new, old) for new, old in zip(found, targets, strict=True)]
    elif found:
        found[0] = _lowered_like(found[0], targets[0])
    inherited = page.inherited(ids[0])
    return Graft(ids, tuple(with_defaults(node, fresh, inherited, in_section=True) for node in found))


def apply(node: Node, change: Graft) -> Node:
    children: list[Node] = []
    for child in node.children:
        if child.id not in change.old:
            children.append(apply(child, change))
        elif child.id == change.old[0]:
            children += change.new
    return node.model_copy(update={"children": tuple(children)})


def _counterparts(frame: Node, targets: Sequence[Node], parent: Node) -> list[Node] | None:
    area = hull(node.box for node in targets)
    holders: list[Node] = []
    found: list[Node] = []

    def visit(holder: Node) -> bool:
        """False if something that cannot be cut lies across the area's edge."""
        for node in holder.children:
            is_wrapper = not _same_place(node.box, area) or _wraps_the_targets(node, targets)
            if node.box.share_in(area.grown(SLACK)) >= INSIDE and not (
                node.children and is_wrapper and node.box.holds(area, SLACK)
            ):
                holders.append(holder)
                found.append(node)
            elif node.box.share_in(area) > (0 if node.children else OUTSIDE) and not (node.children and visit(node)):
                return False
        return True

    if not visit(frame) or any(holder is not holders[0] for holder in holders):
        return None
    tabular = ("row", "cell", "header-cell")
    if any((node.role in tabular) != (targets[0].role in tabular) for node in found):
        return None
    return found if len(found) < 2 or holders[0].layout.flow == parent.layout.flow else None


def _wraps_the_targets(node: Node, targets: Sequence[Node]) -> bool:
    """Whether the node only holds what the targets were, as a list item's link or a container does."""
    same_parts = [child.role for child in node.children] == [target.role for target in targets]
    return same_parts and node.role != targets[0].role and not node.paint.fill and len(targets) == 1


def _same_place(first: Box, second: Box) -> bool:
    return first.holds(second, SLACK) and second.holds(first, SLACK)


def _lowered_like(new: Node, old: Node) -> Node:
    layout = replace(new.layout, margin=new.layout.margin._replace(top=old.layout.margin.top))
    narrow = new.narrow and replace(new.narrow, margin=new.narrow.margin._replace(top=old.layout.margin.top))
    return new.model_copy(update={"layout": layout, "narrow": narrow})
