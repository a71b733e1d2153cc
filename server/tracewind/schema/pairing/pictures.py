"""Find the desktop design's pictures, rules and plain shapes on the phone, by their look and their neighbours."""

import math
from collections.abc import Container, Mapping, Sequence

import numpy as np

from tracewind.core.geometry import Box
from tracewind.core.schema import Node
from tracewind.schema.blocks import LARGEST_MARK
from tracewind.schema.pairing.leaves import is_mark, leaves_of
from tracewind.schema.pairing.view import View
from tracewind.schema.pairing.words import key_of

UNLIKE = 0.55  # The mean difference of two thumbnails, over their contrast.
LEAST_CONTRAST = 12  # Of 255.
SAME_SHAPE = 1.3  # Between the proportions of a picture that cannot be cropped.
REACH = 150  # CSS pixels that a thing may move from its nearest text, besides what its own size explains.
SMALL_ICON = 32  # CSS pixels.
NO_MATCH = 1e6


def match_pictures(desktop: View, phone: View, texts: Mapping[str, Box], taken: Container[str]) -> dict[str, Node]:
    """By the desktop node's id. `texts` are the boxes of the texts found, in the phone's `taken` nodes."""
    ours, theirs = ([node for node in view.leaves if not node.runs and _is_drawn(node)] for view in (desktop, phone))
    theirs += _borders_as_rules(phone)
    from scipy.optimize import linear_sum_assignment  # Slow to load, and only a phone design needs it.

    costs = np.full((len(ours), len(theirs)), NO_MATCH)
    for row, node in enumerate(ours):
        anchor = _nearest_text(node, desktop, texts)
        for column, other in enumerate(_sized_like(node, each) for each in theirs):
            moved = _movement(node, anchor, other.box, texts)
            if moved <= 1 and _may_be(node, other, desktop):
                is_known = node.role == "rule" or (node.icon and node.icon == other.icon)
                unlike = (
                    0
                    if is_known
                    else difference(desktop.thumbnail(cover(node.box, other.box)), phone.thumbnail(other.box))
                )
                costs[row, column] = unlike + moved**2 if unlike <= 1 else NO_MATCH
    pairs = zip(*linear_sum_assignment(costs), strict=True)
    found = {
        ours[row].id: _sized_like(ours[row], theirs[column]) for row, column in pairs if costs[row, column] < NO_MATCH
    }
    lines = [node for node in phone.leaves if node.runs and node.id not in taken and not node.paint.fill]
    for node in (each for each in ours if each.asset and each.id not in found):
        # A logo that one design showed as a picture may have been read as a text in the other.
        name = key_of(desktop.schema.assets[node.asset or ""].alt)
        if line := next((each for each in lines if key_of(each.text) == name), None):
            lines.remove(line)
            taller = line.box.width * node.box.height / node.box.width - line.box.height
            found[node.id] = line.model_copy(update={"box": line.box.grown(0, taller / 2)})
    return found


def lines_of(phone: View) -> list[Box]:
    """Its horizontal ones, whether they were planned as rules or as borders."""
    return [node.box for node in (*phone.leaves, *_borders_as_rules(phone)) if node.role == "rule"]


def cover(picture: Box, frame: Box) -> Box:
    """The part of the picture that shows when it fills the frame."""
    scale = min(picture.width / max(frame.width, 1), picture.height / max(frame.height, 1))
    return picture.grown((frame.width * scale - picture.width) / 2, (frame.height * scale - picture.height) / 2)


def difference(first: np.ndarray, second: np.ndarray) -> float:
    """Above 1, they show different things."""
    contrast = max(np.abs(each - each.mean((0, 1))).mean() for each in (first, second))
    return float(np.abs(first - second).mean() / max(contrast, LEAST_CONTRAST) / UNLIKE)


def _sized_like(node: Node, other: Node) -> Node:
    """A small icon's box is its ink's in one design, and a square around that in the other."""
    sides = [max(each.box.width, each.box.height) for each in (node, other)]
    if not is_mark(node) or max(sides) > SMALL_ICON or abs(sides[0] - sides[1]) > 1:
        return other
    box = other.box.grown((node.box.width - other.box.width) / 2, (node.box.height - other.box.height) / 2)
    return other.model_copy(update={"box": box})


def _is_drawn(node: Node) -> bool:
    return node.box.area > 0 and node.role not in ("page", "cell", "header-cell")


def _borders_as_rules(phone: View) -> list[Node]:
    return [
        Node(id=f"{node.id}-{name}", role="rule", box=line)
        for node in phone.schema.root.walk()
        if not all(border := node.paint.border)
        for name, line in (
            ("top", node.box._replace(bottom=node.box.top + border.top)),
            ("bottom", node.box._replace(top=node.box.bottom - border.bottom)),
        )
        if line.height
    ]


def _may_be(node: Node, other: Node, desktop: View) -> bool:
    if "rule" in (node.role, other.role):
        return node.role == other.role
    if not (is_mark(node) or is_mark(other)):
        return True
    is_photo = node.asset and desktop.schema.assets[node.asset].kind == "photo" and node.box.width > LARGEST_MARK
    shapes = node.box.width * other.box.height / (node.box.height * other.box.width)
    return bool(is_photo) or 1 / SAME_SHAPE < shapes < SAME_SHAPE


def _nearest_text(node: Node, desktop: View, texts: Mapping[str, Box]) -> Node | None:
    for ancestor in desktop.ancestors(node):
        if near := [each for each in leaves_of(ancestor) if each.id in texts]:
            return min(near, key=lambda each: math.hypot(*_gaps(each.box, node.box)))
    return None


def _movement(node: Node, anchor: Node | None, box: Box, texts: Mapping[str, Box]) -> float:
    """From that text. Above 1, it is too far."""
    if anchor is None:
        return 0
    before, after = _gaps(anchor.box, node.box), _gaps(texts[anchor.id], box)
    size = 0 if node.role == "rule" else max(box.width, box.height)
    return math.dist(before, after) / (REACH + 2 * size + 1.5 * math.hypot(*before))


def _gaps(origin: Box, box: Box) -> Sequence[float]:
    """Rightwards and downwards."""
    return [max(box[axis] - origin[axis + 2], 0) - max(origin[axis] - box[axis + 2], 0) for axis in (0, 1)]
