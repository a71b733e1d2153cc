"""Colours, and how different two of them look."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @staticmethod
    def of(channels: Iterable[float]) -> Colour:
        return Colour(*(min(max(round(float(channel)), 0), 255) for channel in channels))

    @staticmethod
    def from_hex(text: str) -> Colour:
        return Colour(*bytes.fromhex(text[1:]))

    @property
    def hex(self) -> str:
        return f"#{self.red:02x}{self.green:02x}{self.blue:02x}"

    @property
    def lightness(self) -> float:
        """CIE L*, from 0 to 100."""
        return _lab(self)[0]

    @property
    def chroma(self) -> float:
        return math.hypot(*_lab(self)[1:])

    @property
    def hue(self) -> float:
        """In degrees."""
        return colorsys.rgb_to_hsv(*self)[0] * 360

    def step(self, other: Colour) -> int:
        """The largest difference in one channel."""
        return max(abs(ours - theirs) for ours, theirs in zip(self, other, strict=True))

    def distance(self, other: Colour) -> float:
        """Roughly CIE94: about 2 is the least that shows."""
        (light, *ours), (other_light, *theirs) = _lab(self), _lab(other)
        return math.hypot(light - other_light, math.dist(ours, theirs) / (1 + 0.03 * min(self.chroma, other.chroma)))


WHITE = Colour(255, 255, 255)
COLOURFUL = 26  # Chroma from which a colour is no grey.


@lru_cache(maxsize=4096)
def _lab(colour: Colour) -> tuple[float, float, float]:
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour)
    xyz = (
        (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505,
        0.2126 * red + 0.7152 * green + 0.0722 * blue,
        (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089,
    )
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
