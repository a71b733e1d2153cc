"""Lift the icons and logos that lie on a backdrop, beside its live words. Only the detectors can tell them from it."""

from dataclasses import replace

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture
from tracewind.scene.icons.cut_out import cut_out
from tracewind.scene.icons.match import match_icons
from tracewind.scene.shapes.detected import ICON, LOGO
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.shapes.plate import INPAINT_RADIUS, difference, grow
from tracewind.scene.shapes.symbols import RIM, recognised
from tracewind.scene.text.logos import MASTHEAD

MARGIN = RIM + 2  # CSS pixels of backdrop, from which what lies behind is guessed.
CALM = 24  # Of 255: how far nine in ten of them may lie from their usual colour.
INK = 40


def lift_off_backdrops(pictures: list[Picture], parts: Parts, design: Design) -> list[Picture]:
    marks = [*parts.detected.boxes("logo", least=LOGO), *parts.detected.boxes("icon", least=ICON)]
    marks += [line.ink.grown(1).rounded() for line in parts.baked if line.baseline - parts.page.top < MASTHEAD]
    result = []
    for backdrop in pictures:
        lifted: list[Picture] = []
        for box in marks if backdrop.kind == "backdrop" else ():
            drawn = [each.outline for each in (*pictures, *lifted)] + [each.box for each in parts.surfaces]
            taken = [other for other in drawn if not other.holds(backdrop.box, 2)]
            is_free = not any(box.share_in(other) for other in taken) and not parts.words_in(box.grown(1), 0)
            in_line = any(line.ink.overlap_y(box) > 0 for line in parts.words_in(backdrop.box))
            if is_free and in_line and backdrop.box.holds(box.grown(MARGIN)) and box.height <= LARGEST_ICON:
                backdrop, mark = _lifted(backdrop, box, parts, design.scale)
                lifted += [mark] if mark else []
        result += [backdrop, *lifted]
    return result


def _lifted(backdrop: Picture, box: Box, parts: Parts, scale: float) -> tuple[Picture, Picture | None]:
    frame = box.grown(MARGIN)
    window = frame.moved(-backdrop.box.left, -backdrop.box.top).scaled(scale).window
    seen = np.ascontiguousarray(backdrop.pixels[window])
    hole = np.zeros(seen.shape[:2], np.uint8)
    inner = box.grown(1).moved(-frame.left, -frame.top).scaled(scale).window
    hole[inner] = 1
    ground = Colour.of(np.median(seen[hole == 0], axis=0))
    if np.percentile(np.abs(seen[hole == 0].astype(np.int16) - ground).max(axis=1), 90) > CALM:
        return backdrop, None
    ink = (difference(seen, _painted_out(seen, hole)) > INK).view(np.uint8)
    behind = _painted_out(seen, grow(ink, 2))
    on_plain = (seen.astype(np.int16) - behind + ground).clip(0, 255).astype(np.uint8)
    if (bare := cut_out(on_plain[inner], ground)) is None:
        return backdrop, None
    caption = " ".join(line.text for line in parts.baked if line.ink.share_in(box) > 0.5)
    mark = Picture(box.grown(1), bare, "icon" if box.width <= LARGEST_ICON else "graphic", caption=caption)
    if mark.kind == "icon" and (match := match_icons([(on_plain, ground)])[0]):
        mark = recognised(mark, match, frame, scale)
    pixels = backdrop.pixels.copy()
    pixels[window] = behind
    return replace(backdrop, pixels=pixels), mark


def _painted_out(pixels: Pixels, holes: Pixels) -> Pixels:
    return np.asarray(cv2.inpaint(pixels, holes, INPAINT_RADIUS, cv2.INPAINT_TELEA), np.uint8)
