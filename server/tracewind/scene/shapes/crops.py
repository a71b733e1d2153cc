"""Cut the pictures out of the design, at its full resolution and without the live content on them."""

from typing import Literal

import cv2
import numpy as np

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture
from tracewind.scene.shapes.badges import find_badge
from tracewind.scene.shapes.edges import corner_radii
from tracewind.scene.shapes.icons import even_out
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.shapes.peers import frame_photos_alike
from tracewind.scene.shapes.plate import Plate, fill_from_around
from tracewind.scene.shapes.surfaces import colour_behind
from tracewind.scene.shapes.toggles import with_toggles

LONGEST_CAPTION = 6  # Words. More are a chart's labels or a screenshot's, which describe nothing.


def cut_out(parts: Parts, design: Design, plate: Plate) -> list[Picture]:
    boxes = [box for box in parts.boxes if design.pixels[box.scaled(design.scale).window].size]
    pictures = with_toggles(
        [_badged(box, parts, design, plate) or _picture(box, parts, design, plate) for box in boxes], plate.pixels
    )
    obstacles = [line.ink for line in parts.lines] + [each.box for each in (*parts.surfaces, *parts.rules)]
    settled = [each for each in pictures if each.badge or each.toggle]
    loose = [each for each in pictures if each not in settled]
    evened = even_out([each.box for each in loose], obstacles + [each.outline for each in settled], parts.page)
    settled += [
        each if box == each.box else _picture(box, parts, design, plate)
        for each, box in zip(loose, evened, strict=True)
    ]
    return sorted(frame_photos_alike(settled), key=lambda each: (each.box.top, each.box.left))


def _badged(box: Box, parts: Parts, design: Design, plate: Plate) -> Picture | None:
    if parts.words_in(box, 0) or not (
        found := find_badge(plate, box, colour_behind(box, parts.surfaces, parts.residue.ground))
    ):
        return None
    badge, icon = found
    return Picture(icon, design.pixels[icon.scaled(design.scale).window], "icon", badge=badge)


def _picture(box: Box, parts: Parts, design: Design, plate: Plate) -> Picture:
    is_small = max(box.width, box.height) <= LARGEST_ICON
    is_photo = parts.is_photo(box) and (not is_small or abs(box.width - box.height) <= 2)  # Such as an avatar.
    kind: Literal["photo", "graphic", "icon", "backdrop"] = "photo" if is_photo else "graphic"
    if parts.words_in(box):
        kind = "backdrop"
    elif is_small and not is_photo:
        kind = "icon"
    radius = sorted(corner_radii(plate.pixels, box, None))[1] if is_photo else 0
    shown = [word.text for line in parts.baked if line.ink.share_in(box) > 0.5 for word in line.words]
    caption = " ".join(shown) if len(shown) <= LONGEST_CAPTION else ""
    return Picture(box, _pixels(box, parts, design, plate), kind, radius, caption)


def _pixels(box: Box, parts: Parts, design: Design, plate: Plate) -> Pixels:
    def within(part: Box) -> tuple[slice, slice]:
        return part.clipped(box).moved(-box.left, -box.top).scaled(design.scale).window

    window = box.scaled(design.scale).window
    if not parts.words_in(box, 0):
        return design.pixels[window]
    pixels = plate.full[window].copy()
    for line in parts.baked:
        if line.ink.share_in(box):
            pixels[within(line.ink.grown(3))] = design.pixels[window][within(line.ink.grown(3))]
    holes = np.zeros(pixels.shape[:2], np.uint8)
    for surface in parts.surfaces:
        if (
            surface.crisp
            and surface.box.share_in(box)
            and box.share_in(surface.box) < 0.9
            and parts.words_in(surface.box)
        ):
            holes[within(surface.box.grown(2))] = 1
    return fill_from_around(pixels, holes) if cv2.countNonZero(holes) else pixels
