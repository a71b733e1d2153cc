"""The desktop's tree as the phone shows it: the same nesting, with the phone's boxes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import cast

import numpy as np

from tracewind.core.colour import WHITE
from tracewind.core.geometry import NO_SIDES, Box, Sides, hull
from tracewind.core.scene import Picture, Surface
from tracewind.core.schema import Layout, Node, Paint
from tracewind.schema.blocks import Block
from tracewind.schema.pairing.frames import Frame
from tracewind.schema.pairing.leaves import is_apart, is_leaf, is_mark
from tracewind.schema.pairing.words import Passage

NO_PIXELS = np.zeros((0, 0, 3), np.uint8)


@dataclass(eq=False, kw_only=True)
class Part(Block):
    """A block, so that the planner's own seating applies to it. Its layout becomes its node's narrow one."""

    node: Node
    frame: Frame
    is_extra: bool = False  # Only the phone has it.
    is_whole: bool = False  # Its inside is laid out already.
    written: tuple["Part", ...] = ()  # Its children in the order of the markup.
    dissolved: list["Part"] = field(default_factory=list)  # Groups whose children it arranges as its own.
    strips: list[list["Part"]] = field(default_factory=list)  # Its children line by line, if they wrap.
    trimmed: tuple[str, ...] = ()  # The ends at which it does without its padding, as the first or last of its list.

    @property
    def parts(self) -> list["Part"]:
        return cast("list[Part]", self.children)

    @property
    def wide(self) -> Layout:
        return self.node.layout

    @property
    def border(self) -> Sides:
        border = self.frame.paint.border if self.children or not self.picture else NO_SIDES
        return border if self.frame.bottom or "last-border" not in self.wide.trims else border._replace(bottom=0)

    @property
    def is_open(self) -> bool:
        """A group with no edges of its own."""
        return bool(self.children) and self.frame.paint == Paint() and not (self.frame.top or self.frame.bottom)

    def all(self) -> Iterator["Part"]:
        return cast("Iterator[Part]", self.walk())


@dataclass(frozen=True)
class Sightings:
    """Where the phone shows nodes, by their ids."""

    passages: Mapping[str, Passage]
    boxes: Mapping[str, Box]  # Of all leaves.
    frames: Mapping[str, Frame]
    wholes: Mapping[str, Node] = field(default_factory=dict)  # Tables and slides, with their narrow layouts.
    folded: str | None = None  # The first node that the menu button opens.


def part_of(node: Node, seen: Sightings, extras: Mapping[str, Sequence[Part]]) -> Part | None:
    """None if the phone shows nothing of it. `extras` are what only the phone has, by the id of their new parent."""
    node = seen.wholes.get(node.id, node)
    inner = () if is_leaf(node) or node.id in seen.boxes else node.children
    children = [part for child in inner if not is_apart(child) and (part := part_of(child, seen, extras))]
    for child in children:
        ends = {"top": ("first-padding", inner[0]), "bottom": ("last-padding", inner[-1])}
        child.trimmed = tuple(
            end for end, (trim, at) in ends.items() if trim in child.wide.trims and at.id == child.node.id
        )
    for extra in extras.get(node.id, ()):
        place = _place_among(children, extra.box)
        if extra.role == "menu-button":  # It can open only the siblings that follow it.
            before = {child.id for child in takewhile(lambda child: child.id != seen.folded, inner)}
            place = min(place, sum(child.node.id in before for child in children))
        children.insert(place, extra)
    boxes = [child.box for child in children] or ([seen.boxes[node.id]] if node.id in seen.boxes else [])
    if not boxes:
        return None
    frame = seen.frames.get(node.id) or Frame(hull(boxes), Paint() if children else node.paint)
    shown = zip((frame.sides, frame.top, frame.sides, frame.bottom), frame.box, hull(boxes), strict=True)
    box = Box(*(own if shows else content for shows, own, content in shown))
    part = Part(box, list(children), role=node.role, repeated=node.repeated, marker=node.marker, node=node, frame=frame)
    part.written, part.section = tuple(children), node.region is not None
    part.is_whole = node.id in seen.wholes
    if passage := seen.passages.get(node.id):
        part.text, part.line_height = passage.text, passage.line_height
    if is_mark(node) or node.role == "menu-button":
        part.picture = Picture(box, NO_PIXELS, "graphic")
    elif frame.source or not (children or passage):
        part.surface = Surface(box, WHITE)
    else:
        part.boxed = bool(children) and not part.is_open
    return part


def _place_among(siblings: Sequence[Part], box: Box) -> int:
    """After the last one that is read before it."""

    def is_before(other: Box) -> bool:
        return other.centre_x < box.centre_x if other.overlap_y(box) > 0 else other.top < box.top

    return max((index for index, sibling in enumerate(siblings, 1) if is_before(sibling.box)), default=0)
