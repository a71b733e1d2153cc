"""Part a menu button from the logo beside it, where the two were seen as one picture."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Design
from tracewind.core.scene import Picture, Scene
from tracewind.schema.menus import TALLEST_HEADER

INK = 48  # Of 255, from the ground.
LEAST_GAP = 8  # CSS pixels between the button and the logo.
BUTTON_WIDTHS = (12, 40)
SOLID = 0.9  # The share of a bar's box that its ink fills.


def with_menu_button_apart(scene: Scene, design: Design) -> Scene:
    return replace(scene, pictures=tuple(part for each in scene.pictures for part in _parted(each, design)))


def _parted(picture: Picture, design: Design) -> Iterator[Picture]:
    box = picture.box
    if picture.kind in ("graphic", "icon") and box.bottom <= TALLEST_HEADER and box.width > 2 * BUTTON_WIDTHS[1]:
        pixels = design.pixels[box.grown(1).scaled(design.scale).window].astype(int)
        ink = np.abs(pixels - pixels[0, 0]).max(axis=2) > INK
        joined = np.convolve(ink.any(axis=0), np.ones(round(LEAST_GAP * design.scale)), "same") > 0
        pieces = [columns for _, columns in _blobs(joined[None])]
        for piece, cut in ((pieces[0], pieces[0].stop), (pieces[-1], pieces[-1].start)) if len(pieces) > 1 else ():
            if _is_three_bars(ink[:, piece], design.scale):
                rest = np.arange(ink.shape[1]) >= cut
                for side in (~rest, rest):
                    columns = np.flatnonzero(ink.any(axis=0) & side) / design.scale - 1
                    yield _cut(picture, max(round(columns[0]), 0), round(columns[-1]) + 1, side[piece.start])
                return
    yield picture


def _blobs(ink: NDArray[np.bool_]) -> list[tuple[slice, slice]]:
    boxes = cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:, :4].tolist()
    return [(slice(top, top + height), slice(left, left + width)) for left, top, width, height in sorted(boxes)]


def _is_three_bars(ink: NDArray[np.bool_], scale: float) -> bool:
    bars = [ink[window] for window in _blobs(ink)]
    least, most = BUTTON_WIDTHS
    return len(bars) == 3 and all(
        least <= bar.shape[1] / scale <= most and bar.shape[1] > 3 * len(bar) and bar.mean() >= SOLID for bar in bars
    )


def _cut(picture: Picture, left: int, right: int, is_button: bool) -> Picture:
    """The edges are measured from its left."""
    box, scale = picture.box, picture.pixels.shape[1] / picture.box.width
    pixels = picture.pixels[:, round(left * scale) : round(right * scale)]
    part = box._replace(left=box.left + left, right=min(box.left + right, box.right))
    return Picture(part, pixels, "icon") if is_button else replace(picture, box=part, pixels=pixels)
