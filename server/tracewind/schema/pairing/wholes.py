"""Tables and rows of slides. The phone's edge may cut them off, so each takes its layout as a whole."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from tracewind.core.geometry import NO_SIDES, Box, hull
from tracewind.core.schema import Layout, Node
from tracewind.schema.pairing.leaves import leaves_of
from tracewind.schema.pairing.view import View

HELD = 0.6  # Of a box.
ALL_SHOWN = 0.8  # The share of a table's texts that the phone shows unless its edge cuts the table off.


@dataclass(frozen=True)
class Whole:
    node: Node  # With its narrow layouts.
    box: Box  # On the phone.
    source: Node | None = None  # The phone's node that it is.


class Wholes:
    def __init__(self, desktop: View, phone: View, boxes: Mapping[str, Box]) -> None:
        """`boxes` are those on the phone of the desktop's leaves."""
        self._desktop, self._phone, self._boxes = desktop, phone, boxes
        self.found = {whole.node.id: whole for whole in self._slides()}
        self.reshaped: set[str] = set()  # The leaves of tables that the phone shows in another form.
        for node in desktop.schema.root.walk():
            if node.role == "table" and self._shown(node):
                if whole := self._table(node):
                    self.found[node.id] = whole
                else:
                    self.reshaped |= {leaf.id for leaf in leaves_of(node)}

    def _shown(self, node: Node) -> list[Box]:
        return [self._boxes[leaf.id] for leaf in leaves_of(node) if leaf.id in self._boxes]

    def _table(self, node: Node) -> Whole | None:
        leaves, shown = list(leaves_of(node)), hull(self._shown(node))
        for other in (each for each in self._phone.schema.root.walk() if each.role == "table"):
            is_as_large = [len(row.children) for row in node.children] == [len(row.children) for row in other.children]
            if is_as_large and shown.share_in(other.box) >= HELD:
                return Whole(self._laid_out_like(node, other), other.box, other)
        texts = [leaf.id in self._boxes for leaf in leaves if leaf.runs]
        if sum(texts) >= ALL_SHOWN * len(texts) or shown.height > 2 * node.box.height:
            return None
        top = shown.top + node.box.top - min(leaf.box.top for leaf in leaves if leaf.id in self._boxes)
        side = min(shown.left, self._phone.design.box.width / 4)
        return Whole(node, Box(side, top, self._phone.design.box.right - side, top + node.box.height))

    def _slides(self) -> Iterator[Whole]:
        """Those beyond the edge are like the first."""
        rows = [node for node in self._phone.schema.root.walk() if node.layout.scrolls and node.layout.flow == "row"]
        lists = [node for node in self._desktop.schema.root.walk() if len(node.children) > 1 and not node.region]
        for row in rows:
            first = row.children[0]
            held = [box for box in self._boxes.values() if box.share_in(first.box) >= HELD]
            for node in lists:
                if held and node.layout.flow != "stack" and sorted(self._shown(node.children[0])) == sorted(held):
                    slides = tuple(self._laid_out_like(child, first) for child in node.children)
                    narrow = _with_narrow(node, row.layout).model_copy(update={"children": slides})
                    yield Whole(narrow, row.box, row)
                    break

    def _laid_out_like(self, node: Node, other: Node) -> Node:
        narrow = replace(
            other.layout,
            text_align=node.layout.text_align,
            line_height=node.layout.line_height,
            trims=node.layout.trims,
        )
        if node.runs and other.runs:
            ours, theirs = (self._phone.schema.type.styles[each.main_run.style].size for each in (node, other))
            narrow = (
                narrow if ours == theirs else replace(narrow, font_size=theirs, line_height=other.layout.line_height)
            )
        if node.role in ("table", "row") or [*map(_kind, node.children)] == [*map(_kind, other.children)]:
            children = tuple(map(self._laid_out_like, node.children, other.children))
        elif node.role in ("cell", "header-cell"):
            children = tuple(_with_narrow(child, replace(child.layout, margin=NO_SIDES)) for child in node.children)
        else:
            seat = {"width": other.layout.width, "rigid": other.layout.rigid, "grows": False, "share": None}
            return _with_narrow(node, replace(node.narrow or node.layout, margin=other.layout.margin, **seat))  # type: ignore[arg-type]
        return _with_narrow(node, narrow).model_copy(update={"children": children})


def _kind(node: Node) -> object:
    return bool(node.runs), bool(node.asset), bool(node.icon), bool(node.children)


def _with_narrow(node: Node, narrow: Layout) -> Node:
    return node.model_copy(update={"narrow": None if narrow == node.layout else narrow})
