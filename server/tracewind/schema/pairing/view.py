"""One of the two designs, with its tree."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.schema import Node, Paint, Schema
from tracewind.schema.pairing.leaves import leaves_of

THUMBNAIL = 12  # Cells to a side: few enough that an edge which was measured a pixel off does not count.


@dataclass(frozen=True, eq=False)
class View:
    design: Design
    schema: Schema

    @cached_property
    def leaves(self) -> list[Node]:
        return list(leaves_of(self.schema.root))

    @cached_property
    def parents(self) -> dict[str, Node]:
        return {child.id: node for node in self.schema.root.walk() for child in node.children}

    def ancestors(self, node: Node) -> Iterator[Node]:
        """From the nearest."""
        while node.id in self.parents:
            yield (node := self.parents[node.id])

    def fill(self, paint: Paint) -> Colour | None:
        return Colour.from_hex(self.schema.colours[paint.fill]) if paint.fill else None

    def thumbnail(self, box: Box) -> np.ndarray:
        pixels = self.design.pixels[box.scaled(self.design.scale).window]
        if not pixels.size:
            return np.zeros((THUMBNAIL, THUMBNAIL, 3), np.float32)
        return cv2.resize(pixels, (THUMBNAIL, THUMBNAIL), interpolation=cv2.INTER_AREA).astype(np.float32)
