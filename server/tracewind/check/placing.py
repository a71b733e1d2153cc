"""Where the browser put each text, picture and surface, against where the design has it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from playwright.sync_api import Page

from tracewind.browser.rendering import measure
from tracewind.core.geometry import Box
from tracewind.core.schema import FIELDS, Node

NODE_ATTRIBUTE = "data-tracewind-node"  # Only in what is rendered, never in a file.
# Each marked element's box, and the boxes of its own text's pieces.
SPOTS = """(attribute) => {
    const edges = ({ left, top, right, bottom }) => [left, top, right, bottom], range = new Range(), spots = new Map();
    for (const element of document.querySelectorAll(`[${attribute}]`)) {
        spots.set(element, [element.getAttribute(attribute), edges(element.getBoundingClientRect()), []]);
    }
    const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        range.selectNode(walker.currentNode);
        const pieces = [...range.getClientRects()].filter(({ width }) => width).map(edges);
        spots.get(walker.currentNode.parentElement.closest(`[${attribute}]`))?.[2].push(...pieces);
    }
    return [...spots.values()];
}"""


@dataclass(frozen=True)
class Spot:
    box: Box
    pieces: tuple[Box, ...]  # Of its text, in reading order.

    @property
    def lines(self) -> int:
        count, middle = 0, float("-inf")
        for piece in self.pieces:
            if piece.centre_y - middle > piece.height / 2:
                count, middle = count + 1, piece.centre_y
        return count


@dataclass(frozen=True)
class Placing:
    """How a node that shows lies, less how it should. Lengths are CSS pixels."""

    node: Node
    right: float
    down: float
    wider: float
    taller: float  # 0 for a text, whose height is in its lines.
    lines: int = 0
    wanted_lines: int = 0


def measure_spots(page: Page) -> dict[str, Spot]:
    """By node id."""
    found = measure(page, SPOTS, NODE_ATTRIBUTE)
    return {mark: Spot(Box(*edges), tuple(Box(*each) for each in pieces)) for mark, edges, pieces in found}


def placings(node: Node, spots: Mapping[str, Spot], cell: Spot | None = None) -> Iterator[Placing]:
    """In document order. `cell` is the table cell around the node, which holds a lone text's words itself."""
    spot = spots.get(node.id, cell if node.runs else None)
    if spot and spot.box.area:
        if _has_edges(node):
            wanted, got = node.box, spot.box
            shift = (got.left - wanted.left, got.top - wanted.top)
            yield Placing(node, *shift, got.width - wanted.width, got.height - wanted.height)
        elif node.runs and spot.pieces:
            yield _text_placing(node, spot)
    for child in node.children:
        yield from placings(child, spots, spot if node.role in ("cell", "header-cell") else None)


def _has_edges(node: Node) -> bool:
    paint = node.paint
    is_painted = paint.fill or paint.backdrop or any(paint.border)
    return node.role != "page" and bool(is_painted or node.role in FIELDS or not (node.children or node.runs))


def _text_placing(node: Node, spot: Spot) -> Placing:
    wanted, line_height = node.box, node.layout.line_height or node.box.height
    left, right = min(piece.left for piece in spot.pieces), max(piece.right for piece in spot.pieces)
    shifts = {"start": left - wanted.left, "center": (left + right) / 2 - wanted.centre_x, "end": right - wanted.right}
    down = spot.pieces[0].centre_y - line_height / 2 - wanted.top
    lines = max(round(wanted.height / line_height), 1) if line_height else 1
    shown = min(spot.lines, node.layout.clamp or spot.lines)
    wider = 0 if node.layout.clamp else right - left - wanted.width
    return Placing(node, shifts[node.layout.text_align], down, wider, 0, shown, lines)
