"""How a model looks at a page: at which size, and in which tiles. Training and inference share it."""

import math

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

OUTSIDE = 114  # The grey beyond a page's edge, as in ultralytics.
MARGIN = 8  # Pixels of it above a page, by which a model tells the page's top from a tile's.


class View(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    scale: PositiveFloat = 1  # Model pixels to a CSS pixel, at most.
    width: PositiveInt | None = None  # A wider page is shrunk to this.
    least: PositiveFloat = 3  # Model pixels; thinner things are not this view's to find.

    def scale_for(self, page_width: int) -> float:
        return min(self.scale, self.width / page_width) if self.width else self.scale


def resized(pixels: Pixels, scale: float) -> Pixels:
    size = max(round(pixels.shape[1] * scale), 1), max(round(pixels.shape[0] * scale), 1)
    # Area sampling is slow at odd ratios, and only a reduction below a half needs it.
    while scale <= 0.5 and min(pixels.shape[:2]) > 1:
        pixels = np.asarray(cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
        scale *= 2
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR), np.uint8)


def cut(pixels: Pixels, tile: Box) -> Pixels:
    """The tile may reach beyond the page."""
    inside = tile.clipped(Box(0, 0, pixels.shape[1], pixels.shape[0]))
    canvas = np.full((int(tile.height), int(tile.width), 3), OUTSIDE, np.uint8)
    canvas[inside.moved(-tile.left, -tile.top).window] = pixels[inside.window]
    return canvas


def starts(length: int, tile: int, overlap: int) -> list[int]:
    """Where the fewest tiles begin that cover a length and overlap by at least so much."""
    if length <= tile:
        return [0]
    count = math.ceil((length - overlap) / (tile - overlap))
    return [round(step * (length - tile) / (count - 1)) for step in range(count)]
