"""Narrow layouts for what the phone design does not show: it is hidden, or folded behind the menu button."""

from dataclasses import replace

from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout, Node
from tracewind.schema.menus import FOLDED_GAP, FOLDED_PADDING


def hidden(node: Node) -> Node:
    return _without_narrow(node).model_copy(update={"narrow": replace(node.layout, hidden=True)})


def fold(node: Node, order: int) -> Node:
    """Opened, it takes a line of its own, below the rest of its bar."""
    opened = _as_column(_without_narrow(node))
    seat = {"width": "fill", "share": None, "max_width": None, "grows": False, "place": "start", "order": order}
    narrow = replace(opened.narrow or node.layout, folds=True, margin=Sides(top=FOLDED_PADDING * bool(order)), **seat)  # type: ignore[arg-type]
    return opened.model_copy(update={"narrow": narrow})


def _as_column(node: Node) -> Node:
    if node.role in ("link", "button") or not links_in(node):
        narrow = replace(node.layout, margin=Sides(), place="start")
        return node.model_copy(update={"narrow": None if narrow == node.layout else narrow})
    column = Layout(align="start", gap_y=FOLDED_GAP, padding=node.layout.padding, trims=node.layout.trims)
    return node.model_copy(update={"narrow": column, "children": tuple(map(_as_column, node.children))})


def links_in(node: Node) -> int:
    return sum(each.role in ("link", "button") for each in node.walk())


def _without_narrow(node: Node) -> Node:
    children = tuple(map(_without_narrow, node.children))
    return node.model_copy(update={"narrow": None, "narrow_paint": None, "children": children})
