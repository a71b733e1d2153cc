"""A design, decoded."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.corrections import Frame
from tracewind.core.geometry import Box

Pixels = NDArray[np.uint8]


@dataclass(frozen=True, eq=False)
class Design:
    """Upright, opaque sRGB pixels. Every later value is in CSS pixels."""

    name: str  # The file's stem, for titles.
    pixels: Pixels  # Height x width x RGB.
    scale: float  # Image pixels to a CSS pixel.
    digest: str  # SHA-256 of the file.
    is_jpeg: bool = False  # Its colours bleed, even where its text looks clean.
    page: int = 1  # Of a PDF.
    pages: int = 1
    frame: Frame | None = None

    @property
    def box(self) -> Box:
        height, width = self.pixels.shape[:2]
        return Box(0, 0, max(round(width / self.scale), 1), max(round(height / self.scale), 1))

    def cut_out(self, region: Box, margin: int, ground: Colour) -> Design:
        """The region alone, on a ground that surrounds it by the margin."""
        rim = round(margin * self.scale)
        part = self.pixels[region.scaled(self.scale).window]
        pixels = np.full((len(part) + 2 * rim, part.shape[1] + 2 * rim, 3), ground, np.uint8)
        pixels[rim:-rim, rim:-rim] = part
        return replace(self, pixels=pixels)
