"""Find the lines that are drawn under a text or through it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.geometry import Box

Mask = NDArray[np.bool_]

LONG = 1.6  # Of the line's height: no letter has a horizontal stroke this long.
BESIDE = 0.2  # Of the line's height: how far from a stroke letters are looked for.


def find_strokes(marks: Mask, line: Box) -> tuple[Mask, Mask]:
    """The underlines and the strikes: thin and long, but ending within the crop, where a rule or an edge runs on."""
    long = cv2.morphologyEx(
        marks.astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, round(line.height * LONG) | 1), np.uint8)
    )
    underline, strike = np.zeros_like(marks), np.zeros_like(marks)
    reach = round(line.height * BESIDE) + 1
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(long)[2][1:].tolist() if long.any() else ():
        right, bottom = left + width, top + height
        if height > max(line.height / 9, 2) or min(left, top) == 0 or right == marks.shape[1]:
            continue
        above, below = (
            marks[rows, left:right].any(axis=0).mean()
            for rows in (slice(max(top - reach, 0), top), slice(bottom + 1, bottom + reach))
        )
        along = marks[top:bottom] & (abs(np.arange(marks.shape[1]) - left - width / 2) < width / 2 + line.height)
        # Serifs that run together also make a long stroke, but one that touches every letter.
        touching = marks[top - 1, left:right].mean()
        if abs(top + height / 2 - line.centre_y) < 0.17 * line.height and min(above, below) > 0.45:
            strike[top:bottom] |= along & ~(marks[top - 1] & marks[bottom])
        elif line.centre_y + 0.1 * line.height < top < line.bottom and above > 0.3 and touching < 0.2:
            underline[top:bottom] |= along
    return underline, strike
