"""Tell a picture's original from an export of a design that shows the picture too."""

import cv2
import numpy as np

from tracewind.core.geometry import Box
from tracewind.originals.decoding import Raster
from tracewind.originals.looks import Floats, strongest
from tracewind.originals.patch import Patch

STRIP = (2, 5)  # CSS pixels from a picture's edge, between which lies what surrounds it.
FLAT = 3  # Of 255.
STEP = 12  # Of 255: the least difference across an edge.
BUSIER = (2, 6)  # A factor and levels of 255, by which words have more edges than the photo around them.


def is_on_a_sheet(raster: Raster, place: Box, seen: Box, patch: Patch) -> bool:
    """Whether the image goes on around the picture with a flat ground, and has more to show beyond that."""
    image, unit = raster.pixels[..., :3].astype(np.float32), raster.pixels.shape[1] / place.width

    def part(area: Box) -> Floats:
        return image[area.moved(-place.left, -place.top).scaled(unit).window].reshape(-1, 3)

    ground, framed_sides = np.median(patch.ground, axis=(0, 1)), 0
    near, far = (max(each, each / unit) for each in STRIP)
    for outside, inside in zip(_strips(seen, near, far), _strips(seen, -far, -near), strict=True):
        if place.holds(outside) and (around := part(outside)).size and (within := part(inside)).size:
            colour = np.median(around, axis=0)
            is_edge = np.abs(within - colour).mean() > STEP or np.abs(colour - ground).max() < FLAT
            framed_sides += is_edge and np.abs(around - colour).mean() < FLAT
    beyond = np.ones(image.shape[:2], bool)
    beyond[seen.grown(near).moved(-place.left, -place.top).scaled(unit).window] = False
    return bool(framed_sides >= 2 and beyond.any() and (strongest(np.abs(image - ground))[beyond] > 2 * STEP).any())


def has_lettering(patch: Patch, drawn: Floats) -> bool:
    """Whether the image has the words that lie over the backdrop, or others in their place."""
    hidden = patch.visible == 0
    hidden[: (top := max(round(patch.local(patch.box).top), 0))] = False
    around = (cv2.dilate(hidden.astype(np.uint8), np.ones((15, 15), np.uint8)) > 0) & (patch.mask(patch.box) > 0)
    if not hidden[top:].any() or not around.any():
        return False
    shown, own = (_detail(each) for each in (patch.pixels, drawn))
    is_same = np.abs(shown - own)[hidden].mean() < np.abs(shown)[hidden].mean() / 3
    return bool(is_same or np.abs(own)[hidden].mean() > BUSIER[0] * np.abs(own)[around].mean() + BUSIER[1])


def _detail(image: Floats) -> Floats:
    grey = cv2.cvtColor(image, cv2.COLOR_RGB2GRAY)
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), 0.6) - cv2.GaussianBlur(grey, (0, 0), 3), np.float32)


def _strips(box: Box, near: float, far: float) -> list[Box]:
    left, top, right, bottom = box
    return [
        Box(left, top - far, right, top - near),
        Box(right + near, top, right + far, bottom),
        Box(left, bottom + near, right, bottom + far),
        Box(left - far, top, left - near, bottom),
    ]
