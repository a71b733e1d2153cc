"""Choose the rows and columns that the text detector must see. Much of a page is blank, and costs as much as text."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels

Indices = NDArray[np.intp]

FAINTEST_CHANGE = 8  # Of 255. Less is a gradient, or the noise of compression.
# CSS pixels that stay on either side of what is drawn, so that what was apart still looks it.
ROWS_AROUND, COLUMNS_AROUND = 16, 32
TILE_HEIGHT = 448  # CSS pixels. Tiles bound the memory, and keep every core busy.
SEAM_REACH = 0.3  # Of a tile's height: how far its seam moves to reach a blank row.
SEAM_CLEARANCE = 8  # Blank rows on either side of a seam that cuts nothing.
SEAM_MARGIN = 64  # What a tile sees beyond any other seam, so that a line on it is whole.


class Tile(NamedTuple):
    seen: slice
    own: slice  # Of the rows that it sees.


def drawn_rows(pixels: Pixels, around: int = ROWS_AROUND) -> Indices:
    return np.flatnonzero(_near_changes(cv2.absdiff(pixels[1:], pixels[:-1]), 0, len(pixels), around))


def drawn_columns(pixels: Pixels) -> Indices:
    return np.flatnonzero(_near_changes(cv2.absdiff(pixels[:, 1:], pixels[:, :-1]), 1, pixels.shape[1], COLUMNS_AROUND))


def nearest_kept(kept: Indices, length: int) -> Indices:
    """For each of all the rows or columns, the place among those kept of one that looks the same."""
    return np.minimum(np.searchsorted(kept, np.arange(length)), len(kept) - 1)


def tiles(pixels: Pixels) -> Iterator[Tile]:
    """An even number, unless there is only one."""
    height = len(pixels)
    count = 2 * -(-height // (2 * TILE_HEIGHT)) if height > TILE_HEIGHT / 2 else 1
    blank = np.setdiff1d(np.arange(height), drawn_rows(pixels, SEAM_CLEARANCE))
    top = above = 0
    for number in range(1, count + 1):
        bottom, below = _seam(number * height // count, blank, height / count) if number < count else (height, 0)
        start = max(top - above, 0)
        yield Tile(slice(start, bottom + below), slice(top - start, bottom - start))
        top, above = bottom, below


def _seam(wanted: int, blank: Indices, tile_height: float) -> tuple[int, int]:
    """Its row, and its margin."""
    near = blank[np.abs(blank - wanted) <= SEAM_REACH * tile_height]
    return (int(near[np.abs(near - wanted).argmin()]), 0) if near.size else (wanted, SEAM_MARGIN)


def _near_changes(steps: cv2.typing.MatLike | None, axis: int, length: int, around: int) -> NDArray[np.bool_]:
    changes = np.zeros((1, length), np.uint8)
    if steps is not None:  # One row or column has no steps.
        strongest = steps.reshape(len(steps), -1).max(axis=1) if axis == 0 else steps.max(axis=0).max(axis=1)
        changes[0, 1:] = strongest > FAINTEST_CHANGE
    return np.asarray(cv2.dilate(changes, np.ones((1, 2 * around + 1), np.uint8))[0] > 0)
