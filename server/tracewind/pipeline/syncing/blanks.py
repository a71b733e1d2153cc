"""Look at what no section covers. The record has no picture of that, but its tree says what should be there."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.schema import Node, Paint

HALO = 6  # CSS pixels around what is drawn, which its measured box may miss, and in which JPEG rings.
SHADOW_REACH = 32  # CSS pixels.
GROUND_STEP = 4  # Of 255: compression moves a flat colour by less.
INK_STEP = 40  # Of 255: noise and soft shadows differ from their ground by less.
WORD_GAP = 9  # CSS pixels that join letters into a thing.
THINNEST = 7  # CSS pixels: the small letters of a caption. Less is an edge or a speck.


def grounds(root: Node, colours: Mapping[str, str], size: tuple[int, ...]) -> Pixels:
    """The page without its sections, as far as it is flat."""
    pixels = np.full((*size[:2], 3), 255, np.uint8)
    for node in _frame_nodes(root):
        if fill := colours.get(node.paint.fill or ""):
            area = pixels[node.box.window]
            area[:] = np.full(area.shape[1:], Colour.from_hex(fill), np.uint8)  # By rows, which is far quicker.
    return pixels


@dataclass(frozen=True, eq=False)
class Blank:
    root: Node  # With the new design's boxes.
    colours: Mapping[str, str]
    pixels: Pixels
    ignored: Sequence[Box]

    @cached_property
    def has_other_ground(self) -> bool:
        return bool(self._area.any() and np.median(self._steps[self._area]) > GROUND_STEP)

    @cached_property
    def strays(self) -> list[Box]:
        """What the design shows where the tree has only a ground."""
        if not self._area.any():
            return []
        ink = ((self._steps > INK_STEP) & self._area).astype(np.uint8)
        joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((WORD_GAP, WORD_GAP), np.uint8))
        found = cv2.connectedComponentsWithStats(joined)[2][1:, :4].tolist()
        return [Box(x, y, x + width, y + height) for x, y, width, height in found if min(width, height) >= THINNEST]

    @cached_property
    def _area(self) -> NDArray[np.bool_]:
        area = np.zeros(self.pixels.shape[:2], bool)
        area[self.root.box.window] = True  # Beyond it lie a device's own bars.
        for box in (*_drawn(self.root), *self.ignored):
            area[box.grown(HALO).window] = False
        return area

    @cached_property
    def _steps(self) -> Pixels:
        steps = cv2.absdiff(self.pixels, grounds(self.root, self.colours, self.pixels.shape))
        return np.asarray(np.maximum(np.maximum(steps[..., 0], steps[..., 1]), steps[..., 2]), np.uint8)


def _frame_nodes(node: Node) -> Iterator[Node]:
    """All that lie in no section."""
    if not node.region:
        yield node
        for child in node.children:
            yield from _frame_nodes(child)


def _drawn(root: Node) -> Iterator[Box]:
    for section in (node for node in root.walk() if node.region and not node.design):
        yield from (node.box.grown(SHADOW_REACH if node.paint.shadow else 0) for node in section.walk())
    for node in _frame_nodes(root):
        if not node.children or node.paint.gradient or node.paint.backdrop:
            yield node.box
        elif node.paint != Paint():
            reach = max(node.paint.radius, *node.paint.border, SHADOW_REACH if node.paint.shadow else 0)
            left, top, right, bottom = node.box
            edges = ((left, top, right, top), (left, bottom, right, bottom), (left, top, left, bottom))
            yield from (Box(*edge).grown(reach) for edge in (*edges, (right, top, right, bottom)))
