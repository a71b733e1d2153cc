"""How alike two pictures of a page look.

They are compared in tiles about as high as a line of text, each at the shift that suits it best. A tile counts by how
much there is to see in it, so that a missing caption is not lost in an empty band.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels

Shares = NDArray[np.float32]

TILE = 24  # CSS pixels.
FORGIVEN_SHIFT = 4  # CSS pixels each way: one step of the spacing scale.
SOFTENING = 1.2  # CSS pixels. It hides how glyphs were smoothed, and leaves their shapes.
NOISE = 3  # Of 255: what JPEG adds to a flat colour.
CLEARLY_OTHER = 12  # Of 255: two flat colours that differ by this much more have nothing in common.
BUSY = 4  # Of 255: a tile whose pixels stray this far from their mean counts in full.
EMPTY_WEIGHT = 0.03  # Of a tile that is the same flat colour in both.


@dataclass(frozen=True, eq=False)
class Likeness:
    score: float  # From 0 to 1.
    difference: Shares  # For each pixel of the design, from 0 for the same to 1.


def likeness(design: Pixels, render: Pixels) -> Likeness:
    """Both are in CSS pixels and start at the same corner. What only one of them has counts as wrong."""
    height, width = (min(sides) for sides in zip(design.shape[:2], render.shape[:2], strict=True))
    difference = np.ones(design.shape[:2], np.float32)
    if not height or not width:
        return Likeness(0, difference)
    wanted, got = (_softened(each[:height, :width]) for each in (design, render))
    shifted = _shifted_onto(wanted, got)
    errors = np.maximum(_largest_channel(cv2.absdiff(wanted, shifted)) - NOISE, 0)
    error, detail = _tile_means(errors), np.maximum(_detail(wanted), _detail(shifted))
    # A stray line has little area, so it is measured against the tile's own detail.
    wrong = np.minimum(error / np.where(detail < 1, CLEARLY_OTHER, np.maximum(detail, BUSY)), 1)
    weights = np.clip(np.maximum(detail / BUSY, wrong), EMPTY_WEIGHT, 1)
    shown = np.minimum(errors / _spread(np.maximum(detail, CLEARLY_OTHER)), 1) * np.sqrt(_spread(wrong))
    difference[:height, :width] = shown[:height, :width]
    shared = _share(len(design), len(render)) * _share(design.shape[1], render.shape[1])
    return Likeness(float((1 - np.average(wrong, weights=weights)) * shared), difference)


def _share(length: int, other: int) -> float:
    return min((min(length, other) + FORGIVEN_SHIFT) / max(length, other), 1)


def _softened(pixels: Pixels) -> Pixels:
    """And filled up to whole tiles."""
    below, beside = (-side % TILE for side in pixels.shape[:2])
    whole = cv2.copyMakeBorder(pixels, 0, below, 0, beside, cv2.BORDER_REFLECT)
    return np.asarray(cv2.GaussianBlur(whole, (0, 0), SOFTENING))


def _shifted_onto(wanted: Pixels, got: Pixels) -> Pixels:
    """Each tile of `got`, taken from the place nearby at which it is most like `wanted`."""
    reach, (height, width) = FORGIVEN_SHIFT, wanted.shape[:2]
    wider = cv2.copyMakeBorder(got, reach, reach, reach, reach, cv2.BORDER_REPLICATE)
    wanted_grey, wider_grey = (cv2.cvtColor(each, cv2.COLOR_RGB2GRAY) for each in (wanted, wider))
    shifts = np.array(sorted(product(range(2 * reach + 1), repeat=2), key=lambda at: np.hypot(*np.subtract(at, reach))))
    costs = [_tile_sums(cv2.absdiff(wanted_grey, wider_grey[y : y + height, x : x + width])) for y, x in shifts]
    down, right = np.moveaxis(shifts[np.argmin(costs, axis=0)], -1, 0)
    rows, columns = np.indices(down.shape) * TILE
    tiles = np.lib.stride_tricks.sliding_window_view(wider, (TILE, TILE, 3))[rows + down, columns + right, 0]
    return np.ascontiguousarray(tiles.swapaxes(1, 2)).reshape(wanted.shape)


def _detail(pixels: Pixels) -> Shares:
    """How far each tile's pixels stray from their mean."""
    size = (pixels.shape[1] // TILE, pixels.shape[0] // TILE)
    means = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))
    return _tile_means(_largest_channel(cv2.absdiff(pixels, means.repeat(TILE, 0).repeat(TILE, 1))))


def _largest_channel(pixels: cv2.typing.MatLike) -> Shares:
    return np.asarray(np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]), np.float32)


def _tile_sums(values: cv2.typing.MatLike) -> NDArray[np.int64]:
    rows = values.reshape(-1, TILE, values.shape[1]).sum(axis=1, dtype=np.uint16)
    return np.asarray(rows.reshape(len(rows), -1, TILE).sum(axis=2, dtype=np.int64))


def _tile_means(values: Shares) -> Shares:
    size = (values.shape[1] // TILE, values.shape[0] // TILE)
    return np.asarray(cv2.resize(values, size, interpolation=cv2.INTER_AREA))


def _spread(tiles: Shares) -> Shares:
    return tiles.repeat(TILE, 0).repeat(TILE, 1)
