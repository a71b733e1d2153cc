"""Cut the pictures out of the design, at its full resolution and without the live content on them."""

from dataclasses import replace
from typing import Literal

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture
from tracewind.scene.icons.cut_out import cut_out
from tracewind.scene.shapes.afloat import lift_off_backdrops
from tracewind.scene.shapes.avatars import split_avatars
from tracewind.scene.shapes.detected import CHECKBOX, LOGO
from tracewind.scene.shapes.edges import corner_radii
from tracewind.scene.shapes.icons import even_out
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.shapes.peers import frame_photos_alike
from tracewind.scene.shapes.plate import Plate, fill_from_around
from tracewind.scene.shapes.surfaces import colour_at, colour_behind
from tracewind.scene.shapes.symbols import resized, with_symbols
from tracewind.scene.shapes.toggles import with_toggles

LARGEST_LIFTED = 60_000  # Square CSS pixels. A chart or an illustration is slow to lift, and stays on its ground.
LONGEST_CAPTION = 6  # Words. More are a chart's labels or a screenshot's, which describe nothing.


def crop_pictures(parts: Parts, design: Design, plate: Plate) -> list[Picture]:
    def ground_of(picture: Picture) -> Colour:
        if picture.badge:
            return colour_at(picture.badge, picture.box.centre_x, picture.box.centre_y)
        return colour_behind(picture.box, parts.surfaces, parts.residue.ground)

    boxes = [box for box in parts.boxes if design.pixels[box.scaled(design.scale).window].size]
    crops = [_picture(box, parts, design, plate) for box in boxes]
    crops = with_toggles(
        [each for crop in crops for each in split_avatars(crop, parts, design)],
        plate.pixels,
        parts.detected.boxes("checkbox", least=CHECKBOX),
    )
    pictures = with_symbols(crops, parts, design, plate)
    obstacles = [line.ink for line in parts.lines] + [each.box for each in (*parts.surfaces, *parts.rules)]
    settled = [each for each in pictures if each.badge or each.toggle or each.unread or each.radius]
    loose = [each for each in pictures if each not in settled]
    evened = even_out([each.box for each in loose], obstacles + [each.outline for each in settled], parts.page)
    settled += [
        each if box == each.box else resized(each, box) if each.symbol else _picture(box, parts, design, plate)
        for each, box in zip(loose, evened, strict=True)
    ]
    lifted = [_lifted(each, ground_of(each)) for each in frame_photos_alike(settled)]
    return sorted(lift_off_backdrops(lifted, parts, design), key=lambda each: (each.box.top, each.box.left))


def _lifted(picture: Picture, ground: Colour) -> Picture:
    """So that it bears a change of the colour behind it."""
    is_drawing = picture.kind in ("icon", "graphic") and not (picture.symbol or picture.toggle)
    bare = cut_out(picture.pixels, ground) if is_drawing and picture.box.area <= LARGEST_LIFTED else None
    return picture if bare is None else replace(picture, pixels=bare)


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
    is_figure = any(each.share_in(box) > 0.9 for each in parts.detected.boxes("icon", "logo", least=LOGO))
    unread = not (is_photo or is_figure) and sum(line.clipped(box).area for line in parts.unread) > box.area / 2
    return Picture(box, _pixels(box, parts, design, plate), kind, radius, caption, unread)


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
