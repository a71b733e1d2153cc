"""Find and spell lines of text with the PP-OCR models that rapidocr ships.

We run the models ourselves, since we need each character's position and only upright lines.
"""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Box, hull
from tracewind.core.progress import Progress
from tracewind.core.runtime import open_session
from tracewind.scene.text.blanks import Tile, drawn_columns, drawn_rows, nearest_kept, tiles
from tracewind.scene.text.leftovers import leftover_boxes

STRIDE = 32  # The detector's input is a multiple of this.
TEXT_PROBABILITY = 0.3
LINE_PROBABILITY = 0.45
UNCLIP = 1.6  # The detector marks a line's shrunken core; this is the ratio that restores it.
SAME_LINE = 0.55  # Of the taller box: the height that two pieces of one line share.
SAME_GROUND = 60  # Of 255.
LINE_HEIGHT = 48  # Of the recogniser's input.
LONGEST_LINE = 4800  # Of the recogniser's input.
LEAST_CONFIDENCE = 0.5
SURE = 0.95
MOST_WORKERS = 8
MOST_TILES_AT_ONCE = 3  # Each takes a hundred megabytes or more.


@dataclass(frozen=True)
class Reading:
    box: Box  # Loose, in CSS pixels.
    text: str  # Empty if it could not be spelt.
    positions: tuple[float, ...]  # Roughly the centre of each character.
    confidences: tuple[float, ...]


@dataclass(frozen=True)
class Models:
    detector: Any
    recogniser: Any
    alphabet: tuple[str, ...]


@cache
def models() -> Models:
    folder = distribution("rapidocr").locate_file("rapidocr/models")
    # Lines run side by side, which scales better than splitting each one.
    detector, recogniser = (open_session(Path(f"{folder}/PP-OCRv6_{job}_small.onnx"), 1) for job in ("det", "rec"))
    characters = recogniser.get_modelmeta().custom_metadata_map["character"].rstrip("\n").split("\n")
    return Models(detector, recogniser, ("", *characters, " "))


def read(design: Design, page: Pixels, progress: Progress) -> Iterator[Reading]:
    """`page` is the design at CSS resolution; lines are found there, and spelt from the full pixels.

    Later lines are being spelt while the caller works on the first.
    """
    loaded = models()

    def spell(box: Box) -> Reading | None:
        progress.check()
        return _spell(loaded, design, box)

    boxes = _joined(_line_boxes(_text_probability(loaded, page, progress)), page)
    with _workers(MOST_WORKERS) as pool:
        firsts = pool.map(spell, boxes)
        seconds = pool.map(spell, leftover_boxes(page, boxes))
        yield from (reading or Reading(box, "", (), ()) for box, reading in zip(boxes, firsts, strict=True))
        yield from filter(_is_sure, filter(None, seconds))


@contextmanager
def _workers(most: int) -> Iterator[ThreadPoolExecutor]:
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, most))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _is_sure(reading: Reading) -> bool:
    """The recogniser finds letters in any icon, so it must be surer of what the detector did not find."""
    return median(reading.confidences) > SURE and (reading.text.isdigit() or sum(map(str.isalnum, reading.text)) >= 3)


def _network_input(pixels: Pixels) -> NDArray[np.float32]:
    return np.asarray(cv2.dnn.blobFromImage(pixels, 1 / 127.5, mean=(127.5,) * 3, swapRB=True), np.float32)


def _text_probability(loaded: Models, page: Pixels, progress: Progress) -> NDArray[np.float32]:
    rows = drawn_rows(page)
    if not rows.size:
        return np.zeros(page.shape[:2], np.float32)
    shortened = page[rows]

    def detect(tile: Tile) -> NDArray[np.float32]:
        progress.check()
        return _tile_probability(loaded, shortened[tile.seen])[tile.own]

    with _workers(MOST_TILES_AT_ONCE) as pool:
        return np.vstack(list(pool.map(detect, tiles(shortened))))[nearest_kept(rows, len(page))]


def _tile_probability(loaded: Models, tile: Pixels) -> NDArray[np.float32]:
    height, width = tile.shape[:2]
    columns = drawn_columns(tile)
    if not columns.size:
        return np.zeros((height, width), np.float32)
    narrowed = tile.take(columns, axis=1)
    padded = cv2.copyMakeBorder(narrowed, 0, -height % STRIDE, 0, -len(columns) % STRIDE, cv2.BORDER_REPLICATE)
    output: NDArray[np.float32] = loaded.detector.run(None, {"x": _network_input(np.asarray(padded, np.uint8))})[0]
    return output[0, 0, :height].take(nearest_kept(columns, width), axis=1)


def _line_boxes(probability: NDArray[np.float32]) -> list[Box]:
    cores = cv2.dilate((probability > TEXT_PROBABILITY).astype(np.uint8), np.ones((2, 2), np.uint8))
    page = Box(0, 0, probability.shape[1], len(probability))
    boxes = []
    for left, top, width, height, _ in cv2.connectedComponentsWithStats(cores)[2][1:].tolist():
        core = Box(left, top, left + width - 1, top + height - 1)
        if min(width, height) > 3 and probability[core.window].mean() > LINE_PROBABILITY:
            boxes.append(core.grown(core.area * UNCLIP / (2 * (core.width + core.height))).clipped(page).rounded())
    return boxes


def _joined(boxes: list[Box], page: Pixels) -> list[Box]:
    """The words of a large heading are found one by one, in boxes that overlap and would be read twice."""
    lines: list[Box] = []
    for box in sorted(boxes):
        for index, line in enumerate(lines):
            if line.bottom <= box.top or box.bottom <= line.top:
                continue
            shorter, taller = sorted((line.height, box.height))
            in_line = line.overlap_x(box) > 0 and line.overlap_y(box) > max(0.85 * shorter, SAME_LINE * taller)
            if (
                in_line
                and np.ptp([np.median(page[each.window], axis=(0, 1)) for each in (line, box)], axis=0).max()
                < SAME_GROUND
            ):
                lines[index] = hull([line, box])
                break
        else:
            lines.append(box)
    return lines


def _spell(loaded: Models, design: Design, box: Box) -> Reading | None:
    crop = design.pixels[box.scaled(design.scale).window]
    if not crop.size:
        return None
    width = min(max(round(LINE_HEIGHT * box.width / box.height / 8) * 8, 16), LONGEST_LINE)
    smoothing = cv2.INTER_AREA if len(crop) > LINE_HEIGHT else cv2.INTER_CUBIC
    line = _network_input(np.asarray(cv2.resize(crop, (width, LINE_HEIGHT), interpolation=smoothing), np.uint8))
    padding = LINE_HEIGHT // 3  # The model was trained on padded lines, and drops a last letter without it.
    steps = loaded.recogniser.run(None, {"x": np.pad(line, ((0, 0), (0, 0), (0, 0), (0, padding)))})[0][0]
    best = steps.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))
    spans = [(start, end) for start, end in zip(starts, [*starts[1:], len(best)], strict=True) if best[start]]
    confidences = tuple(float(steps[start:end, best[start]].max()) for start, end in spans)
    text = "".join(loaded.alphabet[best[start]][0] for start, _ in spans)
    if not text.strip() or np.mean(confidences) < LEAST_CONFIDENCE:
        return None
    step_width = box.width * (width + padding) / width / len(best)
    return Reading(box, text, tuple(box.left + (start + end) / 2 * step_width for start, end in spans), confidences)
