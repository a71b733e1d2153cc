"""Find the rectangles of flat or evenly changing colour."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box, Sides
from tracewind.core.progress import Progress
from tracewind.core.scene import Direction, Surface
from tracewind.scene.shapes.edges import corner_radii, measure_edge, shadow_reach
from tracewind.scene.shapes.plate import Plate, difference

SMALLEST = 8  # CSS pixels a side. Thinner shapes are rules.
LEAST_AREA = 150
FLAT = 5  # Of 255, around the fill.
FLAT_SHARE = 0.72
GRADIENT_ERROR = 3.0  # Of 255, for nine pixels in ten.
LEAST_GRADIENT = 12  # Of 255, from end to end.
STRAIGHT = 0.86  # The share of a side that must be the patch's own.
LARGE_AREA = 30_000  # A patch this large may be partly covered, as a band is by the cards that straddle it.
SAMPLES = 3000
DIRECTIONS: tuple[Direction, ...] = ("bottom", "right", "bottom-right", "top-right")
SAME_FILL = 2  # Of 255.


@dataclass(frozen=True, eq=False)
class Surfaces:
    ground: Colour
    found: list[Surface]  # The largest first.
    change: Pixels  # The largest step from each pixel to a neighbour.


def find_surfaces(plate: Plate, progress: Progress) -> Surfaces:
    change = _change(plate.pixels)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((change <= plate.step).astype(np.uint8), connectivity=4)
    sizeable = (stats[:, 2:4].min(axis=1) >= SMALLEST - 2) & (stats[:, 4] >= LEAST_AREA * 0.6)
    areas: Counter[Colour] = Counter()
    found = []
    for label in np.flatnonzero(sizeable[1:]) + 1:
        progress.check()
        left, top, width, height, area = stats[label].tolist()
        patch = Box(left, top, left + width, top + height)
        if area < LARGE_AREA and area < 0.3 * patch.area:
            continue
        mask = labels[patch.window] == label
        rectangular = _is_rectangle(mask, area, slack=5 if plate.lossy else 1)
        if not (rectangular or area >= LARGE_AREA) or not (paint := _paint(plate.pixels[patch.window], mask, area)):
            continue
        spans_page = max(width / plate.box.width, height / plate.box.height) > 0.7
        areas[paint[0]] += area * (4 if spans_page else 1) * (paint[1] is None)
        if rectangular:
            found.append(_measured(plate, patch, *paint))
    ground = Colour.of(np.median(plate.pixels[::8, ::8], axis=(0, 1)))
    if areas.total():
        ground = max(areas, key=lambda fill: (sum(n for near, n in areas.items() if near.step(fill) <= 1), areas[fill]))
    return Surfaces(ground, sorted(found, key=lambda surface: -surface.box.area), change)


def colour_at(surface: Surface, x: float, y: float) -> Colour:
    if surface.gradient is None:
        return surface.fill
    direction, end = surface.gradient
    share = float(
        _progress(direction, (x - surface.box.left) / surface.box.width, (y - surface.box.top) / surface.box.height)
    )
    return Colour.of(start + share * (last - start) for start, last in zip(surface.fill, end, strict=True))


def draw(canvas: Pixels, surface: Surface) -> None:
    """Fills the surface's whole box."""
    area = canvas[surface.box.window]
    if not area.size:
        return
    if surface.gradient is None:
        left, top, right, bottom = (int(edge) for edge in surface.box)
        cv2.rectangle(canvas, (left, top), (right - 1, bottom - 1), surface.fill, cv2.FILLED)
        return
    box = surface.box
    shares = (np.arange(32) + 0.5) / 32
    coarse = [[colour_at(surface, box.left + x * box.width, box.top + y * box.height) for x in shares] for y in shares]
    area[:] = cv2.resize(np.array(coarse, np.uint8), area.shape[1::-1])


def _change(pixels: Pixels) -> Pixels:
    padded = np.asarray(cv2.copyMakeBorder(pixels, 1, 1, 1, 1, cv2.BORDER_REPLICATE), np.uint8)
    across, down = difference(padded[1:-1, 1:], padded[1:-1, :-1]), difference(padded[1:, 1:-1], padded[:-1, 1:-1])
    return np.maximum(np.maximum(across[:, 1:], across[:, :-1]), np.maximum(down[1:], down[:-1]))


