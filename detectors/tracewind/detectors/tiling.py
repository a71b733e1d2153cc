"""Run a model over a page of any size, tile by tile, and join what the seams cut."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol, cast, get_args

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.detections import Detection, ElementLabel, RegionLabel
from tracewind.core.geometry import Box, hull
from tracewind.detectors.network import Outputs
from tracewind.detectors.overlaps import alike_groups
from tracewind.detectors.views import MARGIN, View, cut, resized, starts

# Lengths are in the model's pixels.
LARGEST_TILE = (2048, 2048)  # For a model that takes any size; it bounds the memory.
STRIDE = 32
OVERLAP = 96  # So that every small thing lies whole in some tile.
AT_SEAM = 6
BLANK = 2  # Levels of 255 from the ground.
KEPT_BLANK = 64  # Of a blank margin, so that what lies beside it is seen on its ground.
SAME_IOU = 0.5
KNOWN = frozenset(get_args(RegionLabel) + get_args(ElementLabel))


class Model(Protocol):
    labels: dict[int, str]
    tile: tuple[int, int] | None

    def run(self, tile: Pixels) -> Outputs: ...


@dataclass(frozen=True)
class Piece:
    found: Detection
    tile: Box


def seen_in(model: Model, view: View, pixels: Pixels) -> list[Detection]:
    scale = view.scale_for(pixels.shape[1])
    shrunk = resized(pixels, scale)
    page = Box(0, 0, shrunk.shape[1], shrunk.shape[0])
    found: list[Piece] = []
    for tile in _tiles(page if model.tile else _without_blank_margins(shrunk), model.tile):
        earlier = [piece for piece in found if piece.found.box.grown(AT_SEAM).share_in(tile)]
        for item in _distinct(model, model.run(cut(shrunk, tile)), tile, page):
            piece = Piece(item, tile)
            for other in [other for other in earlier if _same(piece, other)][:1]:
                piece = _joined(piece, other)
                earlier.remove(other)
                found.remove(other)
            found.append(piece)
    wanted = (piece.found for piece in found if min(piece.found.box.width, piece.found.box.height) >= view.least)
    return [replace(item, box=item.box.scaled(1 / scale)) for item in wanted]


def _without_blank_margins(pixels: Pixels) -> Box:
    """It starts on the model's grid, so that the boxes barely depend on how much was left out."""
    corners = pixels[[0, 0, -1, -1], [0, -1, 0, -1]].astype(float)
    blank = cv2.inRange(pixels, corners.max(axis=0) - BLANK, corners.min(axis=0) + BLANK)
    left, top, width, height = cv2.boundingRect(cv2.bitwise_not(blank))
    kept = Box(left, top, left + width, top + height).grown(KEPT_BLANK)
    on_grid = Box(kept.left // STRIDE * STRIDE, kept.top // STRIDE * STRIDE, kept.right, kept.bottom)
    return on_grid.clipped(Box(0, 0, pixels.shape[1], pixels.shape[0]))


def _tiles(area: Box, size: tuple[int, int] | None) -> Iterator[Box]:
    lengths = int(area.width), int(area.height) + 2 * MARGIN
    width, height = size or map(_even_side, lengths, LARGEST_TILE)
    for top in starts(lengths[1], height, OVERLAP):
        for left in starts(lengths[0], width, OVERLAP):
            yield Box(0, 0, width, height).moved(area.left + left, area.top + top - MARGIN)


def _even_side(length: int, most: int) -> int:
    count = len(starts(length, most, OVERLAP))
    return STRIDE * math.ceil((length + (count - 1) * OVERLAP) / count / STRIDE)


def _distinct(model: Model, outputs: Outputs, tile: Box, page: Box) -> Iterator[Detection]:
    """A thing's many boxes become their mean, weighed by score."""
    for number in np.unique(outputs.classes):
        if (label := model.labels[int(number)]) in KNOWN:
            own = outputs.classes == number
            boxes, scores = outputs.boxes[own].astype(float), outputs.scores[own].astype(float)
            for group in alike_groups(boxes, scores, SAME_IOU):
                edges = np.average(boxes[group], axis=0, weights=scores[group] ** 2).tolist()
                box = Box(*edges).moved(tile.left, tile.top).clipped(tile).clipped(page)
                if box.area:
                    yield Detection(cast(ElementLabel, label), float(scores[group[0]]), box)


def _same(new: Piece, old: Piece) -> bool:
    """Whether two tiles show the same thing in the strip that they share."""
    if new.found.label != old.found.label:
        return False
    strip = new.tile.clipped(old.tile)
    first, second = new.found.box.clipped(strip), old.found.box.clipped(strip)
    shared = first.clipped(second).area
    return shared > SAME_IOU * (first.area + second.area - shared)


def _joined(new: Piece, old: Piece) -> Piece:
    """Each edge comes from the surer piece, unless a seam cut that one there."""
    surer, other = sorted((new, old), key=lambda piece: -piece.found.score)
    whole = hull((new.found.box, old.found.box))
    edges = (
        joint if abs(edge - seam) <= AT_SEAM else edge
        for edge, seam, joint in zip(surer.found.box, surer.tile, whole, strict=True)
    )
    return Piece(replace(surer.found, box=Box(*edges)), hull((surer.tile, other.tile)))
