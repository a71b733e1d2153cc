"""Lift an icon, a logo or a graphic off its ground, so that it shows no halo on another."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.scene.icons.ink import FAINTEST, LUMA, NOISE, ground_of

FRINGE = 2  # Pixels from the ground, within which ink may be mixed with it.
REACH = 4  # Pixels, within which the ink that a fringe is mixed from shows in full.
JPEG_BLOCK = 8
SPECK = 0.25  # The share of an edge's contrast that JPEG may leave near it.
LEAST_BODY = 5  # Pixels each way. Something faint of this size is meant.
LEAST_ROOM = 80  # Of 255. A speck that is whiter than a nearly white ground is still a speck.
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
    inked = _inked(added, strength)
    if not inked.any() or 1 - inked.mean() < LEAST_GROUND:
        return None
    depth = np.asarray(cv2.distanceTransform(inked.astype(np.uint8), cv2.DIST_L2, 3), np.float32)
    if _is_photo(pixels, strength) or _fades_out(strength, depth):
        return None
    # With less alpha, the ink's own colour would lie beyond black or white.
    room = np.where(added > 0, 255 - behind, behind).clip(np.where(inked, 1, LEAST_ROOM)[..., None])
    least = (np.abs(added) / room).max(axis=2)
    mixed = np.clip(strength / _full_strength(strength, depth), least, 1) * (inked | (strength > NOISE))
    alpha = np.where(depth > FRINGE, 1, mixed)
    colours = behind + added / np.maximum(alpha, 1 / 255)[..., None]
    colours[alpha == 0] = np.average(colours[inked], axis=0, weights=alpha[inked])  # Some scalers mix it in.
    return np.asarray(np.rint(np.dstack([colours, 255 * alpha])).clip(0, 255), np.uint8)


def _inked(added: NDArray[np.float32], strength: NDArray[np.float32]) -> Mask:
    """What is mostly ink. JPEG's specks are not: they are small, and faint beside the edge that caused them."""
    edge = np.maximum(_largest_near(strength, REACH) / 2, _largest_near(strength, JPEG_BLOCK) * SPECK)
    strong = strength > np.maximum(edge, FAINTEST)
    faint = ((np.abs(added @ LUMA) > NOISE) & ~strong).astype(np.uint8)
    pale = cv2.morphologyEx(faint, cv2.MORPH_OPEN, np.ones((LEAST_BODY,) * 2))
    inked = strong | ((cv2.dilate(pale, np.ones((LEAST_BODY,) * 2)) > 0) & (faint > 0))
    # Where two inks meet, their mix may be faint too, but it never comes near the ground.
    _, gaps = cv2.connectedComponents((~inked).astype(np.uint8))
    return np.asarray(inked | ~np.isin(gaps, np.unique(gaps[strength < 2 * FAINTEST])))


def _full_strength(strength: NDArray[np.float32], depth: NDArray[np.float32]) -> NDArray[np.float32]:
    """Of the ink that each pixel is mixed from. Beside a broad area it is that area's, whatever lies further in."""
    broad = _largest_near(np.where((depth > FRINGE - 0.5) & (depth <= FRINGE + 1), strength, 0), FRINGE)
    thin = _largest_near(np.where(depth > 0, strength, 0), REACH)
    is_broad = (_largest_near(depth, FRINGE + 2) > FRINGE + 1) & (broad > 0)
    return np.where(is_broad, broad, np.where(thin > 0, thin, 255))


def _largest_near(values: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    return np.asarray(cv2.dilate(values, np.ones((2 * reach + 1,) * 2, np.uint8)))


def _is_photo(pixels: Pixels, strength: NDArray[np.float32]) -> bool:
    inside = -_largest_near(-strength, FRINGE + 1) > 2 * NOISE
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
