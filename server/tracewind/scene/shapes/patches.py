"""Cut the plate into patches: connected areas of one flat or evenly changing colour."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Blend, Direction
from tracewind.scene.shapes.plate import Plate, difference

SMALLEST = 8  # CSS pixels a side. Thinner shapes are rules.
LEAST_AREA = 90
LARGE_AREA = 12_000
FLAT = 5  # Of 255, around the fill.
FLAT_SHARE = 0.72
GRADIENT_ERROR = 3.0  # Of 255, for nine pixels in ten.
LEAST_GRADIENT = 12  # Of 255, from end to end.
LEAST_BENT_GRADIENT = 40  # With three colours, a shadow or a sky would fit too.
SAMPLES = 3000
SHADE_SHARE = 0.025  # Of a large area: so much of one exact colour is a fill, not a passing shade.
DOMINANT = 0.2  # A fill this common may have a shadow on much of the rest.
DEEPEST_SHADOW = 36  # Of 255.
SHADES_SHARE = 0.65  # What such fills must cover together.
PEAK = 0.22  # The most that the shades beside a fill may have of its count; a soft shadow has no such peak.
DIRECTIONS: tuple[Direction, ...] = ("bottom", "right", "bottom-right", "top-right")

Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Patch:
    box: Box
    mask: Mask  # Of the box.
    area: int
    fill: Colour
    gradient: Blend | None = None


def local_change(pixels: Pixels) -> Pixels:
    """The largest step from each pixel to a neighbour."""
    padded = np.asarray(cv2.copyMakeBorder(pixels, 1, 1, 1, 1, cv2.BORDER_REPLICATE), np.uint8)
    across, down = difference(padded[1:-1, 1:], padded[1:-1, :-1]), difference(padded[1:, 1:-1], padded[:-1, 1:-1])
    return np.maximum(np.maximum(across[:, 1:], across[:, :-1]), np.maximum(down[1:], down[:-1]))


def find_patches(plate: Plate, change: Pixels) -> Iterator[Patch]:
    for box, mask, area in _components(change <= plate.step, plate.box):
        rows, columns = _sample(mask, area)
        if not rows.size:
            continue
        colours = plate.pixels[box.window][rows, columns].astype(np.float64)
        fill = np.median(colours, axis=0)
        away = np.abs(colours - fill).max(axis=1)
        uneven = np.percentile(away, 60) > 1.5
        shades = _shades(colours, plate) if area >= LARGE_AREA else []
        if uneven and (gradient := fit_gradient(colours, columns / box.width, rows / box.height)) and len(shades) != 2:
            yield Patch(box, mask, area, *gradient)
        elif len(shades) > 1:
            yield from _split(plate, box, mask, shades)
        elif shades or (away <= FLAT).mean() >= FLAT_SHARE:
            yield Patch(box, mask, area, shades[0] if shades else Colour.of(fill))


def share_along(direction: Direction, x: Floats | float, y: Floats | float) -> Floats:
    """How far along a CSS gradient a point is, given as shares of the box."""
    return np.asarray({"right": x, "bottom": y, "bottom-right": (x + y) / 2, "top-right": (x + 1 - y) / 2}[direction])


def _components(mask: Mask, within: Box) -> Iterator[tuple[Box, Mask, int]]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
    sizeable = (stats[:, 2:4].min(axis=1) >= SMALLEST - 2) & (stats[:, 4] >= LEAST_AREA)
    for label in np.flatnonzero(sizeable[1:]) + 1:
        left, top, width, height, area = stats[label].tolist()
        box = Box(left, top, left + width, top + height)
        if area >= min(0.3 * box.area, LARGE_AREA) or min(left, top) == 0:
            yield box.moved(within.left, within.top), labels[box.window] == label, area


def _sample(mask: Mask, area: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    stride = max(round(math.sqrt(area / SAMPLES)), 1)
    rows, columns = np.nonzero(mask[::stride, ::stride])
    return rows * stride, columns * stride


def fit_gradient(colours: Floats, x: Floats, y: Floats) -> tuple[Colour, Blend] | None:
    """With two colours if they will do, and else with a third half-way."""
    for stops in ((0, 1), (0, 0.5, 1)):
        error, direction, found = min(
            _fit_stops(colours, direction, share_along(direction, x, y), stops) for direction in DIRECTIONS
        )
        start, end = found[0], found[-1]
        span = max(start.step(each) for each in found)
        if len(stops) == 2 and error <= max(GRADIENT_ERROR, 0.08 * span):
            return (start, Blend(direction, end)) if span >= LEAST_GRADIENT else None
    even = span >= LEAST_BENT_GRADIENT and error <= max(GRADIENT_ERROR, 0.05 * span)
    return (start, Blend(direction, end, found[1])) if even else None


def _fit_stops(
    colours: Floats, direction: Direction, share: Floats, stops: tuple[float, ...]
) -> tuple[float, Direction, list[Colour]]:
    mix = np.stack([np.interp(share, stops, weights) for weights in np.eye(len(stops))], axis=1)
    found = np.linalg.lstsq(mix, colours, rcond=None)[0].clip(0, 255)
    return (
        float(np.percentile(np.abs(mix @ found - colours).max(axis=1), 90)),
        direction,
        [Colour.of(each) for each in found],
    )


def _shades(colours: Floats, plate: Plate) -> list[Colour]:
    """The flat fills of an area in which a soft edge, or compression, has let several run together."""
    shades, covered = [], np.zeros(len(colours), np.bool_)
    remaining = colours
    while len(remaining) >= SHADE_SHARE * len(colours):
        values, counts = np.unique(remaining @ (65536, 256, 1), return_counts=True)
        value = int(values[counts.argmax()])
        shade = Colour(value >> 16, value >> 8 & 255, value & 255)
        away = np.abs(colours - shade).max(axis=1)
        exact = int((away <= plate.lossy).sum())
        if exact < SHADE_SHARE * len(colours):
            break
        beside = int(((away > plate.lossy) & (away <= 1 + 2 * plate.lossy)).sum())
        if beside <= PEAK * exact or (exact > DOMINANT * len(colours) and beside <= exact):
            shades.append(shade)
            darker = shade - colours
            shadowed = (
                (darker.min(axis=1) >= 0) & (darker.max(axis=1) <= DEEPEST_SHADOW) & (np.ptp(darker, axis=1) <= 6)
            )
            covered |= (away <= 2) | (shadowed & (exact > DOMINANT * len(colours)))
        remaining = remaining[np.abs(remaining - shade).max(axis=1) > 2]
    return shades if covered.mean() >= SHADES_SHARE else []


def _split(plate: Plate, box: Box, mask: Mask, shades: list[Colour]) -> Iterator[Patch]:
    """Each pixel goes to the nearest shade, so a shadow stays with the ground that it darkens."""
    pixels = plate.pixels[box.window]
    distances = [cv2.transform(cv2.absdiff(pixels, np.array([*shade, 0.0])), np.ones((1, 3))) for shade in shades]
    least = np.minimum.reduce(distances)
    for shade, distance in zip(shades, distances, strict=True):
        nearest = (mask & (distance == least)).view(np.uint8)
        solid = cv2.morphologyEx(nearest, cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)) > 0
        for part, own, area in _components(solid, box):
            exact = distance[part.moved(-box.left, -box.top).window][own] <= 3 + 3 * plate.lossy
            if area >= LARGE_AREA / 10 and exact.mean() > 0.4:
                yield Patch(part, own, area, shade)
