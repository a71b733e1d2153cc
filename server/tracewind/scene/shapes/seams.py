"""Part photos that touch, along a side or at a corner: they make one blob with a straight line across it."""

from collections.abc import Sequence

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.scene.shapes.plate import difference

SEAM_STEP = 10  # Of 255, across the line where two photos meet.
SEAM_SHARE = 0.8  # Of its length.
STANDS_OUT = 0.35  # The share by which it exceeds the lines beside it.
SMALLEST_TILE = 80  # CSS pixels.
WIDEST_SEAM = 5  # CSS pixels, between backdrops.
BLEED = 10  # CSS pixels.
SAMPLING = 3


def split_at_seams(pixels: Pixels, mask: Pixels, box: Box, panels: Sequence[Box]) -> list[Box]:
    """The edges of the `panels` that lie on a photo are no seams."""
    if min(box.width, box.height) < SMALLEST_TILE:
        return [box]
    for upright in (False, True):
        if (at := _seam(pixels, box, panels, upright=upright)) is None:
            continue
        if upright:
            halves = box._replace(right=box.left + at), box._replace(left=box.left + at)
        else:
            halves = box._replace(bottom=box.top + at), box._replace(top=box.top + at)
        parts = (part for half in halves for part in split_at_seams(pixels, mask, _trimmed(mask, half), panels))
        return [part for part in parts if part.area]
    return [box]


def side_by_side(pixels: Pixels, box: Box, words: Sequence[Box]) -> list[Box]:
    """A backdrop may be several, each under words of its own."""
    if box.height < SMALLEST_TILE or (at := _seam(pixels, box, (), upright=True, blur=WIDEST_SEAM)) is None:
        return [box]
    halves = box._replace(right=box.left + at), box._replace(left=box.left + at)
    held = [[line for line in words if line.share_in(half)] for half in halves]
    if not all(held) or {*held[0]} & {*held[1]}:
        return [box]
    return [part for half, own in zip(halves, held, strict=True) for part in side_by_side(pixels, half, own)]


def _seam(pixels: Pixels, box: Box, panels: Sequence[Box], *, upright: bool, blur: int = 3) -> int | None:
    if (box.width if upright else box.height) <= 2 * SMALLEST_TILE + 2:
        return None
    covered = np.zeros(pixels[box.window].shape[:2], np.bool_)
    for panel in panels:
        if box.grown(-SAMPLING).holds(panel):
            covered[panel.grown(SAMPLING).moved(-box.left, -box.top).window] = True
    rows, hidden = pixels[box.window], covered
    if upright:
        rows, hidden = rows.swapaxes(0, 1), hidden.T
    rows, hidden = np.ascontiguousarray(rows[:, ::SAMPLING]), hidden[:, ::SAMPLING]
    shares = ((difference(rows[2:], rows[:-2]) > SEAM_STEP) > hidden[1:-1]).mean(axis=1)
    at = SMALLEST_TILE + int(shares[SMALLEST_TILE:-SMALLEST_TILE].argmax())
    if shares[at] < SEAM_SHARE or max(shares[at - blur], shares[at + blur]) > shares[at] - STANDS_OUT:
        return None
    return at + 1 + int(difference(rows[at + 1 : at + 3], rows[at : at + 2]).mean(axis=1).argmax())


def _trimmed(mask: Pixels, box: Box) -> Box:
    """Without the blank sides that a cut has left, though a sliver of the neighbour may lie along them."""
    x, y, width, height = cv2.boundingRect(
        cv2.morphologyEx(mask[box.window], cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
    )
    return Box(box.left + x, box.top + y, box.left + x + width, box.top + y + height)


def meet_at_corners(boxes: Sequence[Box]) -> list[Box]:
    """The photos of a chequerboard bleed into each other's row, which leaves no lane between the rows."""
    tiles = [box for box in boxes if min(box.width, box.height) >= 2 * SMALLEST_TILE]

    def foot(box: Box) -> float:
        return min(
            (each.top for each in tiles if abs(each.overlap_x(box)) <= BLEED and 0 < box.bottom - each.top <= BLEED),
            default=box.bottom,
        )

    return [box._replace(bottom=foot(box)) if box in tiles else box for box in boxes]
