"""Lay one word, drawn in one face, over its ink in the design."""

import math
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.page import Face
from tracewind.scene.text.fonts import BASELINE, EM, font
from tracewind.scene.text.ink import LUMA, Floats, Word

PIXEL_VARIANCE = 1 / 12  # What sampling on a pixel grid adds to a shape's variance.
SAMPLING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
HINTED_PEAK = 1.06  # Hinting moves thin strokes onto whole pixels, which strengthens their centres.
BLOOM = 0.08  # Text rasterisers thicken light text by this much, in proportion to its lightness.
PEAK_SHARE = 0.12  # The strongest pixels, as a share of the ink's mass, that stand for the stroke's centre.


@dataclass(frozen=True)
class Spread:
    """The centre and standard deviations of a patch of ink, which align two patches to a fraction of a pixel."""

    mass: float
    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def of(ink: Floats) -> "Spread":
        moments = cv2.moments(ink)
        mass = max(moments["m00"], 1e-6)
        width = math.sqrt(max(moments["mu20"] / mass - PIXEL_VARIANCE, 0.02))
        height = math.sqrt(max(moments["mu02"] / mass - PIXEL_VARIANCE, 0.02))
        return Spread(mass, moments["m10"] / mass, moments["m01"] / mass, width, height)


@dataclass(frozen=True)
class Match:
    likeness: float  # Correlation of the two, at most 1.
    size: float  # CSS pixels, judged by height alone.
    baseline: float
    stretch: float  # Width over height, against the face's own proportions.
    boldness: float  # Logarithm of the design's ink over the face's, once the colour is accounted for.
    contrast: float  # Levels between the ground and the text's true colour.


class Sample:
    """A word's ink, and how it matches each face that was tried."""

    def __init__(self, word: Word) -> None:
        self.word = word
        self._spread = Spread.of(word.strength)
        self._matches: dict[tuple[Face, float], Match] = {}

    @cached_property
    def _soft(self) -> Floats:
        return _softened(self.word.strength)

    @cached_property
    def _peak_count(self) -> int:
        return max(round(PEAK_SHARE * self._spread.mass / max(float(self.word.strength.max()), 1)), 2)

    @cached_property
    def peak(self) -> float:
        return _peak(self.word.strength, self._peak_count)

    @cached_property
    def _bloom(self) -> float:
        lightness = float((self.word.ground + self.word.tint * self.peak) @ LUMA) / 255
        return (BLOOM * lightness - 0.015) * min(18 / len(self.word.strength), 1)

    def colour(self, contrast: float) -> Colour:
        return Colour.of(self.word.ground + self.word.tint * contrast)

    def headroom(self, contrast: float) -> float:
        """By how much the contrast could grow before the colour passed black or white, as a logarithm."""
        return math.log(self._most_contrast / max(contrast, 1))

    @cached_property
    def _most_contrast(self) -> float:
        channel = int(np.abs(self.word.tint).argmax())
        ground = float(self.word.ground[channel])
        return max(255 - ground if self.word.tint[channel] > 0 else ground, 1)

    def match(self, face: Face, tracking: float = 0) -> Match:
        if (found := self._matches.get((face, tracking))) is None:
            found = self._matches[face, tracking] = self._match(face, tracking)
        return found

    def _match(self, face: Face, tracking: float) -> Match:
        word, seen, measure = self.word, self._spread, font(face)
        advances = measure.advances(word.text) + tracking
        drawn = measure.draw(word.text, advances.cumsum() - advances)
        model = Spread.of(drawn)
        across, down = model.width / seen.width, model.height / seen.height
        pixel = _pixel_filter(round(min(down, 8), 1))
        warp = np.array([[across, 0, model.x - seen.x * across], [0, down, model.y - seen.y * down]], np.float32)
        rows, columns = word.strength.shape
        laid = cv2.warpAffine(cv2.sepFilter2D(drawn, -1, pixel, pixel), warp, (columns, rows), flags=SAMPLING).astype(
            np.float32, copy=False
        )
        soft = _softened(laid)
        cover = min(max(_peak(laid, self._peak_count) * HINTED_PEAK, 0.3), 1)
        contrast = self.peak / cover
        darkness = seen.mass * across * down / model.mass
        step_x, step_y = word.frame.width / columns, word.frame.height / rows
        return Match(
            likeness=float(np.vdot(soft, self._soft)),
            size=EM / down * step_y,
            baseline=word.frame.top + (seen.y + 0.5 + (BASELINE - 0.5 - model.y) / down) * step_y,
            stretch=down * step_x / (across * step_y),
            boldness=math.log(max(darkness, 1e-6) / max(contrast, 1e-6)) - self._bloom,
            contrast=contrast,
        )


@cache
def _pixel_filter(pixel: float) -> Floats:
    """A box as wide as one of the design's pixels, less the blur that drawing and interpolating already add."""
    half = math.sqrt(max(pixel**2 - 3.5, 1)) / 2
    reach = math.ceil(half - 0.5)
    taps = np.clip(half + 0.5 - np.abs(np.arange(-reach, reach + 1)), 0, 1)
    return np.asarray(taps / taps.sum(), np.float32)


def _softened(ink: Floats) -> Floats:
    """Centred and of unit length, after a blur that forgives the half pixel by which hinting moves a stem."""
    soft = cv2.GaussianBlur(ink, (3, 3), 0.6)
    mean, deviation = cv2.meanStdDev(soft)
    return np.asarray((soft - float(mean[0, 0])) / max(float(deviation[0, 0]) * math.sqrt(soft.size), 1e-6), np.float32)


def _peak(ink: Floats, count: int) -> float:
    count = min(count, ink.size)
    return float(np.sort(ink, axis=None)[-count:].sum()) / count
