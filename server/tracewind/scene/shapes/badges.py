"""Part an icon from the plain disc or tile that it lies on, which CSS can draw."""

from dataclasses import replace

import cv2
import numpy as np

from tracewind.core import steps
from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Surface
from tracewind.scene.shapes.edges import corner_radii
from tracewind.scene.shapes.patches import fit_gradient
from tracewind.scene.shapes.plate import Plate, difference
from tracewind.scene.shapes.residue import rounded_mask
from tracewind.scene.shapes.surfaces import draw

SIZES = (27, 150)  # CSS pixels. A smaller disc is a part of its icon.
OBLONG = 1.35
RIM = (2, 0.1)  # CSS pixels in from the edge, and a share of the size: the band that only the badge's fill covers.
EVEN = 7  # Of 255, for nine pixels in ten of that band.
STANDS_OUT = 6  # Of 255, from the ground.
INK = 28  # Of 255, from the fill.
ICON_SHARE = (0.2, 0.76)  # Of the badge's size.
OFF_CENTRE = 0.08  # Likewise.


def find_badge(plate: Plate, box: Box, ground: Colour) -> tuple[Surface, Box] | None:
    """The badge that fills the box, and the box of its icon."""
    short, long = sorted((box.width, box.height))
    if short < SIZES[0] or long > min(SIZES[1], OBLONG * short) or (badge := _shape(plate, box)) is None:
        return None
    pixels, own = plate.pixels[box.window], box.moved(-box.left, -box.top)
    bare = np.empty_like(pixels)
    draw(bare, replace(badge, box=own))
    ink = (difference(pixels, bare) > INK) & rounded_mask(pixels.shape, own.grown(-RIM[0] - 1), badge.radius)
    left, top, width, height = cv2.boundingRect(ink)
    centred = max(abs(left + width / 2 - own.centre_x), abs(top + height / 2 - own.centre_y)) <= OFF_CENTRE * short + 1
    if (
        not centred
        or badge.fill.step(ground) < STANDS_OUT
        or not ICON_SHARE[0] <= max(width, height) / short <= ICON_SHARE[1]
    ):
        return None
    icon = Box(left, top, left + width, top + height).grown(1).moved(box.left, box.top)
    size = [steps.nearest(long)] * 2 if long - short <= 2 else [steps.nearest(box.width), steps.nearest(box.height)]
    return replace(badge, box=Box.around(box.centre_x, box.centre_y, *size)), icon


def _shape(plate: Plate, box: Box) -> Surface | None:
    pixels, own = plate.pixels[box.window], box.moved(-box.left, -box.top)
    short = min(box.width, box.height)
    edge = Colour.of(pixels[len(pixels) // 2, RIM[0]])
    radius = max(corner_radii(plate.pixels, box, edge))
    radius = short / 2 if radius > 0.4 * short else radius
    outer, inner = (
        rounded_mask(pixels.shape, own.grown(-inset), radius - inset)
        for inset in (RIM[0], RIM[0] + max(RIM[1] * short, 2))
    )
    return _filled(pixels, outer > inner, box, radius)


def _filled(pixels: Pixels, band: np.ndarray, box: Box, radius: float) -> Surface | None:
    rows, columns = np.nonzero(band)
    colours = pixels[rows, columns].astype(np.float64)
    fill = np.median(colours, axis=0)
    if np.percentile(np.abs(colours - fill).max(axis=1), 90) <= EVEN:
        return Surface(box, Colour.of(fill), radius=radius)
    gradient = fit_gradient(colours, columns / box.width, rows / box.height)
    return gradient and Surface(box, *gradient, radius=radius)
