"""Find where a browser's toolbar ends and the page begins."""

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.design.frames.buttons import Buttons
from tracewind.design.frames.outline import steps

# Lengths are in the system's pixels.
NARROWEST_WINDOW = 600  # A narrower one is an illustration, such as a card with a terminal.
TALLEST_BAR = 140  # With tabs and bookmarks.
FIELD_HEIGHTS = (18, 42)
LOWEST_FIELD = 62  # Its top, under a row of tabs.
NARROWEST_FIELD = 0.2  # Of the window. A tab is narrower.
UNDER_FIELD = (2, 14)  # To the bar's end.
BOOKMARKS = (24, 42)  # The height of their row.
FLAT = 5  # Levels of 255 within one fill.
WHOLE_WIDTH = 10  # The percentile of a row's pixels that must show an edge.


def toolbar_height(window: Pixels, buttons: Buttons) -> int | None:
    """In image pixels. A bar without an address field is an app's own."""
    unit = buttons.unit
    bar = window[: round(TALLEST_BAR * unit)]
    field = _address_field(bar, unit) if window.shape[1] >= NARROWEST_WINDOW * unit else None
    if not field or len(window) < 2 * len(bar):
        return None
    edges = np.flatnonzero(np.percentile(steps(bar), WHOLE_WIDTH, axis=1) > FLAT) + 1

    def edge_between(least: float, most: float) -> int | None:
        """Below the first divider there."""
        found = edges[(edges >= field.bottom + least * unit) & (edges <= field.bottom + most * unit)]
        return int(found[found <= found[0] + unit + 1][-1]) if found.size else None

    if field.top < buttons.middle:  # One row, which Safari paints in the page's colour.
        return edge_between(UNDER_FIELD[0], field.top / unit + 4) or round(field.bottom + field.top)
    return edge_between(*UNDER_FIELD) or edge_between(*BOOKMARKS) or round(field.bottom + 6 * unit)


def _address_field(bar: Pixels, unit: float) -> Box | None:
    """The widest flat area of a field's height."""
    change = cv2.morphologyEx(bar, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
    stats = cv2.connectedComponentsWithStats((change <= FLAT).astype(np.uint8), connectivity=4)[2][1:]
    fields = [
        Box(left, top - 1, left + width, top + height)
        for left, top, width, height, area in stats.tolist()
        if FIELD_HEIGHTS[0] <= height / unit <= FIELD_HEIGHTS[1]
        and 3 <= top / unit <= LOWEST_FIELD
        and NARROWEST_FIELD < width / bar.shape[1] < 0.95
        and area > 0.6 * width * height
    ]
    return max(fields, key=lambda box: box.width, default=None)
