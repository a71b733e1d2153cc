"""Add, remove and move the sections of a column, within the wrappers that it has."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from tracewind.core.geometry import hull
from tracewind.core.schema import Node
from tracewind.schema.landmarks import AROUND_MAIN
from tracewind.schema.updating.trees import shifted, with_box, with_children


def stacked_in(column: Node) -> list[Node]:
    """Its sections, rules and rows of sections, whatever wraps them."""
    return [item for item, _ in _with_depths(column, 0)]


def rearranged(column: Node, order: Sequence[tuple[Node, bool]], known: Collection[str]) -> Node:
    """`order` has the new design's items, and whether each kept its place. The others of the `known` are gone."""
    staying = {node.id: node for node, stayed in order if stayed}
    depths = {item.id: depth for item, depth in _with_depths(column, 0)}
    leaders: dict[str, list[Node]] = defaultdict(list)  # By the item that they come before,
    followers: dict[str, list[Node]] = defaultdict(list)  # and after.
    for index, (node, stayed) in enumerate(order):
        if not stayed:
            above = next((each.id for each, fixed in order[:index][::-1] if fixed), "")
            below = next((each.id for each, fixed in order[index:] if fixed), "")
            inwards = -1 if node.role in AROUND_MAIN else 1
            leads = below and (not above or leaders[below] or inwards * (depths[below] - depths[above]) > 0)
            (leaders[below] if leads else followers[above]).append(node)
    down = 0.0  # A rule moves with what is above it.

    def visit(wrapper: Node) -> list[Node]:
        nonlocal down
        children: list[Node] = []
        for child in wrapper.children:
            if now := staying.get(child.id):
                children += [*leaders[child.id], now, *followers[child.id]]
                down = now.box.bottom - child.box.bottom
            elif child.id not in known:
                children += visit(child) if _is_wrapper(child) else [shifted(child, 0, down)]
        if not children:
            return []
        box, (before, after) = wrapper.box, (hull(each.box for each in group) for group in (wrapper.children, children))
        box = box._replace(top=box.top + after.top - before.top, bottom=box.bottom + after.bottom - before.bottom)
        return [with_children(with_box(wrapper, box), children)]

    return visit(column)[0]


def _is_wrapper(node: Node) -> bool:
    return not node.region and node.layout.flow == "stack" and bool(node.children)


def _with_depths(node: Node, depth: int) -> Iterator[tuple[Node, int]]:
    for child in node.children:
        yield from _with_depths(child, depth + 1) if _is_wrapper(child) else [(child, depth)]
