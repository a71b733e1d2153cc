"""The design with its text painted out, which leaves surfaces whole."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.scene.text.ink import Word

RINGING = 5  # Image pixels: how far compression ripples reach from a letter.
RIPPLE = 22  # Of 255: and how strong they get.
BLOCK = 12  # Image pixels.
RIPPLE_SHARE = 0.2
STRONGEST_RIPPLE = 40  # Of 255.
INPAINT_RADIUS = 3


@dataclass(frozen=True, eq=False)
class Plate:
    full: Pixels  # At the design's resolution.
    pixels: Pixels  # At CSS resolution, with compression noise smoothed.
    ripples: Pixels | None = None  # How strong compression's ripples may be at each pixel. None without any.

    @property
    def lossy(self) -> bool:
        return self.ripples is not None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.pixels.shape[1], len(self.pixels))

    @property
    def step(self) -> int:
        """The largest change between neighbouring pixels that is not an edge."""
        return 3 if self.lossy else 2


def at_css_size(pixels: Pixels, design: Design) -> Pixels:
    size = (int(design.box.width), int(design.box.height))
    return pixels if design.scale == 1 else np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def make_plate(design: Design, words: Iterable[Word], *, lossy: bool) -> Plate:
    full = design.pixels.copy()
    for word in words:
        _paint_out(full, word, lossy=lossy)
    pixels = at_css_size(full, design)
    if not lossy:
        return Plate(full, pixels)
    return Plate(full, np.asarray(cv2.bilateralFilter(pixels, 5, 18, 2), np.uint8), _ripples(design))


def _ripples(design: Design) -> Pixels:
    """They are a share of the strongest edge in their block, and those of a colour reach over two blocks."""
    pixels = at_css_size(design.pixels, design)
    edges = np.pad(difference(pixels[2:, 2:], pixels[:-2, :-2]), 1) if min(pixels.shape[:2]) > 2 else pixels[..., 0] * 0
    nearby = grow(edges, round(BLOCK / design.scale))
    return np.minimum(cv2.convertScaleAbs(nearby, alpha=RIPPLE_SHARE), STRONGEST_RIPPLE).astype(np.uint8)


def difference(first: Pixels, second: Pixels) -> Pixels:
    """The largest change in one channel, for each pixel."""
    red, green, blue = cv2.split(cv2.absdiff(first, second))
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def grow(mask: Pixels, by: int) -> Pixels:
    return np.asarray(cv2.dilate(mask, np.ones((2 * by + 1, 2 * by + 1), np.uint8)), np.uint8)


def fill_from_around(pixels: Pixels, holes: Pixels) -> Pixels:
    """Inpaint large holes at a low resolution, where it is quick and leaves no streaks."""
    height, width = holes.shape
    size = (max(width // 8, 1), max(height // 8, 1))
    small_holes = (cv2.resize(holes * 255, size, interpolation=cv2.INTER_AREA) > 0).astype(np.uint8)
    small = cv2.inpaint(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), small_holes, 2, cv2.INPAINT_TELEA)
    filled = pixels.copy()
    cv2.copyTo(cv2.resize(small, (width, height), interpolation=cv2.INTER_LINEAR), holes, filled)
    return filled


def _paint_out(pixels: Pixels, word: Word, *, lossy: bool) -> None:
    (left, top), (height, width) = word.corner, word.mask.shape
    own = Box(left, top, left + width, top + height)
    around = own.grown(RINGING + 1).clipped(Box(0, 0, pixels.shape[1], len(pixels)))
    patch = pixels[around.window]
    ink = np.zeros(patch.shape[:2], np.uint8)
    ink[own.moved(-around.left, -around.top).window] = word.mask
    if word.on_picture:
        patch[:] = cv2.inpaint(patch, grow(ink, 2 + lossy), INPAINT_RADIUS, cv2.INPAINT_TELEA)
        return
    ground = np.empty_like(patch)
    ground[:] = word.ground.round()
    holes = grow(ink, 2)
    if lossy:
        holes |= grow(ink, RINGING) & (difference(patch, ground) < RIPPLE)
    patch[holes > 0] = ground[0, 0]
