"""Measure a box's sides exactly: where each lies, its border, its corners and its shadow."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.scene.shapes.plate import Plate

INSIDE = 1  # Pixels of the profile that lie within the patch.
OUTSIDE = 14
THICKEST_BORDER = 5
BORDER_CONTRAST = 5  # Of 255, from the mix of the colours on its two sides.
SHADOW_REACH = 40
SHARP = 0.8  # Of the samples.
FRAYING_COLOUR = 36  # Of 255, from the fill.
FRAYING_SHARE = 0.1  # Of the samples.
SAMPLES = 48  # Along a side.
CORNER_LOSS = 1 - math.pi / 4  # Of the radius squared: the area that a round corner gives up.
LARGEST_CORNER = 160

Rows = NDArray[np.float64]


@dataclass(frozen=True)
class Edge:
    reach: int  # From the patch to the outer side of the border.
    border: int
    colour: Colour  # Of the outermost pixels that are the surface's own.
    beyond: Colour | None  # None at the design's own edge.
    sharp: bool  # The colour changes all along it.


def measure_edge(plate: Plate, patch: Box, side: int) -> Edge:
    """`side` counts from the top, clockwise."""
    strip = _strip(plate.pixels, patch, side, OUTSIDE)
    rows = _medians(strip)
    jumps = np.abs(np.diff(strip[: INSIDE + 4 + 3 * plate.lossy].astype(np.int16), axis=0)).max(axis=(0, 2), initial=0)
    sharp = bool((jumps > plate.step + 1).mean() > SHARP)
    fill = rows[0]
    changed = [index for index, row in enumerate(rows) if _step(row, fill) > plate.step + plate.lossy]
    if not changed:
        at_end = len(rows) <= INSIDE + 3
        reach, beyond_fill = (len(rows) - INSIDE, None) if at_end else (1, Colour.of(fill))
        return Edge(reach, 0, Colour.of(fill), beyond_fill, sharp=at_end)
    first = changed[0]
    if plate.lossy:  # Ringing starts before the edge does.
        near = [_step(row, fill) for row in rows[first : first + 8]]
        first += next(index for index, step in enumerate(near) if step >= 0.3 * max(near))

    line = first
    if first + 2 < len(rows) and _off_mix(rows[first], fill, rows[first + 1]) <= BORDER_CONTRAST:
        line += _step(rows[first + 1], fill) > _step(rows[first], fill) + BORDER_CONTRAST  # A smoothed edge.
    contrast = _step(rows[line], fill)
    end = line + 1
    while end < len(rows) and _step(rows[end], rows[line]) <= max(0.3 * contrast, 2):
        end += 1
    if end < len(rows) and end - line <= THICKEST_BORDER:
        beyond = rows[min(end + 1, len(rows) - 1)]
        sudden = _step(rows[end], rows[end - 1]) >= max(0.45 * _step(beyond, rows[line]), 4)
        if sudden and _off_mix(rows[line], fill, beyond) > BORDER_CONTRAST + 0.12 * plate.lossy * _step(fill, beyond):
            return Edge(end - INSIDE, end - line, Colour.of(rows[line:end].mean(axis=0)), Colour.of(beyond), sharp)
    beyond = rows[min(first + 2, len(rows) - 1)]
    mostly_fill = _step(rows[first], fill) < _step(rows[first], beyond)
    return Edge(first + mostly_fill - INSIDE, 0, Colour.of(fill), Colour.of(beyond), sharp)


def frays(plate: Plate, patch: Box, side: int, fill: Colour) -> bool:
    """Whether the fill runs on beyond this side into a texture, as a photo's sky does into its horizon."""
    outside = _strip(plate.pixels, patch, side, OUTSIDE)[INSIDE + 3 :].astype(np.int16)
    if len(outside) < 4 or np.abs(np.median(outside, axis=(0, 1)) - fill).max() > FRAYING_COLOUR:
        return False
    rough = np.abs(np.diff(outside, axis=0)).max(axis=(0, 2)) > plate.step
    return bool(rough.mean() > FRAYING_SHARE)


def shadow_reach(plate: Plate, box: Box) -> int:
    """How many rows below the box fade from darker to the ground."""
    shade = _medians(_strip(plate.pixels, box, 2, SHADOW_REACH))[INSIDE:].mean(axis=1)
    steps = np.diff(shade)
    breaks = np.flatnonzero((steps < -1.1) | (steps > np.maximum(0.55 * (shade.max(initial=0) - shade[:-1]), 6)))
    fading = shade[: breaks[0] + 1] if breaks.size else shade
    if len(fading) < 3 or fading.max() - fading[0] < 3:
        return 0
    return int((fading < fading.max() - 1).sum())


def corner_radii(pixels: Pixels, box: Box, rim: Colour | None) -> list[float]:
    """From the area that each corner gives up to the ground. `rim` is the box's own colour there, if it has one."""
    size = max(int(min(box.width // 2, box.height // 2, LARGEST_CORNER)), 1)
    around = box.grown(1)
    if min(around[:2]) < 0 or around.right > pixels.shape[1] or around.bottom > len(pixels):
        return [0.0] * 4  # What reaches the design's edge runs on beyond it.
    patch = pixels[around.window]
    radii = []
    for corner in (patch, patch[:, ::-1], patch[::-1, ::-1], patch[::-1]):
        ground = corner[0, 0].astype(np.int16)
        away = np.abs(corner[1 : size + 1, 1 : size + 1] - ground).max(axis=2)
        contrast = 30 if rim is None else int(np.abs(ground - rim).max())
        outside = np.logical_and.accumulate(away < 0.4 * contrast, axis=1)
        lengths = np.minimum.accumulate(outside.sum(axis=1))
        lost, across, down = int(lengths.sum()), int(lengths[0]), int((lengths > 0).sum())
        radius = math.sqrt(lost / CORNER_LOSS) + 1
        arc = lost > 0 and contrast > 2 and max(across, down) <= 1.25 * radius and min(across, down) >= 0.5 * radius - 2
        radii.append(min(radius, min(box.width, box.height) / 2) if arc else 0.0)
    return radii


def _strip(pixels: Pixels, box: Box, side: int, length: int) -> Pixels:
    """Samples of each row across a side, from the inside out. It ends where the design does."""
    left, top, right, bottom = (int(edge) for edge in box)
    across, (start, end), (low, high) = (
        (pixels, (top, bottom), (left, right))
        if side % 2 == 0
        else (pixels.swapaxes(0, 1), (left, right), (top, bottom))
    )
    margin = min((high - low) * 2 // 5, max((end - start) // 2, 4), 24)
    if abs((high - low) / (end - start) - 1) < 0.1 and high - low < 2 * LARGEST_CORNER:
        margin = (high - low) * 2 // 5  # It may be a circle.
    along = slice(low + margin, high - margin, max((high - low) // SAMPLES, 1))
    if side in (0, 3):
        return across[max(start - length, 0) : start + INSIDE, along][::-1]
    return across[end - INSIDE : end + length, along]


def _medians(strip: Pixels) -> Rows:
    return np.sort(strip, axis=1)[:, strip.shape[1] // 2].astype(np.float64)


def _step(first: Rows, second: Rows) -> float:
    return max(abs(ours - theirs) for ours, theirs in zip(first.tolist(), second.tolist(), strict=True))  # type: ignore[no-any-return]


def _off_mix(colour: Rows, first: Rows, second: Rows) -> float:
    """How far a colour is from any mix of two others."""
    span = second - first
    share = min(max(float((colour - first) @ span) / max(float(span @ span), 1e-6), 0), 1)
    return _step(colour, first + share * span)
