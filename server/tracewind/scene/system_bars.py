"""Leave out the bars that a phone's system draws over and under an app."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Scene
from tracewind.scene.text.ocr import Reading

WIDEST_PHONE = 480  # CSS pixels.
CLOCK = re.compile(r"(?<!\d)\d{1,2}:\d\d(?!\d)")
LOWEST_CLOCK = 38  # CSS pixels from the top to its middle.
KEYS_HEIGHTS = (40, 56)  # Of Android's bar of three keys.
BLACK = 12  # Lightness.
HOME_BAR = (100, 6, 24)  # Of iOS: its least width, its greatest height, and how far up it may lie.


def without_system_bars(scene: Scene, readings: Sequence[Reading]) -> Scene:
    page = scene.box
    clocks = [each.box.centre_y for each in readings if each.box.centre_y < LOWEST_CLOCK and CLOCK.search(each.text)]
    if page.width > WIDEST_PHONE or page.height < page.width or not clocks:
        return scene
    black = [each.box for each in scene.surfaces if each.fill.lightness < BLACK]
    black += [
        each.box
        for each in scene.pictures
        if Colour.of(np.median(each.pixels[::4, ::4, :3], axis=(0, 1))).lightness < BLACK
    ]
    keys = [
        box.top
        for box in black
        if box.width >= page.width - 2 and KEYS_HEIGHTS[0] <= page.bottom - box.top <= KEYS_HEIGHTS[1]
    ]
    app = page._replace(
        top=round(min(2 * clocks[0], clocks[0] + LOWEST_CLOCK / 2)), bottom=min(keys, default=page.bottom)
    )

    def shows(box: Box) -> bool:
        is_home_bar = box.width >= HOME_BAR[0] and box.height <= HOME_BAR[1] and box.top > page.bottom - HOME_BAR[2]
        return box.share_in(app) > 0.5 and not is_home_bar

    return replace(
        scene,
        box=app,
        texts=tuple(text for text in scene.texts if app.top < text.baselines[0] < app.bottom),
        surfaces=tuple(replace(each, box=each.box.clipped(app)) for each in scene.surfaces if shows(each.box)),
        pictures=tuple(_clipped(each, app) for each in scene.pictures if shows(each.box)),
    )


def _clipped(picture: Picture, to: Box) -> Picture:
    box, scale = picture.box, len(picture.pixels) / picture.box.height
    kept = box.clipped(to).moved(-box.left, -box.top).scaled(scale)
    return picture if to.holds(box) else replace(picture, box=box.clipped(to), pixels=picture.pixels[kept.window])
