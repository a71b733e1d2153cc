"""Average precision as COCO defines it, by class and by size."""

from collections.abc import Mapping, Sequence

import numpy as np

from tracewind.core.detections import Detection
from tracewind.detectors.overlaps import areas, corners, ious

Pages = Sequence[Sequence[Detection]]
ANY_SIZE = (0, np.inf)
SIZES: Mapping[str, tuple[float, float]] = {"small": (0, 32**2), "medium": (32**2, 96**2), "large": (96**2, np.inf)}
RECALLS = np.linspace(0, 1, 101)


def average_precision(
    found: Pages, truth: Pages, label: str, iou: float, size: tuple[float, float] = ANY_SIZE
) -> float | None:
    """None where the pages have nothing of that class and size. `size` bounds the area in square pixels."""
    verdicts: list[tuple[float, bool]] = []
    wanted = 0
    for page, true in zip(found, truth, strict=True):
        guesses = sorted((item for item in page if item.label == label), key=lambda item: -item.score)
        targets = corners(item.box for item in true if item.label == label)
        counts = (areas(targets) >= size[0]) & (areas(targets) < size[1])
        wanted += int(counts.sum())
        free = np.ones(len(targets), bool)
        for guess, overlaps in zip(guesses, ious(corners(item.box for item in guesses), targets), strict=True):
            near = free & (overlaps >= iou)
            if near.any():
                match = np.argmax(near * (overlaps + counts))
                free[match] = False
                verdicts += [(guess.score, True)] if counts[match] else []
            elif size[0] <= guess.box.area < size[1]:
                verdicts.append((guess.score, False))
    if not wanted:
        return None
    hits = np.cumsum([hit for _, hit in sorted(verdicts, key=lambda verdict: -verdict[0])])
    precisions = np.append(hits / np.arange(1, len(hits) + 1), 0)
    best_beyond = np.maximum.accumulate(precisions[::-1])[::-1]
    return float(best_beyond[np.searchsorted(hits / wanted, RECALLS)].mean())


def by_class(found: Pages, truth: Pages, iou: float, size: tuple[float, float] = ANY_SIZE) -> dict[str, float]:
    labels = sorted({item.label for page in truth for item in page})
    scores = {label: average_precision(found, truth, label, iou, size) for label in labels}
    return {label: score for label, score in scores.items() if score is not None}


def mean_precision(found: Pages, truth: Pages, iou: float, size: tuple[float, float] = ANY_SIZE) -> float | None:
    scores = by_class(found, truth, iou, size)
    return sum(scores.values()) / len(scores) if scores else None
