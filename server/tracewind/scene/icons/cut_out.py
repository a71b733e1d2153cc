"""Lift an icon, a logo or a graphic off its ground, so that it shows no halo on another."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.scene.icons.ink import FAINTEST, NOISE, ground_of

FRINGE = 2  # Pixels from the ground, within which ink may be mixed with it.
REACH = 4  # Pixels, within which the ink that a fringe is mixed from shows in full.
JPEG_BLOCK = 8
RINGING, SPECK = 0.06, 0.2  # The share of an edge's contrast that JPEG leaves beside it: usually, and at most.
LEAST_BODY = 5  # Pixels each way. Something faint of this size is meant.
LEAST_GROUND = 0.04  # Of the crop. With less, there is nothing to remove.
LEAST_INSIDE = 200  # Pixels. A smaller picture is all edges, and no photo.
GRAIN = 6  # Of 255: how far a pixel of a photo strays from its neighbours' median.
GRAINY = 0.35  # The share of such pixels from which a picture is a photo.
MOST_TONES = 40  # That a graphic needs for most of its inside, at 16 levels to a channel.
MOST = 0.8
SOFT_OUTLINE = 0.2  # The share of the outline that fades out slowly, from which it is a shadow or a glow.

Mask = NDArray[np.bool_]


def cut_out(pixels: Pixels, ground: Colour | None = None) -> Pixels | None:
    """RGBA that looks as before on its ground. None for a photo, and for what fades into its ground.

    Without a ground, the crop needs a rim of it.
    """
    if not pixels.size or not (ground := ground or ground_of(pixels)):
        return None
    behind = np.array(ground, np.float32)
    added = pixels - behind
    strength = np.abs(added).max(axis=2)
    inked = _inked(strength)
    if not inked.any() or 1 - inked.mean() < LEAST_GROUND:
        return None
    depth = cv2.distanceTransform(inked.astype(np.uint8), cv2.DIST_L2, 3)
    if _is_photo(pixels, depth > REACH) or _fades_out(strength, np.asarray(depth)):
        return None
    # No less than keeps the ink's own colour between black and white.
    least = np.maximum(added / np.maximum(255 - behind, 1), -added / np.maximum(behind, 1)).max(axis=2)
    # Beside a broad area, the ink is that area's, however strong something further in may be.
    inner = _largest_near(np.where((depth > 1.5) & (depth <= FRINGE + 1), strength, 0), FRINGE)
    broad = _largest_near(np.asarray(depth), FRINGE + 1) > FRINGE + 1
    mixed = np.clip(strength / np.maximum(np.where(broad, inner, _largest_near(strength, REACH)), 1), least, 1)
    # What looked like a speck may be a faint line, so it stays where it can be nearly clear.
    faint = np.where((strength > NOISE) & (least < SPECK), least, 0)
    alpha = np.where(inked, np.where(depth > FRINGE, 1, mixed), faint)
    colours = behind + added / np.maximum(alpha, 1 / 255)[..., None]
    colours[alpha == 0] = np.average(colours[inked], axis=0, weights=alpha[inked])  # Some scalers mix it in.
    return np.asarray(np.rint(np.dstack([colours, 255 * alpha])).clip(0, 255), np.uint8)


def _inked(strength: NDArray[np.float32]) -> Mask:
    """Without JPEG's specks, which are small, and faint beside the edge that caused them."""
    edge, shows = _largest_near(strength, JPEG_BLOCK), strength > NOISE
    pale_body = cv2.morphologyEx(shows.astype(np.uint8), cv2.MORPH_OPEN, np.ones((LEAST_BODY,) * 2)) > 0
    sure = pale_body | (shows & (strength > SPECK * edge))
    beside = cv2.dilate(sure.astype(np.uint8), np.ones((3, 3))) > 0
    return sure | (beside & shows & (strength > RINGING * edge))


def _largest_near(values: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    return np.asarray(cv2.dilate(values, np.ones((2 * reach + 1,) * 2, np.uint8)))


def _is_photo(pixels: Pixels, inside: Mask) -> bool:
    if inside.sum() < LEAST_INSIDE:
        return False
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    grain = cv2.absdiff(grey, cv2.medianBlur(grey, 5))[inside] > GRAIN
    tones = np.sort(np.bincount((pixels[inside] >> 4) @ np.array([256, 16, 1])))[::-1]
    return bool(grain.mean() > GRAINY or tones[:MOST_TONES].sum() < MOST * inside.sum())


def _fades_out(strength: NDArray[np.float32], depth: NDArray[np.float32]) -> bool:
    """Whether the outline is faint, and goes on growing stronger past the fringe. Opaque, that would be a halo."""
    near, further = (_largest_near(strength, reach)[(depth > 0) & (depth <= 1)] for reach in (FRINGE, REACH))
    return bool(((near < FAINTEST) & (further > near)).mean() > SOFT_OUTLINE)
