"""Move a detected box onto the edges that the pixels show."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels
from tracewind.core.detections import Detection
from tracewind.core.geometry import Box

INKED = frozenset({"heading", "link", "icon", "logo"})  # Their box is that of their ink; the others have an outline.
INK_CONTRAST = 28  # Levels of 255 from the ground; JPEG's ringing stays below it.
INK_REACH = 3  # Pixels around a box in which its ink may go on, plus a part of its height.
WORD_GAP = 0.45  # Of a line's height. Ink nearer than this belongs to the same heading.
LEAST_KEPT = 0.4  # Of a box's area; a snap to less has found something else.
OUTLINE_REACH = 3  # Pixels that an edge may move, plus a share of the box's side, up to a limit.
OUTLINE_REACH_SHARE = 0.04
MOST_REACH = 16
CORNER_SHARE = 0.15  # Of a side at each end, where it may be rounded.
SAMPLES = 96  # Points along a side.
ALONG = 0.7  # The share of a side on which an edge must show.
LEAST_STEP = 3  # Levels of 255: a white card on a pale ground.
CLEAR_STEP = 16  # An edge is no better for being stronger than this.


def ink_within(pixels: Pixels, box: Box) -> Box | None:
    """The tight box of what differs from the ground around it; None where nothing does."""
    height, width = pixels.shape[:2]
    outer = box.rounded().grown(1).clipped(Box(0, 0, width, height))
    patch = pixels[outer.window]
    if not patch.size:
        return None
    ink = _ink(patch, patch)
    rows, columns = np.flatnonzero(ink.any(axis=1)), np.flatnonzero(ink.any(axis=0))
    if not rows.size:
        return None
    return Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1).moved(outer.left, outer.top)


def snapped(pixels: Pixels, item: Detection) -> Detection:
    box = (
        _to_ink(pixels, item.box, text=item.label == "heading")
        if item.label in INKED
        else _to_outline(pixels, item.box)
    )
    return replace(item, box=box if box.area else item.box.rounded())


def _to_ink(pixels: Pixels, box: Box, *, text: bool) -> Box:
    """The ink that lies mostly inside the box. A letter that the box cuts is taken whole or not at all."""
    box = box.rounded()
    page = Box(0, 0, pixels.shape[1], pixels.shape[0])
    outer = box.grown(INK_REACH + (3 * box.height if text else box.height // 2), INK_REACH + box.height // 8).clipped(
        page
    )
    if not box.area or not outer.area:
        return box
    inner = box.moved(-outer.left, -outer.top)
    ink = _ink(pixels[outer.window], pixels[box.grown(1).window])
    count, owners, stats, _ = cv2.connectedComponentsWithStats(ink.view(np.uint8))
    inside = np.bincount(owners[inner.window].ravel(), minlength=count)[1:]
    left, top, width, height, area = stats[1:].T
    own = inside > area / 2
    if not own.any() or inside[own].sum() < inside.sum() / 2:  # On a photo, ink cannot be told from ground.
        return box
    if text:
        own = _with_rest_of_line(
            own, left, left + width, (top >= inner.top - 1) & (top + height <= inner.bottom + 1), box
        )
    tight = Box(*map(int, (left[own].min(), top[own].min(), (left + width)[own].max(), (top + height)[own].max())))
    return tight.moved(outer.left, outer.top) if tight.area > LEAST_KEPT * box.area else box


def _with_rest_of_line(
    own: NDArray[np.bool_], lefts: NDArray[np.int32], rights: NDArray[np.int32], level: NDArray[np.bool_], box: Box
) -> NDArray[np.bool_]:
    gap = WORD_GAP * box.height
    while (more := level & ~own & (lefts <= rights[own].max() + gap) & (rights >= lefts[own].min() - gap)).any():
        own = own | more
    return own


def _to_outline(pixels: Pixels, box: Box) -> Box:
    left, right = _edges(pixels.transpose(1, 0, 2), box.left, box.right, box.top, box.bottom)
    top, bottom = _edges(pixels, box.top, box.bottom, left, right)
    return Box(left, top, right, bottom)


def _edges(pixels: Pixels, start: float, end: float, left: float, right: float) -> tuple[int, int]:
    """The rows near `start` and `end` at which the colour changes all along from left to right."""
    reach = min(OUTLINE_REACH + OUTLINE_REACH_SHARE * (end - start), MOST_REACH)
    corner = CORNER_SHARE * (right - left)
    columns = slice(round(left + corner), max(round(right - corner), round(left + corner) + 1))
    strip = pixels[:, columns][:, :: max(round((right - left) / SAMPLES), 1)]
    return _edge(strip, start, reach, outward=-1), _edge(strip, end, reach, outward=1)


def _edge(strip: Pixels, guess: float, reach: float, outward: int) -> int:
    first, last = max(round(guess - reach), 0), min(round(guess + reach), len(strip))
    rows = np.arange(first, last + 1)
    if not strip.size or not rows.size:
        return round(guess)
    above, below = (strip[np.clip(at, 0, len(strip) - 1)].astype(np.int16) for at in (rows - 1, rows))
    steps = np.sort(np.abs(above - below).max(axis=2))[:, round((1 - ALONG) * (strip.shape[1] - 1))]
    steps[(rows == 0) | (rows == len(strip))] = CLEAR_STEP  # The picture's own edge.
    merits = np.sqrt(np.minimum(steps, CLEAR_STEP)) * (steps >= LEAST_STEP) * (1 - np.abs(rows - guess) / (2 * reach))
    best = int(merits.argmax())
    if not merits[best]:
        return round(guess)
    # A border has two edges, and the outer one is the box's.
    outer = best + outward
    return int(rows[outer if 0 <= outer < len(rows) and steps[outer] >= max(steps[best] / 2, LEAST_STEP) else best])


def _ink(patch: Pixels, framed: Pixels) -> NDArray[np.bool_]:
    """What differs from the ground, which is the usual colour along the rim of `framed`."""
    ground = np.median(np.concatenate((framed[0], framed[-1], framed[:, 0], framed[:, -1])), axis=0)
    red, green, blue = np.abs(patch.astype(np.int16) - ground.astype(np.int16)).transpose(2, 0, 1)
    return np.asarray(np.maximum(np.maximum(red, green), blue) > INK_CONTRAST)
