"""Infer how many image pixels make a CSS pixel."""

import math
import re
from collections.abc import Mapping
from typing import Any

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.design.limits import is_measurable

NAMED_SCALE = re.compile(r"@(\d(?:\.\d+)?)x", re.IGNORECASE)
# Dots per inch that screenshot and design tools write for a dense screen. 72, 96 and 300 are mere defaults.
DENSITY_SCALES = {120: (1.25,), 144: (2.0, 1.5), 192: (2.0,), 216: (3.0,), 288: (3.0, 4.0)}
NEAR_SCALE = 0.04  # Of itself: how exactly the buttons of a window tell it.

# Every cost below is a negative log-likelihood; the cheapest scale wins.
SCALE_COSTS = {1.0: 0.0, 2.0: 0.5, 3.0: 1.5, 1.5: 1.9, 1.25: 2.1, 4.0: 3.5}
WIDTH_COSTS = {
    **dict.fromkeys((320, 360, 375, 390, 393, 402, 412, 414, 428, 430, 1280, 1366, 1440, 1512, 1536, 1728, 1920), 0.0),
    768: 0.0,
    **dict.fromkeys((834, 1024, 1200, 1680, 2560), 0.7),
    1600: 0.3,  # Likelier than 1280 at 1.25x.
}
# Only Windows and Android have fractional scales, and fewer widths go with them.
FRACTIONAL_WIDTH_COSTS = {**dict.fromkeys((360, 1280, 1366, 1440, 1536), 0.0), 1024: 0.9, 1920: 1.2}
ODD_WIDTH_COST = 2.0
WIDEST_USUAL = 2000  # CSS pixels.
VERY_WIDE_COST = 3.0
DENSITY_COST = 6.0  # Of disagreeing with the file's density, which outlives a resize and so is no proof.
USUAL_LETTER = 8.2  # CSS pixels: the height of a short letter in 14 to 16 px text.
LETTER_SPREAD = 0.11  # The mean deviation of its logarithm. Most pages are close to it, and a few far off.
SMALL_PRINT = 0.1  # Of that logarithm. At a usual width, forms and dashboards are often this much smaller.
FEW_LETTERS = 30  # With fewer, their height is weaker evidence.
DISPLAY_COST = 2.2  # Of text that is all far larger than usual; it rises by one for so many letters:
DISPLAY_LETTERS = 100
SAMPLED_ROWS = 4000


def scales_of_density(info: Mapping[Any, Any]) -> tuple[float, ...]:
    """From Pillow's notes on an image. A Mac writes 144 at 2x, with a profile; Windows writes it at 1.5x, without."""
    density = float(info.get("dpi", (0,))[0])
    scales = DENSITY_SCALES.get(round(density), ()) if math.isfinite(density) else ()
    return scales[:1] if info.get("icc_profile") else scales


def scales_near(unit: float | None) -> tuple[float, ...]:
    return tuple(scale for scale in SCALE_COSTS if unit and abs(unit / scale - 1) <= NEAR_SCALE)


def infer_scale(pixels: Pixels, name: str, suggested: tuple[float, ...]) -> float:
    if (named := NAMED_SCALE.search(name)) and 0.5 <= float(named[1]) <= 4:
        return float(named[1])
    heights = _letter_heights(pixels[:SAMPLED_ROWS])
    letter = float(np.percentile(heights, 35)) if len(heights) else USUAL_LETTER
    trust = min(len(heights) / FEW_LETTERS, 1)

    def cost(scale: float) -> float:
        width = int(pixels.shape[1]) / scale
        widths = WIDTH_COSTS if scale.is_integer() else FRACTIONAL_WIDTH_COSTS
        width_cost = next((each for usual, each in widths.items() if abs(width - usual) <= 1), ODD_WIDTH_COST)
        larger = math.log(letter / scale / USUAL_LETTER)
        surprise = trust * max(larger, -larger - SMALL_PRINT * (not width_cost), 0) / LETTER_SPREAD
        if larger > 0:  # A page with little to say may say it all in large letters.
            surprise = min(surprise, DISPLAY_COST + len(heights) / DISPLAY_LETTERS)
        total = SCALE_COSTS[scale] + surprise + width_cost
        total += VERY_WIDE_COST * (width > WIDEST_USUAL)
        return total + DENSITY_COST * (bool(suggested) and scale not in suggested)

    return min((scale for scale in SCALE_COSTS if is_measurable((pixels.shape[1], len(pixels)), scale)), key=cost)


def _letter_heights(pixels: Pixels) -> list[int]:
    """The heights of small blobs that stand on one baseline with a close neighbour, as letters do."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    ground = cv2.blur(grey, (31, 31))
    kernel = np.ones((9, 9), np.uint8)
    darkest, lightest = cv2.erode(grey, kernel), cv2.dilate(grey, kernel)
    middle = cv2.addWeighted(darkest, 0.5, lightest, 0.5, 0)
    ink = (cv2.subtract(lightest, darkest) > 60) & ((grey < middle) == (ground > middle))
    stats = cv2.connectedComponentsWithStats(ink.astype(np.uint8), connectivity=8)[2][1:]
    left, top, width, height, area = stats.T
    lettery = (height >= 4) & (height <= 80) & (width <= 1.6 * height) & (width >= 0.4 * height)
    lettery &= area < 0.85 * width * height
    left, width, height, bottom = left[lettery], width[lettery], height[lettery], (top + height)[lettery]
    order = np.lexsort((left, bottom))
    this, after = order[:-1], order[1:]
    gap = left[after] - left[this] - width[this]
    paired = (bottom[this] == bottom[after]) & (gap >= 0) & (gap < 0.6 * height[this])
    return [int(each) for each in np.minimum(height[this], height[after])[paired]]
