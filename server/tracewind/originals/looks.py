"""A few hundred bytes that say roughly what an image looks like, by which thousands are narrowed down to a few."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

Floats = NDArray[np.float32]

SEEN_SIDE = 160  # Pixels: the longer side of an image while it is described.
GRID = 10  # Cells each way, of a view.
THUMBNAIL_AREA = 2000  # Pixels.
INK = 0.2  # Of the strongest contrast with the ground. What is fainter does not count towards a drawing's box.
FAINTEST = 10  # Of 255.
SEE_THROUGH = 0.02  # The share of an image from which its transparency matters.
LUMA_BINS = 10
CHROMA_STEPS = (104, 118, 125, 132, 139, 153)  # Closer around grey, where most of any photo lies.
COLOUR_BINS = LUMA_BINS * (len(CHROMA_STEPS) + 1) ** 2
WHITE, BLACK = np.full(3, 255, np.float32), np.zeros(3, np.float32)


@dataclass(frozen=True, eq=False)
class View:
    """The part of an image that shows on some ground."""

    box: Box  # In shares of the image's sides.
    cells: Pixels


def views_of(pixels: Pixels) -> list[View]:
    """White parts vanish on white, and black ones on black, so a drawing may have several."""
    height, width = pixels.shape[:2]
    image = pixels.astype(np.float32)
    if is_opaque(pixels):
        boxes = [Box(0, 0, width, height)]
        rim = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])[:, :3]
        if np.abs(rim - (ground := np.median(rim, axis=0))).mean() < FAINTEST:
            boxes += filter(None, [ink_box(image[..., :3] - ground)])
    else:
        inks = (image[..., 3:], *(on_ground(image, ground) - ground for ground in (WHITE, BLACK)))
        boxes = list(filter(None, map(ink_box, inks)))
    distinct = [box for index, box in enumerate(boxes) if all(box.iou(other) < 0.93 for other in boxes[:index])]
    return [
        View(Box(*np.divide(box, (width, height) * 2).tolist()), cells_of(image[box.window]).round().astype(np.uint8))
        for box in distinct
    ]


def is_opaque(pixels: Pixels) -> bool:
    return bool(pixels[..., 3].mean() > 255 * (1 - SEE_THROUGH))


def on_ground(image: Floats, ground: Floats) -> Floats:
    return np.asarray(image[..., :3] + ground * (1 - image[..., 3:] / 255), np.float32)


def ink_box(contrast: Floats) -> Box | None:
    strength = strongest(np.abs(contrast))
    left, top, width, height = cv2.boundingRect((strength > max(INK * strength.max(), FAINTEST)).astype(np.uint8))
    return Box(left, top, left + width, top + height) if width else None


def strongest(channels: Floats) -> Floats:
    """Of each pixel. It is many times quicker than `max` along the last axis."""
    return np.asarray(np.maximum.reduce([channels[..., index] for index in range(channels.shape[-1])]))


def cells_of(image: Floats) -> Floats:
    return blurred(resized(image, GRID, GRID), 0.7)


def thumbnail_of(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    factor = (THUMBNAIL_AREA / (width * height)) ** 0.5
    return resized(pixels[..., :3].astype(np.float32), width * factor, height * factor).round().astype(np.uint8)


def colours_of(thumbnail: Pixels) -> Pixels:
    """The roots of a histogram's shares, so that the product of two says how far they overlap."""
    luma, red, blue = cv2.cvtColor(thumbnail, cv2.COLOR_RGB2YCrCb).reshape(-1, 3).astype(int).T
    steps = len(CHROMA_STEPS) + 1
    bins = (luma * LUMA_BINS // 256 * steps + np.digitize(red, CHROMA_STEPS)) * steps + np.digitize(blue, CHROMA_STEPS)
    return np.asarray(np.rint(255 * np.sqrt(np.bincount(bins, minlength=COLOUR_BINS) / len(bins))), np.uint8)


def resized(image: Floats, width: float, height: float) -> Floats:
    size = max(round(width), 1), max(round(height), 1)
    grows = size[0] > image.shape[1] and size[1] > image.shape[0]
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_LINEAR if grows else cv2.INTER_AREA), np.float32)


def blurred(image: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(image, (0, 0), sigma, borderType=cv2.BORDER_REPLICATE), np.float32)
