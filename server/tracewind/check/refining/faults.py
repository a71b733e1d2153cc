"""What is out of place in a render, how much that matters, and which lengths could be the cause."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from tracewind.check.placing import Placing, Spot, placings
from tracewind.check.refining.lengths import Field, Length, Remedy, Side
from tracewind.core import steps
from tracewind.core.schema import Node, Schema

UNSEEN = 2  # CSS pixels: half a step, which the scale cannot mend.
WORTH_TRYING = 2.5
NEAREST_CAUSES = 5  # That are tried for one fault.
WRONG_LINE = 6  # What a line too many or too few costs, against 1 for an edge that is 9 px off.
MOST_ACROSS, MOST_DOWN = 32, 96  # CSS pixels. A larger change would stand in for a layout that was misread.
LOPSIDED = 6  # CSS pixels. Left and right paddings that differ by no more were meant to be equal.
WIDENINGS = (4, 8, 16)  # CSS pixels.
STOCK_REACH = 32  # CSS pixels beyond a longest line, within which a stock width may give the same breaks.
OTHER_BREAKS = 5  # CSS pixels. If a paragraph's longest line is off by more, it has other words in it.

Cause = tuple[Length, float]  # And how far an edge moves when the length grows by 1.


@dataclass(frozen=True)
class Fault:
    key: Hashable  # The same in every render.
    cost: float
    remedies: Sequence[Remedy]


@dataclass(frozen=True)
class Edge:
    key: Hashable
    offset: float
    weight: float
    causes: Sequence[Cause]  # The nearest first.

    def fault(self, offset: float, weight: float) -> Fault:
        remedies = [] if abs(offset) < WORTH_TRYING else [*_moving(self.causes[:NEAREST_CAUSES], -offset)]
        return Fault(self.key, weight * _cost(offset), remedies)


class Faults:
    """Of one render."""

    def __init__(self, schema: Schema, spots: Mapping[str, Spot], page_height: float) -> None:
        self._placed = {each.node.id: each for each in placings(schema.root, spots)}
        self._waiting: list[Cause] = []
        self._down = [*self._edges_down(schema.root, None)]
        self._down.append(self._edge("end", page_height - schema.root.box.height, 1))
        self._sideways = [*self._faults_sideways([schema.root])]

    @property
    def steps(self) -> list[Fault]:
        """Each edge against the one before it. Thus two errors that cancel are still two."""
        befores = [0, *(edge.offset for edge in self._down)]
        downs = (edge.fault(edge.offset - before, 1) for before, edge in zip(befores, self._down, strict=False))
        return [*self._sideways, *downs]

    @property
    def places(self) -> list[Fault]:
        """Each edge against the design, which shows what has added up down the page."""
        return [*self._sideways, *(edge.fault(edge.offset, edge.weight) for edge in self._down)]

    def _edge(self, key: Hashable, offset: float, weight: float) -> Edge:
        causes, self._waiting = self._waiting[::-1], []
        return Edge(key, offset, weight, causes)

    def _edges_down(self, node: Node, parent: Node | None) -> Iterator[Edge]:
        placed, layout = self._placed.get(node.id), node.layout
        follows = parent and node is not parent.children[0]
        if parent and follows and parent.layout.gap_y:
            self._waiting.append((Length(parent, "gap_y"), 1))
        if layout.margin.top or (parent and follows and _is_spaced_by_margins(parent) and not node.region):
            self._waiting.append((Length(node, "margin", ("top",)), 1))
        if placed:
            yield self._edge((node.id, "top"), placed.down, _weight(placed))
        self._waiting += _paddings(node, "top", "bottom", 1)
        for child in node.children:
            yield from self._edges_down(child, node)
        self._waiting += [*_paddings(node, "bottom", "top", 1), *_numbers(node, 1, "height", "min_height")]
        if placed and not placed.lines:
            yield self._edge((node.id, "bottom"), placed.down + placed.taller, 1)

    def _faults_sideways(self, path: list[Node]) -> Iterator[Fault]:
        node = path[-1]
        if placed := self._placed.get(node.id):
            if max(placed.lines, placed.wanted_lines) > 1:
                yield _wrapping(placed, path)
            lefts = [*_causes_left(path)] if abs(placed.right) >= WORTH_TRYING else []
            yield Edge((node.id, "left"), placed.right, 1, lefts).fault(placed.right, _weight(placed))
            if not placed.lines:
                widths = [*_numbers(node, 1, "width", "max_width"), *_room_right(path)]
                yield Edge((node.id, "width"), placed.wider, 1, widths).fault(placed.wider, 1)
        for child in node.children:
            yield from self._faults_sideways([*path, child])


def _cost(offset: float) -> float:
    """It grows ever more slowly, so that one hopeless node cannot outweigh many near ones."""
    return math.log1p(max(abs(offset) - UNSEEN, 0) / steps.UNIT)


def _weight(placed: Placing) -> float:
    return math.sqrt(len(placed.node.text.split()) or 1) if placed.lines else 1


def _is_spaced_by_margins(node: Node) -> bool:
    return node.layout.flow == "stack" and not node.layout.gap_y and node.role != "row"


def _numbers(node: Node, effect: float, *fields: Field) -> list[Cause]:
    return [(length, effect) for field in fields if (length := Length(node, field)).value]


def _paddings(node: Node, side: Side, opposite: Side, effect: float) -> list[Cause]:
    """Only one that is there already. Where both sides are equal, they may stay so."""
    own, other = (getattr(node.layout.padding, each) for each in (side, opposite))
    options = [(side, opposite)] * (own == other) + [(side,)]
    return [(Length(node, "padding", sides), effect) for sides in options if own]


def _causes_left(path: list[Node]) -> Iterator[Cause]:
    for node, parent in zip(path[:0:-1], path[-2::-1], strict=True):
        if node.layout.margin.left and node.layout.place == "start":
            yield Length(node, "margin", ("left",)), 1
        if node.layout.place != "start":
            yield from _numbers(node, -0.5 if node.layout.place == "center" else -1, "width", "max_width")
        before = parent.children[: next(index for index, each in enumerate(parent.children) if each is node)]
        if before and parent.layout.flow in ("row", "grid"):
            yield from _numbers(parent, len(before), "gap_x")
            yield from _numbers(before[-1], 1, "width")
        yield from _paddings(parent, "left", "right", 1)
        if parent.layout.justify in ("end", "between") or node.layout.place == "end":
            yield from _paddings(parent, "right", "left", -1)


def _room_right(path: list[Node]) -> Iterator[Cause]:
    for node, parent in zip(path[:0:-1], path[-2::-1], strict=True):
        if node.layout.margin.right:
            yield Length(node, "margin", ("right",)), -1
        yield from _paddings(parent, "right", "left", -1)
        yield from _numbers(parent, 1, "width", "max_width")
        if parent.layout.flow != "stack":
            yield from _numbers(parent, -1, "gap_x")


def _moving(causes: Sequence[Cause], by: float) -> Iterator[Remedy]:
    for length, effect in causes:
        least, most = LOPSIDED * length.unbalances, MOST_ACROSS if length.is_across else MOST_DOWN
        now = length.value or 0
        wanted = now + by / effect
        for value in dict.fromkeys((steps.nearest(wanted), steps.at_most(wanted), steps.at_least(wanted))):
            is_near = abs(value - wanted) * abs(effect) <= UNSEEN + 1
            if is_near and least < abs(value - now) <= most and (value > 0 or (value == 0 and length.sides)):
                yield Remedy(length, value)


def _wrapping(placed: Placing, path: list[Node]) -> Fault:
    node, extra = placed.node, placed.lines - placed.wanted_lines
    other_breaks = abs(placed.wider) > OTHER_BREAKS
    cost = WRONG_LINE * abs(extra) + other_breaks * _weight(placed) * _cost(placed.wider)
    remedies: list[Remedy] = []
    if cost and node.role not in ("cell", "header-cell"):
        least = steps.at_least(node.box.width)
        stock = [width for width in steps.CONTAINERS.values() if least <= width <= least + STOCK_REACH]
        if node.layout.max_width or extra <= 0:
            remedies += [Remedy(Length(node, "max_width"), width) for width in (*stock, least, least + WIDENINGS[1])]
    if cost and extra >= 0:
        causes = [*_numbers(node, 1, "width"), *_room_right(path)][:NEAREST_CAUSES]
        remedies += {each.key: each for by in WIDENINGS for each in _moving(causes, by)}.values()
    return Fault((node.id, "lines"), cost, remedies)
