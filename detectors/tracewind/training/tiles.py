"""Training examples: random tiles of labelled pages, in varied sizes and colours."""

import random
from collections import deque
from dataclasses import replace

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.detections import Detection
from tracewind.core.geometry import Box
from tracewind.detectors.views import MARGIN, View, cut, resized
from tracewind.training.dataset import LABELS, DataSet, Task, centre_and_size
from tracewind.training.recipe import ModelRecipe

Example = tuple[Pixels, list[Detection]]

# Decoding a page costs as much as learning from a tile, so a page stays for several tiles.
PAGES_HELD = 96
TILES_A_PAGE = 4
EXACT_SIZE_SHARE = 0.5  # Designs are mostly seen at their true size, unblurred.
AIMED_SHARE = 0.75  # Tiles placed on an element, its class drawn first so that rare classes count.
END_SHARE = 0.7  # Tiles at an end of the page, where a whole page's width fits in one.
LEAST_SHOWN = 0.25  # Of a box that a tile cuts; or else it covers this much of the tile's width or height.
RECOLOURED_SHARE = 0.3
INVERTED_SHARE = 0.06
MOST_PASTED = 6


class Tiles:
    def __init__(self, data: DataSet, task: Task, recipe: ModelRecipe) -> None:
        self._data, self._task, self._recipe = data, task, recipe
        self._images = data.images("train")
        self._held = deque[Example](maxlen=PAGES_HELD)
        self._drawn = 0

    def draw(self, chance: random.Random) -> Example:
        if self._drawn % TILES_A_PAGE == 0 or len(self._held) < min(PAGES_HELD, len(self._images)):
            pixels, labels = self._data.page(chance.choice(self._images))
            self._held.append((pixels, list(getattr(labels, self._task))))
        self._drawn += 1
        view = chance.choices(self._recipe.views, self._recipe.shares)[0]
        pixels, items = self._tile(chance.choice(self._held), view, chance)
        if chance.random() < self._recipe.pasted:
            _paste(self._tile(chance.choice(self._held), view, chance), (pixels, items), chance)
        return _recoloured(pixels, chance), items

    def rows(self, items: list[Detection]) -> list[list[float]]:
        """As in a label file: the class, then the centre and the size as shares of the tile."""
        width, height = self._recipe.tile
        return [[LABELS[self._task].index(item.label), *centre_and_size(item.box, width, height)] for item in items]

    def _tile(self, page: Example, view: View, chance: random.Random) -> Example:
        pixels, items = page
        scale = view.scale_for(pixels.shape[1])
        if chance.random() > EXACT_SIZE_SHARE:
            scale *= (1 + self._recipe.jitter) ** chance.uniform(-1, 1)
        items = [item for item in items if min(item.box.width, item.box.height) * scale >= view.least]
        width, height = self._recipe.tile
        window = _placed(width / scale, height / scale, pixels, items, chance, margin=MARGIN / scale)
        tile = Box(0, 0, width, height)
        shown = []
        for item in items:
            box = item.box.moved(-window.left, -window.top).scaled(scale)
            part = box.clipped(tile)
            spans = part.width > LEAST_SHOWN * width and part.height > min(LEAST_SHOWN * height, box.height / 2)
            if min(part.width, part.height) >= view.least / 2 and (box.share_in(tile) > LEAST_SHOWN or spans):
                shown.append(replace(item, box=part))
        return cut(resized(cut(pixels, window), scale), tile), shown


def _placed(
    width: float, height: float, page: Pixels, items: list[Detection], chance: random.Random, margin: float
) -> Box:
    right, bottom = max(page.shape[1] - width, 0), max(page.shape[0] + margin - height, -margin)
    left, top = chance.uniform(0, right), chance.uniform(-margin, bottom)
    if right < width / 4 and chance.random() < END_SHARE:
        top = chance.choice((-margin, -margin, bottom))
    elif items and chance.random() < AIMED_SHARE:
        label = chance.choice(sorted({item.label for item in items}))
        aim = chance.choice([item.box for item in items if item.label == label])
        left = min(max(aim.centre_x - chance.uniform(0.1, 0.9) * width, 0), right)
        top = min(max(aim.centre_y - chance.uniform(0.1, 0.9) * height, -margin), bottom)
    return Box(0, 0, width, height).rounded().moved(round(left), round(top))


def _paste(source: Example, target: Example, chance: random.Random) -> None:
    """Copy elements, with what they hold, to the same place in the target wherever that is free."""
    for item in chance.sample(source[1], min(len(source[1]), MOST_PASTED)):
        if not any(item.box.share_in(other.box) for other in target[1]):
            target[0][item.box.window] = source[0][item.box.window]
            target[1].extend(inner for inner in source[1] if item.box.holds(inner.box))


def _recoloured(pixels: Pixels, chance: random.Random) -> Pixels:
    """Greys stay as they are, or are inverted into a dark theme."""
    if chance.random() < RECOLOURED_SHARE:
        pixels = np.asarray(cv2.transform(pixels, np.eye(3)[chance.sample(range(3), 3)]), np.uint8)
    return np.invert(pixels) if chance.random() < INVERTED_SHARE else pixels
