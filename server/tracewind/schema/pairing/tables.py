"""A table keeps its cells, so on a phone it has other columns, scrolls, or is no longer the same thing."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tracewind.core.geometry import NO_SIDES, Box, hull
from tracewind.core.schema import Layout, Node
from tracewind.schema.pairing.leaves import leaves_of
from tracewind.schema.pairing.view import View

HELD = 0.6  # Of a cell's content.
WHOLE = 0.8  # The share of a table's texts that the phone shows unless its edge cuts the table off.


@dataclass(frozen=True)
class Table:
    node: Node  # With its narrow layouts.
    box: Box  # On the phone.
    source: Node | None = None  # The phone's table with the same rows and columns.


def find_tables(desktop: View, phone: View, boxes: Mapping[str, Box]) -> Iterator[Table | Node]:
    """A plain node is a table that the phone shows in another form. `boxes` are those of the desktop's leaves."""
    theirs = [node for node in phone.schema.root.walk() if node.role == "table"]
    for node in (each for each in desktop.schema.root.walk() if each.role == "table"):
        leaves = list(leaves_of(node))
        shown = [boxes[leaf.id] for leaf in leaves if leaf.id in boxes]
        texts = [leaf.id in boxes for leaf in leaves if leaf.runs]
        if not shown:
            continue
        alike = (each for each in theirs if _shape(each) == _shape(node) and hull(shown).share_in(each.box) >= HELD)
        if other := next(alike, None):
            yield Table(_laid_out_like(node, other), other.box, other)
        elif sum(texts) >= WHOLE * len(texts) or hull(shown).height > 2 * node.box.height:
            yield node
        else:
            left, top, _, _ = hull(shown)
            above = min(leaf.box.top for leaf in leaves if leaf.id in boxes) - node.box.top
            yield Table(node, Box(left, top - above, phone.design.box.right - left, top - above + node.box.height))


def _shape(table: Node) -> list[int]:
    return [len(row.children) for row in table.children]


def _laid_out_like(node: Node, other: Node) -> Node:
    narrow = replace(other.layout, text_align=node.layout.text_align, line_height=node.layout.line_height)
    is_alike = [child.role for child in node.children] == [child.role for child in other.children]
    if node.role in ("table", "row") or is_alike:
        children = tuple(map(_laid_out_like, node.children, other.children))
    else:
        children = tuple(_with_narrow(child, replace(child.layout, margin=NO_SIDES)) for child in node.children)
    return _with_narrow(node, narrow).model_copy(update={"children": children})


def _with_narrow(node: Node, narrow: Layout) -> Node:
    return node.model_copy(update={"narrow": None if narrow == node.layout else narrow})
