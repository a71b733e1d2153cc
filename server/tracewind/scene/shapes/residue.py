"""What the surfaces do not explain: thin rules, and blobs that will become pictures."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Surface
from tracewind.scene.shapes.patches import SMALLEST
from tracewind.scene.shapes.plate import Plate, difference, grow
from tracewind.scene.shapes.seams import split_at_seams
from tracewind.scene.shapes.surfaces import draw

VISIBLE = 9  # Of 255: a difference from the surface that counts as content.
FAINT = 4  # The same for a pixel on an edge, in a lossless design.
PALE = 3
SHADOW_REACH = 48  # CSS pixels around a surface in which a soft darkening is its shadow.
SHADOW_STEP = 6  # Of 255: the most that a shadow changes between neighbouring pixels.
SHORTEST_RULE = 28
THICKEST_RULE = SMALLEST - 1
JOIN = 2  # Parts twice this far apart are one blob.
SPECK = 3  # A blob needs a side longer than this.
LARGEST_CURVE = 18


@dataclass(frozen=True, eq=False)
class Residue:
    ground: Colour
    lossy: bool
    pixels: Pixels  # The plate's.
    change: Pixels  # The largest step from each pixel to a neighbour.
    away: Pixels  # How far each pixel is from its surface.
    mask: Pixels
    rules: list[Surface]
    blobs: list[Box]
    pale: list[Box]  # Areas too faint to be blobs of their own.

    def density(self, box: Box) -> float:
        return cv2.countNonZero(self.mask[box.window]) / max(box.area, 1)

    def knots(self, box: Box) -> list[Box]:
        """The parts within the box that stand out clearly and are thicker than a line."""
        clear = self.mask[box.window] & (self.away[box.window] > 3 * VISIBLE)
        thick = np.asarray(cv2.morphologyEx(clear, cv2.MORPH_OPEN, _square(5)), np.uint8)
        return [knot.moved(box.left, box.top) for knot in _blobs(thick, self.away[box.window], VISIBLE)]


def find_residue(plate: Plate, ground: Colour, surfaces: Sequence[Surface], change: Pixels) -> Residue:
    model = np.empty_like(plate.pixels)
    draw(model, Surface(plate.box, ground))
    for surface in surfaces:
        _draw_rounded(model, surface)
    away = difference(plate.pixels, model)
    visible = VISIBLE + 4 * plate.lossy
    differs = away > visible
    if not plate.lossy:
        differs |= (away > FAINT) & (change > FAINT)
    mask = differs.astype(np.uint8)
    for surface in surfaces:
        _excuse_shadow(mask, surface, plate, model, change)
    for surface in surfaces:
        _excuse_outline(mask, surface, plate)

    thin = mask & ~grow(np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, _square(THICKEST_RULE + 2)), np.uint8), 1)
    rules = [*_rules(plate, thin, away, (1, SHORTEST_RULE + 1)), *_rules(plate, thin, away, (SHORTEST_RULE + 1, 1))]
    rest = mask.copy()
    for rule in rules:
        rest[rule.box.grown(1 + plate.lossy).window] = 0
    clear = rest if plate.ripples is None else rest & (away > plate.ripples)
    panels = [surface.box for surface in surfaces if surface.crisp]
    blobs = [part for box in _blobs(clear, away, visible) for part in split_at_seams(plate.pixels, rest, box, panels)]
    return Residue(
        ground,
        plate.lossy,
        plate.pixels,
        change,
        away,
        rest,
        rules,
        [box for box in blobs if not _is_a_corner(box, surfaces, rules)],
        _pale(away),
    )


def _pale(away: Pixels) -> list[Box]:
    """Found at half the resolution, which also leaves out thin lines."""
    coarse = cv2.erode((away[::2, ::2] > PALE).view(np.uint8), _square(3))
    stats = cv2.connectedComponentsWithStats(coarse)[2][1:]
    page = Box(0, 0, away.shape[1], len(away))
    return [
        Box(x, y, x + w, y + h).grown(1).scaled(2).clipped(page) for x, y, w, h, _ in stats[stats[:, 4] > 100].tolist()
    ]


def _is_a_corner(box: Box, surfaces: Sequence[Surface], rules: Sequence[Surface]) -> bool:
    """The bit of curve that is left of a round corner, once its straight sides are accounted for."""
    if max(box.width, box.height) > LARGEST_CURVE:
        return False
    near = box.grown(3)
    ends = [(x, y) for rule in rules for x, y in (rule.box[:2], rule.box[2:])]
    corners = [(x, y) for each in surfaces for x in each.box[::2] for y in each.box[1::2]]
    return any(near.left <= x <= near.right and near.top <= y <= near.bottom for x, y in ends + corners)


def _square(size: int) -> Pixels:
    return np.ones((size, size), np.uint8)


def rounded_mask(size: tuple[int, ...], box: Box, radius: float) -> Pixels:
    """A mask of the given size with the rounded box set."""
    mask = np.zeros(size[:2], np.uint8)
    radius = int(max(min(radius, box.width / 2, box.height / 2), 0))
    mask[box.grown(0, -radius).window] = mask[box.grown(-radius, 0).window] = 1
    for x in (box.left + radius, box.right - 1 - radius):
        for y in (box.top + radius, box.bottom - 1 - radius):
            cv2.circle(mask, (int(x), int(y)), radius, 1, cv2.FILLED)
    return mask


def _draw_rounded(canvas: Pixels, surface: Surface) -> None:
    radius, area = int(surface.radius), canvas[surface.box.window]
    corners = [area[:radius, :radius], area[:radius, ::-1][:, :radius]]
    corners += [area[::-1][:radius, :radius], area[::-1, ::-1][:radius, :radius]]
    before = [corner.copy() for corner in corners]
    draw(canvas, surface)
    offsets = radius - 0.5 - np.arange(radius)
    outside = np.hypot(offsets[:, None], offsets) > radius
    for corner, old in zip(corners, before, strict=True):
        corner[outside] = old[outside]


def _excuse_outline(mask: Pixels, surface: Surface, plate: Plate) -> None:
    """A surface's border and smoothed edge are its own, unless something runs across them."""
    slack = 1 + plate.lossy
    around = surface.box.grown(slack + 3).clipped(plate.box)
    area = mask[around.window]
    if not cv2.countNonZero(area):
        return
    box = surface.box.moved(-around.left, -around.top)
    top, right, bottom, left = (width + slack for width in surface.border)
    inner = Box(box.left + left, box.top + top, box.right - right, box.bottom - bottom)
    ring = rounded_mask(area.shape, box.grown(slack), 0.6 * surface.radius - 1)
    ring &= ~rounded_mask(area.shape, inner, surface.radius * 1.15 + 3)
    thick = cv2.morphologyEx(area, cv2.MORPH_OPEN, _square(int(max(surface.border)) + 2 * slack + 3))
    area[ring > thick] = 0


