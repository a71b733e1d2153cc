"""Part a row of round photos that overlap, so that each can be replaced."""

import numpy as np

from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture
from tracewind.scene.shapes.parts import LARGEST_ICON, Parts
from tracewind.scene.shapes.residue import rounded_mask

SMALLEST = 20  # CSS pixels.
PITCHES = (0.5, 0.97)  # Of the diameter, from one to the next.
FILLED = 0.78  # Of the discs. Each has a ring of the ground's colour, and pale parts.
STRAY = 0.3  # Of the notches between them.


def split_avatars(picture: Picture, parts: Parts, design: Design) -> list[Picture]:
    box, size = picture.box, picture.box.height
    if not SMALLEST <= size <= LARGEST_ICON or picture.caption or picture.kind == "backdrop":
        return [picture]
    drawn = parts.residue.mask[box.window] > 0
    own = box.moved(-box.left, -box.top)
    pill = rounded_mask(drawn.shape, own, size / 2) > 0
    options = []
    for count in range(2, int((box.width - size) / (PITCHES[0] * size)) + 2):
        pitch = (box.width - size) / (count - 1)
        discs = [Box(0, 0, size, size).moved(round(index * pitch), 0) for index in range(count)]
        covered = np.any([rounded_mask(drawn.shape, disc, size / 2) for disc in discs], axis=0)
        notches = pill & ~np.any([rounded_mask(drawn.shape, disc.grown(1), size) for disc in discs], axis=0)
        if pitch <= PITCHES[1] * size and notches.any() and drawn[covered].mean() >= FILLED:
            options.append((max(drawn[notches].mean(), drawn[~pill].mean()), discs))

    stray, discs = min(options, default=(1, []))
    if stray > STRAY:
        return [picture]
    boxes = (disc.moved(box.left, box.top) for disc in discs)
    return [Picture(each, design.pixels[each.scaled(design.scale).window], "photo", size / 2) for each in boxes]
