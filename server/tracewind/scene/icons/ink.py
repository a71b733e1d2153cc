"""Tell a small picture's ink from the ground that it lies on."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import WHITE, Colour
from tracewind.core.design import Pixels
from tracewind.scene.icons.drawing import Cover

NOISE = 5  # Of 255: what JPEG adds to a flat ground.
PLAIN_RIM = 0.6  # The share of a crop's rim that must be one colour, to be taken for its ground.
FAINTEST = 20  # Of 255: the least that ink differs from its ground.
NEARLY_WHITE = 247  # Of 255. JPEG tints white ink with the opposite of its ground.
TWO_COLOURS = 0.3  # The share of the ink's strength that lies off its one colour, from which it has several.
LARGEST = 44  # Pixels. Icons are drawn for half of this, so more would show nothing new.
MARGIN = 3  # Pixels of ground that are put around the ink.
LUMA = np.array([0.299, 0.587, 0.114], np.float32)
HUE_WEIGHT = 0.08  # Against brightness. JPEG and subpixel smoothing smear hue, and keep brightness sharp.


@dataclass(frozen=True, eq=False)
class Ink:
    """Of one colour."""

    cover: Cover  # 1 where the ink is strongest. It is shrunk, and has a margin.
    zoom: float  # Its pixels to one of the crop's.
    ground: Colour
    contrast: NDArray[np.float32]  # What a cover of 1 adds to the ground.

    def colour(self, strength: float) -> Colour:
        channels = np.add(self.ground, self.contrast * strength)
        return WHITE if channels @ LUMA >= NEARLY_WHITE else Colour.of(channels)


def ground_of(pixels: Pixels) -> Colour | None:
    rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    ground = np.median(rim, axis=0)
    return Colour.of(ground) if (np.abs(rim - ground).max(axis=1) <= 2 * NOISE).mean() >= PLAIN_RIM else None


def read_ink(pixels: Pixels, ground: Colour) -> Ink | None:
    added, zoom = pixels.astype(np.float32) - np.array(ground, np.float32), min(LARGEST / max(pixels.shape[:2]), 1)
    if min(pixels.shape[:2]) * zoom < 1:
        return None
    if zoom < 1:
        added = np.asarray(cv2.resize(added, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    strength = np.abs(added).max(axis=2)
    if strength.max() < FAINTEST:
        return None
    # Sums survive smearing, which a single pixel's hue does not.
    near = cv2.dilate((strength > strength.max() / 3).astype(np.uint8), np.ones((5, 5))) > 0
    hue = added[near].sum(axis=0)
    gauge = LUMA * (LUMA @ hue) + HUE_WEIGHT * (hue - LUMA @ hue - LUMA * (hue - LUMA @ hue).sum())
    if gauge @ hue <= 0:
        return None
    cover = added @ gauge / (gauge @ hue)
    contrast = hue * cover.max()
    cover = np.where(near, cover / cover.max(), 0).astype(np.float32)
    strays = cv2.blur(added - cover[..., None] * contrast, (3, 3))
    if np.abs(strays).max() > TWO_COLOURS * np.abs(contrast).max() + NOISE:
        return None
    return Ink(np.pad(cover, MARGIN), zoom, ground, contrast)
