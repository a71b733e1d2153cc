"""Whether a node's layout still puts its children where a new design has them."""

from collections.abc import Sequence
from itertools import pairwise

from tracewind.core.geometry import Box, hull
from tracewind.core.schema import Node, Paint
from tracewind.core.sequences import split

SLACK = 2.5  # CSS pixels: two edges that each rounded the other way, and less than one step of the spacing scale.


def is_near(first: float, second: float) -> bool:
    return abs(first - second) <= SLACK


def is_drawn(node: Node) -> bool:
    """Whether the design shows its box. A bare wrapper's is only the planner's choice."""
    return not node.children or node.paint != Paint() or node.region is not None


def ink(node: Node) -> Box:
    return node.box if is_drawn(node) else hull(map(ink, node.children))


def box_around(old: Node, children: Sequence[Node], right: float) -> Box:
    """For a bare wrapper with new children. A side that hugged them still does, and another moves by `right`."""
    before, after, box = ink(old), hull(map(ink, children)), old.box
    hugs = is_near(box.left, before.left) and is_near(box.right, before.right) and not old.layout.max_width
    left, far = (after.left - before.left, after.right - before.right) if hugs else (right, right)
    return Box(
        box.left + left, box.top + after.top - before.top, box.right + far, box.bottom + after.bottom - before.bottom
    )


def is_spaced_alike(old: Node, new: Node, *, stretched: bool) -> bool:
    """They have the same children, in other boxes. A `stretched` node is as tall as its tallest sibling."""
    pairs = [(ink(before), ink(after)) for before, after in zip(old.children, new.children, strict=True)]
    lines = split(pairs, _line_breaks(old))
    hulls = [(hull(before for before, _ in line), hull(after for _, after in line)) for line in lines]
    if not all(is_near(c.top - a.bottom, d.top - b.bottom) for (a, b), (c, d) in pairwise(hulls)):
        return False
    if is_drawn(old):
        before, after = (hull(each) for each in zip(*hulls, strict=True))
        if not is_near(before.top - old.box.top, after.top - new.box.top):
            return False
        if not stretched and not is_near(old.box.bottom - before.bottom, new.box.bottom - after.bottom):
            return False
    return all(_is_lined_up(line, whole, old, new.box) for line, whole in zip(lines, hulls, strict=True))


def excess_height(node: Node) -> float:
    """By how much its layout, which is snapped to the spacing scale, makes it taller than the design has it."""
    layout, children = node.layout, node.children
    if not children:
        return layout.height - node.box.height if layout.height else 0
    lines = split(children, _line_breaks(node))

    def outer(child: Node) -> float:
        return child.layout.margin.top + child.box.height + excess_height(child) + child.layout.margin.bottom

    inside = sum(max(map(outer, line)) for line in lines) + layout.gap_y * (len(lines) - 1)
    around = sum(sides.top + sides.bottom for sides in (layout.padding, node.paint.border))
    return (layout.height or max(inside + around, layout.min_height or 0)) - node.box.height


def fills_slots(old: Node, items: Sequence[Node]) -> bool:
    """Whether more or fewer items stand where the list's own layout would put them."""
    before, after = [*map(ink, old.children)], [*map(ink, items)]
    layout = old.layout
    if layout.flow == "row":
        step = before[1].left - before[0].right
        in_line = all(is_near(later.left - earlier.right, step) for earlier, later in pairwise(after))
        return in_line and not layout.wraps and _is_anchored(hull(before), hull(after), old.box, old.box)
    columns = layout.columns if layout.flow == "grid" else 1
    gap = before[columns].top - hull(before[:columns]).bottom if len(before) > columns else None
    rows = [hull(after[start : start + columns]) for start in range(0, len(after), columns)]
    return len(before) >= columns and (
        all(_is_anchored(before[index % columns], box, old.box, old.box) for index, box in enumerate(after))
        and all(is_near(box.top, rows[index // columns].top) for index, box in enumerate(after))
        and all(gap is None or is_near(lower.top - upper.bottom, gap) for upper, lower in pairwise(rows))
    )


def _line_breaks(node: Node) -> list[bool]:
    is_stack = node.layout.flow in ("stack", "table")
    return [is_stack or later.box.top >= earlier.box.bottom - SLACK for earlier, later in pairwise(node.children)]


def _is_lined_up(line: Sequence[tuple[Box, Box]], whole: tuple[Box, Box], old: Node, box: Box) -> bool:
    same_gaps = [is_near(c.left - a.right, d.left - b.right) for (a, b), (c, d) in pairwise(line)]
    anchored = [_is_anchored(before, after, old.box, box) for before, after in line]
    pushed = [any(same_gaps[max(index - 1, 0) : index + 1]) for index in range(len(line))]
    return (
        (all(same_gaps) or _has_play(old))
        and all(map(max, anchored, pushed))
        and (any(anchored) or _is_anchored(*whole, old.box, box))
        and all(_is_anchored(*map(_turned, (*pair, *whole))) for pair in line)
    )


def _has_play(node: Node) -> bool:
    """Whether the gap between two children changes when one of them gets wider."""
    seats = (child.layout for child in node.children)
    is_loose = any(
        each.grows or each.share or each.width not in (None, "fit") or each.place != "start" for each in seats
    )
    return is_loose or node.layout.flow != "row" or node.layout.justify == "between" or node.role == "row"


def _is_anchored(before: Box, after: Box, old_room: Box, new_room: Box) -> bool:
    return (
        is_near(before.left - old_room.left, after.left - new_room.left)
        or is_near(before.centre_x - old_room.centre_x, after.centre_x - new_room.centre_x)
        or is_near(before.right - old_room.right, after.right - new_room.right)
    )


def _turned(box: Box) -> Box:
    return Box(box.top, box.left, box.bottom, box.right)
