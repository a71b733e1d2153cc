"""Recover the buttons and badges that compression left too uneven to be found as surfaces."""

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.geometry import Box
from tracewind.core.scene import Surface
from tracewind.scene.shapes.edges import corner_radii
from tracewind.scene.shapes.parts import Parts
from tracewind.scene.shapes.residue import rounded_mask
from tracewind.scene.shapes.surfaces import colour_behind, lowest_first

HEIGHTS = (14, 100)  # CSS pixels.
STANDS_OUT = 40  # Of 255, from the ground.
UNEVEN = 26  # Of 255, from the fill.
MOSTLY = 0.8  # Of its inside.
INK = 70  # Of 255, from the fill: an icon on it.
SMALLEST_ICON = 8  # CSS pixels.
CLEAR = 0.8  # Likeness.


def recover_chips(parts: Parts) -> None:
    for box in list(parts.boxes):
        lines = parts.words_in(box, 0.9)
        if len(lines) == 1 and lines[0].likeness > CLEAR and (chip := _chip(box, lines[0].ink, parts)):
            parts.surfaces = lowest_first([*(each for each in parts.surfaces if not box.holds(each.box, 2)), chip])
            parts.rules = [each for each in parts.rules if not box.holds(each.box, 2)]
            parts.boxes = [each for each in parts.boxes if each != box] + _icons(chip, lines[0].ink, parts)


def _chip(blob: Box, words: Box, parts: Parts) -> Surface | None:
    pixels = parts.residue.pixels
    fill = Colour.of(np.median(pixels[words.window], axis=(0, 1)))
    ground = colour_behind(blob, parts.surfaces, parts.residue.ground)
    if blob.height > HEIGHTS[1] or fill.step(ground) < STANDS_OUT:
        return None
    away = _away(parts, blob, fill)
    filled = away < fill.step(ground) / 2
    rows, columns = (np.flatnonzero(share > share.max() / 3) for share in (filled.sum(axis=1), filled.sum(axis=0)))
    if not rows.size:
        return None
    own = Box(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
    box = own.moved(blob.left, blob.top)
    if box.height < HEIGHTS[0] or not box.holds(words) or box.area < blob.area / 2:
        return None
    radius = sorted(corner_radii(pixels, box, fill))[2]
    inside = rounded_mask(away.shape, own.grown(-2), radius) > 0
    return Surface(box, fill, radius=radius) if (away[inside] <= UNEVEN).mean() >= MOSTLY else None


def _icons(chip: Surface, words: Box, parts: Parts) -> list[Box]:
    own = chip.box.moved(-chip.box.left, -chip.box.top)
    away = _away(parts, chip.box, chip.fill)
    ink = (away > INK) & rounded_mask(away.shape, own.grown(-3), chip.radius)
    sides = chip.box._replace(right=words.left - 2), chip.box._replace(left=words.right + 2)
    icons = []
    for side in (each.rounded() for each in sides if each.width >= SMALLEST_ICON):
        left, top, width, height = cv2.boundingRect(ink[side.moved(-chip.box.left, -chip.box.top).window])
        if max(width, height) >= SMALLEST_ICON:
            icons.append(Box(left, top, left + width, top + height).grown(1).moved(side.left, side.top))
    return icons


def _away(parts: Parts, box: Box, fill: Colour) -> np.ndarray:
    return np.asarray(np.abs(parts.residue.pixels[box.window].astype(np.int16) - fill).max(axis=2))
