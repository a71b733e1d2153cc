"""Tell checkboxes, radio buttons and switches from icons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from tracewind.core.colour import COLOURFUL, Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Toggle

SIZES = (11, 25)  # CSS pixels.
SWITCH_HEIGHTS = (13, 33)
SWITCH_LENGTHS = (1.55, 2.3)  # Of its height.
PLAIN = 14  # Of 255: the spread within an area of one colour.
THICKEST_RIM = 1.75  # CSS pixels. An icon's ring is drawn with a heavier pen.
ROUND = 0.12  # Of the size: how far along the diagonal a circle starts, less a margin.
LIGHT = 88  # Lightness of a tick, a dot or a knob.

Patch = NDArray[np.int16]


def with_toggles(pictures: Sequence[Picture], pixels: Pixels, detected: Sequence[Box]) -> list[Picture]:
    """A checked one looks like the tick before a feature, so it counts only where the page has an empty one."""
    found = [
        None if each.caption else _toggle(pixels, each.box) or _detected_ring(pixels, each.box, detected)
        for each in pictures
    ]
    rings = [each.box for each, toggle in zip(pictures, found, strict=True) if toggle and not toggle.checked]
    found = [
        toggle or _detected_ring(pixels, each.box, [each.box] * any(_are_peers(each.box, ring) for ring in rings))
        for each, toggle in zip(pictures, found, strict=True)
    ]
    empty = [each.box.width for each, toggle in zip(pictures, found, strict=True) if toggle and not toggle.checked]
    return [
        replace(each, toggle=toggle)
        if toggle and (toggle.kind == "switch" or any(abs(each.box.width - width) <= 2 for width in empty))
        else each
        for each, toggle in zip(pictures, found, strict=True)
    ]


def _are_peers(first: Box, second: Box) -> bool:
    in_line = min(abs(first.centre_x - second.centre_x), abs(first.centre_y - second.centre_y)) <= 2
    return in_line and abs(first.width - second.width) <= 2


def _toggle(pixels: Pixels, box: Box) -> Toggle | None:
    patch = pixels[box.window].astype(np.int16)
    ground = pixels[max(int(box.top) - 2, 0), max(int(box.left) - 2, 0)].astype(np.int16)
    if (
        SWITCH_HEIGHTS[0] <= box.height <= SWITCH_HEIGHTS[1]
        and SWITCH_LENGTHS[0] <= box.width / box.height <= SWITCH_LENGTHS[1]
    ):
        return _switch(patch, ground)
    if not SIZES[0] <= box.width <= SIZES[1] or abs(box.width - box.height) > 1:
        return None
    middle = _area(patch, 0.5, 0.5, 0.24)
    colour = Colour.of(np.median(middle, axis=0))
    away = np.abs(patch - ground).max(axis=2)
    rays = [way[len(way) // 2, : way.shape[1] // 3] for way in (away, away.T, away[:, ::-1], away.T[:, ::-1])]
    peaks = [int(ray.max()) for ray in rays]
    if min(peaks) < max(0.45 * max(peaks), PLAIN):
        return None
    depths = [
        np.diagonal(way >= 0.35 * min(peaks)).argmax() for way in (away, away[::-1], away[:, ::-1], away[::-1, ::-1])
    ]
    if max(depths) > 0.25 * len(away) or np.ptp(depths) > 1:
        return None
    is_round = np.mean(depths) >= ROUND * len(away)
    if _is_plain(_area(patch, 0.5, 0.5, 0.26)):
        inside = np.abs(patch - colour).max(axis=2)[len(patch) // 2, : len(patch) // 3]
        is_ring = inside.max() >= PLAIN and inside.sum() <= THICKEST_RIM * inside.max()
        return Toggle(_kind_of_ring(patch, colour), False, colour) if is_ring and colour.chroma < COLOURFUL else None
    fill = Colour.of(patch.reshape(-1, 3)[np.ptp(patch, axis=2).argmax()])
    if fill.chroma < COLOURFUL or (away > 0.5 * away.max()).mean() < 0.4:
        return None
    if is_round:
        return Toggle("radio", True, fill) if np.abs(away - away[:, ::-1]).mean() < 0.12 * away.max() else None
    return Toggle("checkbox", True, fill) if Colour.of(middle.max(axis=0)).lightness > LIGHT else None


def _detected_ring(pixels: Pixels, box: Box, detected: Sequence[Box]) -> Toggle | None:
    """Compression blurs a thin rim past measuring."""
    if not any(box.iou(each) > 0.5 for each in detected) or abs(box.width - box.height) > 2 or box.width < SIZES[0]:
        return None
    patch = pixels[box.window].astype(np.int16)
    middle = _area(patch, 0.5, 0.5, 0.2)
    colour = Colour.of(np.median(middle, axis=0))
    return (
        Toggle(_kind_of_ring(patch, colour), False, colour) if _is_plain(middle) and colour.chroma < COLOURFUL else None
    )


def _kind_of_ring(patch: Patch, inside: Colour) -> Literal["radio", "checkbox"]:
    """By how far along the diagonals its rim lies."""
    away = np.abs(patch - inside).max(axis=2)
    ways = (away, away[::-1], away[:, ::-1], away[::-1, ::-1])
    rim = np.sum([np.diagonal(way)[: len(away) // 3] for way in ways], axis=0).argmax()
    return "radio" if rim >= ROUND * len(away) else "checkbox"


def _switch(patch: Patch, ground: Patch) -> Toggle | None:
    end = len(patch) / 2 / patch.shape[1]
    ends = [_area(patch, x, 0.5, 0.2) for x in (end, 1 - end)]
    left, right = (Colour.of(np.median(each, axis=0)) for each in ends)
    if not all(map(_is_plain, ends)) or left.step(right) < PLAIN or np.abs(patch[0, 0] - ground).max() > PLAIN:
        return None
    checked = right.lightness > left.lightness
    knob, track = (right, left) if checked else (left, right)
    return (
        Toggle("switch", checked, track) if knob.lightness > LIGHT and track.step(Colour.of(ground)) > PLAIN else None
    )


def _area(patch: Patch, x: float, y: float, reach: float) -> Patch:
    """The colours around a point, given as shares of the patch. `reach` is a share of its height."""
    height, width = patch.shape[:2]
    return patch[Box(x * width, y * height, x * width, y * height).grown(reach * height).window].reshape(-1, 3)


def _is_plain(colours: Patch) -> bool:
    return bool(np.ptp(colours, axis=0).max() <= PLAIN)
