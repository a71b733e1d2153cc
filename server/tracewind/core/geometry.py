"""Axis-aligned boxes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> Box:
        """On whole pixels."""
        left, top = round(x - width / 2), round(y - height / 2)
        return Box(left, top, left + width, top + height)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        left, top, right, bottom = self
        return (right - left) * (bottom - top) if right > left and bottom > top else 0

    @property
    def centre_x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def centre_y(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def window(self) -> tuple[slice, slice]:
        """The rows and columns of an image that the box covers."""
        left, top, right, bottom = self
        return slice(max(round(top), 0), max(round(bottom), 0)), slice(max(round(left), 0), max(round(right), 0))

    def grown(self, by: float, vertically: float | None = None) -> Box:
        down = by if vertically is None else vertically
        return Box(self.left - by, self.top - down, self.right + by, self.bottom + down)

    def inset(self, by: Sides) -> Box:
        return Box(self.left + by.left, self.top + by.top, self.right - by.right, self.bottom - by.bottom)

    def moved(self, right: float, down: float) -> Box:
        return Box(self.left + right, self.top + down, self.right + right, self.bottom + down)

    def scaled(self, factor: float) -> Box:
        return Box(*(edge * factor for edge in self))

    def rounded(self) -> Box:
        return Box(*(round(edge) for edge in self))

    def clipped(self, to: Box) -> Box:
        return Box(
            max(self.left, to.left), max(self.top, to.top), min(self.right, to.right), min(self.bottom, to.bottom)
        )

    def overlap_x(self, other: Box) -> float:
        """The shared width; negative for a gap."""
        return min(self.right, other.right) - max(self.left, other.left)

    def overlap_y(self, other: Box) -> float:
        """The shared height; negative for a gap."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def share_in(self, other: Box) -> float:
        """The part of this box's area that lies inside the other."""
        if other.top >= self.bottom or other.bottom <= self.top or other.left >= self.right or other.right <= self.left:
            return 0.0
        return self.clipped(other).area / self.area if self.area else 0.0

    def iou(self, other: Box) -> float:
        if other.top >= self.bottom or other.bottom <= self.top:
            return 0.0
        shared = self.clipped(other).area
        return shared / (self.area + other.area - shared) if shared else 0.0

    def holds(self, other: Box, slack: float = 0) -> bool:
        return (
            other.left >= self.left - slack
            and other.top >= self.top - slack
            and other.right <= self.right + slack
            and other.bottom <= self.bottom + slack
        )


def hull(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Sides(NamedTuple):
    """A length for each side of a box, in CSS order."""

    top: float = 0
    right: float = 0
    bottom: float = 0
    left: float = 0


NO_SIDES = Sides()
