"""The outline of a photo in a design: its round corners, and the ring or shadow that was measured with it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.originals.looks import Floats
from tracewind.originals.patch import EDGE, Patch

WIDEST_FRAME = (0.06, 12)  # A share of the shorter side, and CSS pixels at most.
UNLIKE = 40  # Of 255, over all channels. A pixel that differs so from the image is no part of it.
EVEN = 14  # Of 255: the mean by which a ring varies around the photo.
DARKEST_SHADOW = 40  # Of 255, in the mean.
FAINTEST_RING = 8  # Of 255, from the ground.


class Ring(NamedTuple):
    width: int  # CSS pixels. 0 for a shadow, or for nothing at all.
    colour: Colour


def frame_room(box: Box) -> float:
    return min(WIDEST_FRAME[0] * min(box.width, box.height), WIDEST_FRAME[1])


def trimmed(box: Box, place: Box) -> Box | None:
    """The part of a measured box that the image can fill. None if more is left over than a frame would be."""
    if not place.holds(box, EDGE + frame_room(box)):
        return None
    inner = box.clipped(place)
    across, down = (
        min(inner.left - box.left, box.right - inner.right),
        min(inner.top - box.top, box.bottom - inner.bottom),
    )
    # A ring goes all around, also where the image is cut off.
    return inner.clipped(box.grown(-max(across, down))) if max(across, down) > EDGE else inner


def corner_radii(patch: Patch, drawn: Floats) -> list[float]:
    """Clockwise from the top left. What is cut off there looks less like the image than like the ground."""
    box = patch.local(patch.box)
    as_image, as_ground = (np.abs(each - patch.pixels).sum(axis=2) for each in (drawn, patch.ground))
    gains = ((np.minimum(as_image, 2 * UNLIKE) - np.minimum(as_ground, UNLIKE) - 1) * patch.visible)[box.window]
    half = max(min(gains.shape) // 2, 1)
    rows, columns = np.indices((half, half)) + 0.5
    # The least radius that cuts each pixel of a corner off.
    cut_from = np.minimum(rows + columns + np.sqrt(2 * rows * columns), half + 1).round().astype(int).ravel()
    corners = (gains, gains[:, ::-1], gains[::-1, ::-1], gains[::-1])
    totals = (np.bincount(cut_from, each[:half, :half].ravel(), half + 2)[:-1].cumsum() for each in corners)
    return [float(each.argmax()) * patch.box.width / box.width for each in totals]


def within_corners(patch: Patch, box: Box, radii: Sequence[float] | None = None) -> Floats:
    """Without radii, within the roundest corners that the box could have."""
    mask, at = patch.mask(box), patch.local(box)
    rows, columns = np.indices(mask.shape, np.float32) + 0.5
    half, unit = min(at.width, at.height) / 2, at.width / box.width
    left, top, right, bottom = columns - at.left, rows - at.top, at.right - columns, at.bottom - rows
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    for (x, y), radius in zip(corners, [half] * 4 if radii is None else [each * unit for each in radii], strict=True):
        reach = min(1.15 * radius + 1, half) if radius else 0
        mask[(x < reach) & (y < reach) & (np.hypot(reach - x, reach - y) > reach)] = 0
    return mask


def ring_around(design: Design, box: Box, radius: float, measured: Box) -> Ring | None:
    """None if what was measured around the photo is more of a picture, which the file then lacks."""
    patch = Patch(design, measured)
    at = patch.local(box)
    unit, (rows, columns) = at.width / box.width, np.indices(patch.visible.shape, np.float32) + 0.5
    x = np.abs(columns - at.centre_x) - at.width / 2 + radius * unit
    y = np.abs(rows - at.centre_y) - at.height / 2 + radius * unit
    distances = np.hypot(x.clip(0), y.clip(0)) / unit - radius
    bands = [patch.pixels[np.abs(distances - step - 0.5) <= max(0.5, 0.5 / unit)] for step in range(1, WIDEST_FRAME[1])]
    ground, colours = np.median(patch.ground, axis=(0, 1)), [np.median(band, axis=0) for band in bands if band.size]
    if not bands[0].size:
        return None
    if np.abs(bands[0] - colours[0]).mean() > EVEN:
        shade = ground - bands[0]
        is_shadow = 0 < shade.mean() < DARKEST_SHADOW and np.ptp(shade, axis=1).mean() < FAINTEST_RING
        return Ring(0, Colour(0, 0, 0)) if is_shadow else None
    contrast = float(np.abs(colours[0] - ground).max())
    width = next((index + 1 for index, each in enumerate(colours) if np.abs(each - colours[0]).max() > contrast / 2), 0)
    is_ring = (
        np.abs(bands[0] - colours[0]).mean() < contrast / 2
        and contrast >= FAINTEST_RING
        and measured.holds(box.grown(width), EDGE + 1)
    )
    return Ring(width * is_ring, Colour(*np.rint(colours[0]).astype(int).tolist()))