def _is_rectangle(mask: NDArray[np.bool_], area: int, slack: int) -> bool:
    """Whether the patch's outline runs along its box, round corners apart."""
    height, width = mask.shape
    short = min(height, width)
    diagonal = np.arange(short // 2)
    depths = [
        int(corner[diagonal, diagonal].argmax()) for corner in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1])
    ]
    radius = min(math.ceil(sorted(depths)[2] / (1 - math.sqrt(0.5))), short // 2 - 1)
    straight = sorted(
        float(side[: slack + 1, radius : side.shape[1] - radius].any(axis=0).mean())
        for side in (mask, mask[::-1], mask.T, mask.T[::-1])
    )
    if radius > short / 3 and sorted(depths)[2] - min(depths) > 1 + slack + 0.02 * short:
        return area >= LARGE_AREA and straight[2] >= STRAIGHT and radius < short // 2 - 1  # Lopsided, so no pill.
    if area >= LARGE_AREA:
        return straight[2] >= STRAIGHT or straight[0] >= 0.5
    return straight[1] >= STRAIGHT and straight[0] >= 0.55


def _progress(
    direction: Direction, x: NDArray[np.float64] | float, y: NDArray[np.float64] | float
) -> NDArray[np.float64]:
    """How far along a CSS gradient a point is, given as shares of the box."""
    return np.asarray({"right": x, "bottom": y, "bottom-right": (x + y) / 2, "top-right": (x + 1 - y) / 2}[direction])


def _paint(pixels: Pixels, mask: NDArray[np.bool_], area: int) -> tuple[Colour, tuple[Direction, Colour] | None] | None:
    stride = max(round(math.sqrt(area / SAMPLES)), 1)
    rows, columns = (indices * stride for indices in np.nonzero(mask[::stride, ::stride]))
    if not rows.size:
        return None
    colours = pixels[rows, columns].astype(np.float64)
    fill = np.median(colours, axis=0)
    away = np.abs(colours - fill).max(axis=1)
    if np.percentile(away, 60) > 1.5:
        fits = []
        for direction in DIRECTIONS:
            share = _progress(direction, columns / mask.shape[1], rows / len(mask))
            ends = np.linalg.lstsq(np.stack([1 - share, share], axis=1), colours, rcond=None)[0]
            error = np.abs(np.outer(1 - share, ends[0]) + np.outer(share, ends[1]) - colours).max(axis=1)
            fits.append((float(np.percentile(error, 90)), direction, Colour.of(ends[0]), Colour.of(ends[1])))
        error_90, best, start, end = min(fits)
        if error_90 <= max(GRADIENT_ERROR, 0.08 * start.step(end)) and start.step(end) >= LEAST_GRADIENT:
            return start, (best, end)
    return (Colour.of(fill), None) if (away <= FLAT).mean() >= FLAT_SHARE else None


def _measured(plate: Plate, patch: Box, fill: Colour, gradient: tuple[Direction, Colour] | None) -> Surface:
    edges = [measure_edge(plate, patch, side) for side in range(4)]
    top, right, bottom, left = (edge.reach for edge in edges)
    box = Box(patch.left - left, patch.top - top, patch.right + right, patch.bottom + bottom).clipped(plate.box)
    surface = Surface(box, fill, gradient)
    if lines := [edge for edge in edges if edge.border]:
        # Sides differ in shade where a shadow falls on them. One of another colour is left to be found as a rule.
        colour = max(lines, key=lambda edge: sum(edge.colour.step(other.colour) < 24 for other in lines)).colour
        alike = [edge if edge.border and edge.colour.step(colour) < 40 else None for edge in edges]
        border = Sides(*(edge.border if edge else 0 for edge in alike))
        colour = Colour.of(np.median([edge.colour for edge in alike if edge], axis=0))
        surface = replace(surface, border=border, border_colour=colour)
    rim = surface.border_colour if surface.border_colour and sum(map(bool, surface.border)) > 2 else None
    radii = corner_radii(plate.pixels, box, rim or edges[0].colour)
    return replace(surface, radius=sorted(radii)[2], shadow=0 if edges[2].beyond is None else shadow_reach(plate, box))