def _excuse_shadow(mask: Pixels, surface: Surface, plate: Plate, model: Pixels, change: Pixels) -> None:
    if not surface.shadow:
        return
    around = surface.box.grown(min(2 * surface.shadow + 4, SHADOW_REACH)).clipped(plate.box)
    window = around.window
    own = surface.box.moved(-around.left, -around.top)
    darker = (
        cv2.subtract(
            cv2.cvtColor(plate.pixels[window], cv2.COLOR_RGB2GRAY), cv2.cvtColor(model[window], cv2.COLOR_RGB2GRAY)
        )
        <= 1
    )
    depth = int(
        difference(plate.pixels[window], model[window])[own.grown(-own.width / 4, 4).window][-4:].max(initial=0)
    )
    soft = (change[window] <= max(SHADOW_STEP, 0.6 * depth)) & darker
    soft[own.grown(2).window] = True
    soft &= difference(plate.pixels[window], model[window]) <= depth + VISIBLE
    soft[own.grown(-surface.radius / 3).window] = False
    mask[window] &= ~soft


def _rules(plate: Plate, thin: Pixels, away: Pixels, shape: tuple[int, int]) -> list[Surface]:
    lines = cv2.morphologyEx(thin, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
    flat = shape[0] == 1
    rules = []
    for left, top, width, height, area in cv2.connectedComponentsWithStats(lines)[2][1:].tolist():
        box = Box(left, top, left + width, top + height)
        if (height if flat else width) > THICKEST_RULE + 1 or area < 0.45 * box.area:
            continue
        strength = np.median(away[box.window], axis=1 if flat else 0)
        strong = np.flatnonzero(strength >= 0.55 * strength.max()).tolist()
        if flat:
            box = box._replace(top=top + strong[0], bottom=top + strong[-1] + 1)
        else:
            box = box._replace(left=left + strong[0], right=left + strong[-1] + 1)
        pixels = plate.pixels[box.window].reshape(-1, 3)
        colour = np.median(pixels, axis=0)
        even = (np.abs(pixels - colour).max(axis=1) <= max(0.3 * strength.max(), VISIBLE)).mean()
        # A short stroke that other ink touches is part of an icon.
        ends = thin[box.grown(3).window].sum() - thin[box.grown(1).window].sum()
        alone = ends <= 2 or max(width, height) > 2.5 * SHORTEST_RULE
        if alone and even > (0.5 if min(box.width, box.height) <= 2 else 0.93):
            rules.append(Surface(box, Colour.of(colour)))
    return rules


def _blobs(mask: Pixels, away: Pixels, visible: int) -> list[Box]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(grow(mask, JOIN))
    blobs = []
    for label, (left, top, width, height, _) in enumerate(stats[1:].tolist(), 1):
        if max(width, height) <= SPECK + 2 * JOIN:
            continue
        window = Box(left, top, left + width, top + height).window
        own = mask[window] & (labels[window] == label)
        count = cv2.countNonZero(own)
        if count >= 7 and (away[window][own > 0].max() > 1.8 * visible or count > 400):
            x, y, width, height = cv2.boundingRect(own)
            blobs.append(Box(left + x, top + y, left + x + width, top + y + height))
    return blobs
