"""Find a window that stands alone on a backdrop, and mend what its outline leaves on the page."""

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

WIDEST_MARGIN = 0.25  # Of the image, on any side.
STEP = 8  # Levels of 255 between neighbours: more than within a shadow or a gradient.
DRAWN = 28  # More than in JPEG's noise.
RINGING = 8  # Image pixels: how far JPEG spreads an edge.
WHOLE_SIDE = 0.85  # Of a side, which has an edge except at round corners.
SAMPLES = 64  # Lines across a side, to find it by.
ROUNDEST = 30  # CSS pixels: a corner's radius.
RIM = 1.5  # CSS pixels of light or dark line, that a system draws along a window with round corners.


def window_on_backdrop(pixels: Pixels) -> Box | None:
    """Nothing else is drawn around it. The image's edge may cut it off at the right and below."""
    height, width = pixels.shape[:2]
    top = _margin(pixels)
    left = top and _margin(pixels.swapaxes(0, 1))
    if not left:
        return None
    right, bottom = width - _margin(pixels.swapaxes(0, 1)[::-1]), height - _margin(pixels[::-1])
    sides = (
        steps(pixels[top - 1 : top + 1, left:right]),
        steps(pixels[top:bottom, left - 1 : left + 1].swapaxes(0, 1)),
    )
    is_whole = all((side > STEP).mean() > WHOLE_SIDE for side in sides)
    return Box(left, top, right, bottom) if is_whole else None


def steps(pixels: Pixels) -> Pixels:
    """How much each pixel differs from the one below it."""
    above, below = pixels[:-1], pixels[1:]
    return np.asarray((np.maximum(above, below) - np.minimum(above, below)).max(axis=2), np.uint8)


def without_outline(evidence: Pixels, pixels: Pixels, window: Box, scale: float) -> Pixels:
    """The window's pixels, with the page's colour in place of its rim and of the backdrop in its round corners."""
    inside = pixels[window.window].copy()
    radius, rim = _radius(evidence, window, scale), round(RIM * scale)
    if radius <= rim:
        return inside
    inside[:, :rim], inside[:, -rim:] = inside[:, rim, None], inside[:, -rim - 1, None]
    inside[:rim], inside[-rim:] = inside[rim], inside[-rim - 1]
    inward = np.arange(radius, 0, -1)
    beyond = np.hypot(inward[:, None], inward) > radius - rim
    corners = [inside, inside[::-1]]
    corners += [each[:, ::-1] for each in corners if window.right < pixels.shape[1]]
    for corner in corners:
        corner[:radius, :radius][beyond] = corner[radius // 2 + rim, radius // 2 + rim]
    return inside


def _margin(pixels: Pixels) -> int:
    """The blank rows above the first long edge, or none."""
    height, width = pixels.shape[:2]
    across = slice(width // 4, width * 3 // 4 + 1, max(width // 2 // SAMPLES, 1))
    strengths = np.percentile(steps(pixels[: round(height * WIDEST_MARGIN) + 2, across]), 25, axis=1)
    if not (edges := np.flatnonzero(strengths > STEP)).size:
        return 0
    near = strengths[edges[0] : edges[0] + RINGING]
    margin = int(edges[0] + np.argmax(near >= 0.4 * near.max())) + 1
    blank = pixels[: max(margin - RINGING, 0)]
    if len(blank) < 2:
        return 0
    change = cv2.morphologyEx(np.ascontiguousarray(blank), cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return margin if change.max() <= DRAWN else 0


def _radius(evidence: Pixels, window: Box, scale: float) -> int:
    """By how far along its diagonal the top left corner has the backdrop's colour."""
    along = np.arange(-1, round(ROUNDEST * scale * (1 - 0.5**0.5)) + 1)
    diagonal = evidence[int(window.top) + along, int(window.left) + along][:, None]
    depth = int(np.argmax(steps(diagonal)[:, 0] > STEP))
    return round((depth + 1) / (1 - 0.5**0.5)) if depth else 0
