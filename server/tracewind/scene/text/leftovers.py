"""Find the ink that the text detector passed over: lone figures, and lines in large or unusual letters."""

from collections.abc import Sequence

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

EDGE = 40  # Of 255, between neighbouring pixels.
HEIGHTS = (7, 110)  # CSS pixels.
WORD_GAP = 13  # CSS pixels between the letters and words of one line.
TALLEST_FIGURE = 18
LEAST_LINE = 2.2  # Of its height: the width of a word.
MARGIN = 0.22  # Of its height, as the detector leaves around a line.
FLAT = 12  # Of 255.
MOST = 48  # On one page, so that a pattern cannot hold up the reading.


def leftover_boxes(page: Pixels, found: Sequence[Box]) -> list[Box]:
    grey = np.asarray(cv2.cvtColor(page, cv2.COLOR_RGB2GRAY), np.uint8)
    edges = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) > EDGE).view(np.uint8)
    for box in found:
        edges[box.window] = 0
    lines = cv2.morphologyEx(edges, cv2.MORPH_CLOSE, np.ones((3, WORD_GAP), np.uint8))
    limits = Box(0, 0, grey.shape[1], len(grey))
    boxes = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(lines)[2][1:].tolist():
        ink = Box(left, top, left + width, top + height)
        box = ink.grown(MARGIN * height + 1).rounded().clipped(limits)
        is_figure = height <= TALLEST_FIGURE and 3 <= width <= 0.85 * height
        is_line = width >= LEAST_LINE * height and _has_letters(edges[ink.window])
        if HEIGHTS[0] <= height <= HEIGHTS[1] and (is_figure or is_line) and _lies_clear(grey[box.window]):
            boxes.append(box)
    fresh = [box for box in boxes if all(box.share_in(other) < 0.3 for other in found)]
    return sorted(fresh, key=lambda box: -box.area)[:MOST]


def _has_letters(edges: Pixels) -> bool:
    """A row through its middle crosses many strokes, and no edge runs all along it."""
    strokes = np.count_nonzero(np.diff(edges[len(edges) // 2]))
    return bool(strokes >= 1.5 * edges.shape[1] / len(edges) + 4 and edges[:2].any(axis=0).mean() < 0.8)


def _lies_clear(grey: Pixels) -> bool:
    rim = np.concatenate([grey[0], grey[-1], grey[:, 0], grey[:, -1]]).astype(np.int16)
    return bool((np.abs(rim - np.median(rim)) <= FLAT).mean() > 0.9)
