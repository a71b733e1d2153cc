"""Narrow a workspace's images down to the few that a part of a design might show."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.originals.index import VIEW, Entry
from tracewind.originals.looks import (
    COLOUR_BINS,
    Floats,
    blurred,
    cells_of,
    colours_of,
    ink_box,
    on_ground,
    resized,
    thumbnail_of,
)

SHAPE_SLACK = 0.08  # The logarithm of the ratio by which two boxes' proportions may differ, and two pixels more.
TONE_SLACK = 8  # Of 255, and half of the picture's contrast: how far the mean colours may differ.
FURTHEST_VIEW = 0.4  # Of the picture's contrast with its ground: the mean difference of the cells.
LEAST_LIKENESS = 0.85  # The correlation of two patterns of cells.
ROUNDING = 2  # Pixels. Their share of a small drawing's side is forgiven, since its box lies on whole ones.
SAME_VIEW = 0.05  # A distance so small needs no pattern, which a plain shape lacks.
LIKELIEST_VIEWS = 6
LIKELIEST_COLOURS = 16  # Images that are searched for a window.
LEAST_OVERLAP = 0.7  # Of their colours with the picture's.
ZOOMS = tuple(1.08**step for step in range(14))  # Up to 2.7. A smaller window tells too little.
TEXTURE = 0.8  # Pixels of a thumbnail. What is finer is blurred away, since windows are tried only on whole ones.
FURTHEST_WINDOW = 0.45  # Of the window's own variation.
LIKELIEST_WINDOWS = 4


@dataclass(frozen=True)
class Candidate:
    path: Path
    size: tuple[float, float]  # The file's own.
    place: Box  # Of the whole image, in the design.
    distance: float


class Library:
    def __init__(self, images: Sequence[Entry]) -> None:
        self._images = images
        views = np.frombuffer(b"".join(entry.views for entry in images), VIEW)
        self._owners = np.repeat(np.arange(len(images)), [len(entry.views) // VIEW.itemsize for entry in images])
        self._boxes, self._cells = views["box"], views["cells"]
        self._means = np.einsum("nijc->nc", self._cells, dtype=np.float32) / np.prod(self._cells.shape[1:3])
        shapes = np.array([entry.width / entry.height for entry in images])[self._owners]
        spans = self._boxes[:, 2:] - self._boxes[:, :2]
        self._shapes = np.log(shapes * spans[:, 0] / spans[:, 1])
        self._opaque = [index for index, entry in enumerate(images) if entry.colours]
        colours = np.frombuffer(b"".join(entry.colours for entry in images), np.uint8)
        self._colours = colours.reshape(-1, COLOUR_BINS).astype(np.float32) / 255**2

    def __len__(self) -> int:
        return len(self._images)

    def like(self, shown: Floats, box: Box, ground: Floats) -> list[Candidate]:
        """Those that look so, if all that they draw is in the box."""
        cells = cells_of(shown)
        contrast = float(np.abs(cells - ground).mean()) + 1
        slack = SHAPE_SLACK + 2 / min(box.width, box.height)
        near = np.flatnonzero(np.abs(self._shapes - np.log(box.width / box.height)) < slack)
        tones = np.abs(on_ground(self._means[near], ground) - cells.mean(axis=(0, 1))).max(axis=1)
        near = near[tones < TONE_SLACK + contrast / 2]
        differences = on_ground(self._cells[near].astype(np.float32), ground) - cells
        distances = np.abs(differences).mean(axis=(1, 2, 3)) / contrast
        # JPEG thins the colours of a small drawing, but leaves its pattern.
        patterns, pattern = _pattern(differences + cells - ground), _pattern(cells - ground)
        likenesses = np.einsum("nij,ij->n", patterns, pattern)
        distances[(likenesses < LEAST_LIKENESS - ROUNDING / min(shown.shape[:2])) & (distances > SAME_VIEW)] = np.inf
        found = []
        for rank in np.argsort(distances, kind="stable")[:LIKELIEST_VIEWS]:
            view = Box(*self._boxes[near[rank]].tolist())
            found.append(self._placed(self._owners[near[rank]], view, box, float(distances[rank])))
        return [each for each in found if each.distance < FURTHEST_VIEW]

    def holding(self, pixels: Pixels, box: Box) -> list[Candidate]:
        """The opaque ones that have a window which looks so."""
        small = thumbnail_of(pixels)
        overlaps = self._colours @ colours_of(small).astype(np.float32)
        ranks = np.argsort(-overlaps, kind="stable")[:LIKELIEST_COLOURS]
        shown = small.astype(np.float32)
        found = [self._window(self._opaque[rank], shown, box) for rank in ranks if overlaps[rank] > LEAST_OVERLAP]
        near = (each for each in found if each.distance < FURTHEST_WINDOW)
        return sorted(near, key=lambda each: each.distance)[:LIKELIEST_WINDOWS]

    def by_likeness(self, pixels: Pixels) -> list[Path]:
        """All of them, for a person to choose from. Other colours do not put the same drawing far behind."""
        shown, height, width = pixels.astype(np.float32), *pixels.shape[:2]
        ground = np.median(np.concatenate([shown[0], shown[-1], shown[:, 0], shown[:, -1]]), axis=0)
        ink = ink_box(shown - ground) or Box(0, 0, width, height)
        drawn, cells = on_ground(self._cells.astype(np.float32), ground), cells_of(shown[ink.window])
        shapes, shape = (np.abs(each - ground).sum(axis=-1) for each in (drawn, cells))
        lengths = np.linalg.norm(shapes, axis=(1, 2)) * np.linalg.norm(shape) + 1
        distances = np.abs(drawn - cells).mean(axis=(1, 2, 3)) / 255 - np.einsum("nij,ij->n", shapes, shape) / lengths
        ranked = (self._images[image].file for image in self._owners[np.argsort(distances, kind="stable")])
        return list(dict.fromkeys([*(each.path for each in self.holding(pixels, Box(0, 0, width, height))), *ranked]))

    def _window(self, image: int, shown: Floats, box: Box) -> Candidate:
        entry = self._images[image]
        whole = np.frombuffer(entry.thumbnail, np.uint8).reshape(-1, entry.thumbnail_width, 3).astype(np.float32)
        height, width = whole.shape[:2]
        cover = min(entry.width / box.width, entry.height / box.height)
        across, down = width * cover * box.width / entry.width, height * cover * box.height / entry.height
        tried, grey, small = [], blurred(_grey(whole), TEXTURE), _grey(shown)
        for zoom in ZOOMS:
            window = blurred(resized(small, across / zoom, down / zoom), TEXTURE)
            error, _, (left, top), _ = cv2.minMaxLoc(cv2.matchTemplate(grey, window, cv2.TM_SQDIFF))
            x, y = (left + window.shape[1] / 2) / width, (top + window.shape[0] / 2) / height
            half_x, half_y = across / zoom / width / 2, down / zoom / height / 2
            tried.append((max(error, 0) / window.size, Box(x - half_x, y - half_y, x + half_x, y + half_y)))
        error, view = min(tried)
        part = whole[
            Box(view.left * width, view.top * height, view.right * width, view.bottom * height).grown(0.5).window
        ]
        tint = float(np.square(np.subtract(cv2.mean(part), cv2.mean(shown))).sum()) / 3
        return self._placed(image, view, box, ((error + tint) / (float(shown.var(axis=(0, 1)).mean()) + 1)) ** 0.5)

    def _placed(self, image: int, view: Box, box: Box, distance: float) -> Candidate:
        """With the view, which is in shares of the image, lying on the box."""
        entry = self._images[image]
        width, height = box.width / view.width, box.height / view.height
        left, top = box.left - view.left * width, box.top - view.top * height
        return Candidate(entry.file, (entry.width, entry.height), Box(left, top, left + width, top + height), distance)


def _grey(image: Floats) -> Floats:
    return np.asarray(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), np.float32)


def _pattern(inks: Floats) -> Floats:
    """Where there is more ink and where less, as a vector of length 1 for each grid of cells."""
    strength = np.abs(inks) @ np.ones(3, np.float32)
    centred = strength - strength.mean(axis=(-2, -1), keepdims=True)
    return np.asarray(centred / (np.linalg.norm(centred, axis=(-2, -1), keepdims=True) + 1), np.float32)
