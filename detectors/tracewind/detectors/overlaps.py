"""Choose among boxes that overlap."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from tracewind.core.detections import Detection
from tracewind.core.geometry import Box

# DOne's box optimisation.
RIVAL_IOU = 0.2
BETTER = 1.2  # The ratio of scores at which a larger box replaces a smaller one.

SAME_BOX_IOU = 0.7
INSIDE = 0.9  # Of the inner box's area.
# A card may be a photo, a table or a chart as well.
ONE_OR_ANOTHER = ("photo", "logo", "icon", "button", "field", "select", "checkbox", "heading", "link", "chart")
NEVER_HOLDS = {
    "button": ("heading", "link"),
    "field": ("heading", "link"),
    "select": ("heading", "link"),
    "logo": ("heading", "link", "icon"),
    "chart": ("heading", "link", "icon"),
    "heading": ("link",),
}


def corners(boxes: Iterable[Box]) -> NDArray[np.float64]:
    return np.array(list(boxes), float).reshape(-1, 4)


def areas(boxes: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.maximum(boxes[:, 2:] - boxes[:, :2], 0).prod(axis=1))


def shared_areas(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    """For each pair."""
    sides = np.minimum(first[:, None, 2:], second[:, 2:]) - np.maximum(first[:, None, :2], second[:, :2])
    return np.asarray(np.maximum(sides, 0).prod(axis=2))


def ious(first: NDArray[np.float64], second: NDArray[np.float64]) -> NDArray[np.float64]:
    shared = shared_areas(first, second)
    return np.asarray(shared / np.maximum(areas(first)[:, None] + areas(second) - shared, 1e-9))


def alike_groups(boxes: NDArray[np.float64], scores: NDArray[np.float64], iou: float) -> list[NDArray[np.intp]]:
    """Non-maximum suppression that keeps the losers: each group is a best box, then those that it suppresses."""
    waiting = np.argsort(-scores, kind="stable")
    groups = []
    while waiting.size:
        alike = ious(boxes[waiting[:1]], boxes[waiting])[0] > iou
        alike[0] = True
        groups.append(waiting[alike])
        waiting = waiting[~alike]
    return groups


def reconciled(elements: Sequence[Detection]) -> list[Detection]:
    """Drop what a surer element of another class explains: its own box under another name, or its lettering."""
    boxes = corners(item.box for item in elements)
    scores, labels = np.array([item.score for item in elements]), np.array([item.label for item in elements])
    single = np.isin(labels, ONE_OR_ANOTHER)
    explains = (ious(boxes, boxes) > SAME_BOX_IOU) & single[:, None] & single
    inside = shared_areas(boxes, boxes) > INSIDE * areas(boxes)
    for holder, parts in NEVER_HOLDS.items():
        explains |= inside & (labels == holder)[:, None] & np.isin(labels, parts)
    explained = np.count_nonzero(explains & (scores[:, None] > scores), axis=0)
    return [item for item, dropped in zip(elements, explained, strict=True) if not dropped]


def optimised(items: Sequence[Detection]) -> list[Detection]:
    """By rising area, a box replaces the kept ones that it overlaps if it is clearly better than all of them."""
    ordered = sorted(items, key=lambda item: (item.box.area, -item.score))
    boxes = corners(item.box for item in ordered)
    scores = np.array([item.score for item in ordered])
    kept = np.zeros(len(ordered), bool)
    for number, score in enumerate(scores):
        rivals = kept & (ious(boxes[number : number + 1], boxes)[0] > RIVAL_IOU)
        if (score > BETTER * scores[rivals]).all():
            kept[rivals] = False
            kept[number] = True
    return [item for item, keep in zip(ordered, kept, strict=True) if keep]
