"""Whose boxes count for each class of element."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from tracewind.core.detections import Detection
from tracewind.core.geometry import Box
from tracewind.detectors.overlaps import alike_groups, corners

Route = Literal["yolo", "detr", "both"]
Routing = Mapping[str, Route]
AGREEING_IOU = 0.55


def routed(yolo: Sequence[Detection], detr: Sequence[Detection], routing: Routing) -> list[Detection]:
    """A class that the table lacks is taken from both."""
    found = []
    for label in sorted({item.label for item in (*yolo, *detr)}):
        first, second = ([item for item in items if item.label == label] for items in (yolo, detr))
        route = routing.get(label, "both")
        found += first if route == "yolo" else second if route == "detr" else pooled(first + second)
    return found


def pooled(items: Sequence[Detection]) -> list[Detection]:
    """Boxes of one class that agree become one, which is surer than any of them."""
    boxes, scores = corners(item.box for item in items), np.array([item.score for item in items])
    return [
        replace(
            items[group[0]],
            score=float(1 - (1 - scores[group[0]]) * np.prod(1 - scores[group[1:]] / 2)),
            box=Box(*np.average(boxes[group], axis=0, weights=scores[group] ** 2).tolist()),
        )
        for group in alike_groups(boxes, scores, AGREEING_IOU)
    ]
