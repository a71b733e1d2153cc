"""Small changes to a tree of nodes."""

from collections.abc import Sequence
from dataclasses import replace

from tracewind.core import steps
from tracewind.core.geometry import Box, Sides
from tracewind.core.schema import Layout, Node

# What says how a node sits in its parent. The rest of a layout says how it arranges what it holds.
SEAT = ("margin", "place", "width", "share", "min_width", "max_width", "grows", "rigid", "raised", "floats", "folds")


def with_children(node: Node, children: Sequence[Node]) -> Node:
    return node.model_copy(update={"children": tuple(children)})


def with_box(node: Node, box: Box) -> Node:
    return node.model_copy(update={"box": box})


def shifted(node: Node, right: float, down: float) -> Node:
    if not right and not down:
        return node
    children = tuple(shifted(child, right, down) for child in node.children)
    return node.model_copy(update={"box": node.box.moved(right, down), "children": children})


def with_fields_of(node: Node, other: Node, names: Sequence[str]) -> Node:
    """Takes these fields of the layout from the other node, for wide windows and for narrow ones."""

    def mixed(own: Layout, theirs: Layout) -> Layout:
        return replace(own, **{name: getattr(theirs, name) for name in names})

    wide, narrow = mixed(node.layout, other.layout), mixed(node.narrow or node.layout, other.narrow or other.layout)
    return node.model_copy(update={"layout": wide, "narrow": None if narrow == wide else narrow})


def repadded(node: Node, above: float, below: float) -> Node | None:
    """With so much more room around what it holds. None if its padding is not what gives it that room."""
    layout = node.layout
    is_sized = layout.height or layout.min_height or layout.fills_window or node.paint.backdrop or not node.children
    if is_sized or min(layout.padding.top + above, layout.padding.bottom + below) < 0:
        return None

    def padded(each: Layout) -> Layout:
        top, right, bottom, left = each.padding
        top, bottom = (
            steps.nearest(max(old + more, 0)) if more else old for old, more in ((top, above), (bottom, below))
        )
        return replace(each, padding=Sides(top, right, bottom, left))

    return node.model_copy(update={"layout": padded(layout), "narrow": node.narrow and padded(node.narrow)})
