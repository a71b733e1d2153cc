"""Find the three buttons that close, minimise and enlarge a window. Their spacing is the unit of its toolbar."""

from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

CORNER = (170, 44)  # CSS pixels that hold the buttons.
INK = 24  # Levels of 255 from the bar's colour.
# In CSS pixels: the spacing and the width of macOS's discs, and of the dash, square and cross of other systems.
DISCS = (20, 12)
GLYPHS = (46, 10)
UNITS = (0.5, 1.6)  # Of the design's scale, which was inferred with the frame and may be wrong.


@dataclass(frozen=True)
class Buttons:
    unit: float  # Image pixels to one of the system's.
    middle: float  # Image pixels from the window's top.


def window_buttons(window: Pixels, scale: float) -> Buttons | None:
    width, height = (round(side * scale * UNITS[1]) for side in CORNER)
    found = _three(window[:height, :width], _are_discs, DISCS[0])
    found = found or _three(window[:height, : -width - 1 : -1], _are_glyphs, GLYPHS[0])
    return found if found and UNITS[0] <= found.unit / scale <= UNITS[1] else None


def _three(corner: Pixels, are_buttons: Callable[[list[Box], list[int], float], bool], spacing: int) -> Buttons | None:
    """The first three marks in the top row, counted from the window's side."""
    ground = np.median(corner[len(corner) // 6 : len(corner) // 2, : len(corner) // 8 + 1], axis=(0, 1))  # At the side.
    ink = (np.abs(corner - ground).max(axis=2) > INK).astype(np.uint8)
    marks = [
        (Box(left, top, left + width, top + height), area)
        for left, top, width, height, area in cv2.connectedComponentsWithStats(ink)[2][1:].tolist()
        if left and top and width > 4 and top + height < len(corner)
    ]
    if not marks:
        return None
    highest = min(marks, key=lambda mark: mark[0].top + mark[0].left)[0]
    row = sorted(mark for mark in marks if abs(mark[0].centre_y - highest.centre_y) <= highest.width / 2)[:3]
    if len(row) < 3:
        return None
    boxes, areas = [box for box, _ in row], [area for _, area in row]
    pitch = (boxes[2].centre_x - boxes[0].centre_x) / 2
    is_even = abs(boxes[1].centre_x - boxes[0].centre_x - pitch) <= 0.08 * pitch
    is_in_corner = boxes[0].centre_x < 1.8 * pitch and boxes[0].centre_y < CORNER[1] * pitch / spacing
    if not (is_even and is_in_corner and are_buttons(boxes, areas, pitch)):
        return None
    return Buttons(pitch / spacing, boxes[0].centre_y)


def _are_discs(boxes: list[Box], areas: list[int], pitch: float) -> bool:
    size = pitch * DISCS[1] / DISCS[0]
    return all(
        0.75 * size <= min(box.width, box.height)
        and max(box.width, box.height) <= 1.3 * size
        and area > 0.65 * box.area
        for box, area in zip(boxes, areas, strict=True)
    )


def _are_glyphs(boxes: list[Box], areas: list[int], pitch: float) -> bool:
    cross, square, dash = boxes
    size = pitch * GLYPHS[1] / GLYPHS[0]
    is_sized = all(0.7 * size <= each <= 1.7 * size for each in (*(box.width for box in boxes), cross.height))
    return is_sized and dash.height <= 0.35 * dash.width and square.height > 0.7 * size and areas[0] < 0.7 * cross.area
