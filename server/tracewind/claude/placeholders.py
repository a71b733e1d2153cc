"""Give each placeholder the picture that stands in its place in the design, as ScreenCoder does."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from tracewind.core.geometry import Box, hull

GOOD_MATCH = 0.4  # Complete IoU. Below it, a placeholder stays empty rather than showing the wrong picture.
FITTING_PAIRS = 2  # One pair would fit any transform perfectly.
MOST_STRETCH = 1.5  # A layout that differs by more is another layout.


def matched(placeholders: Sequence[Box], rendered: Box, pictures: Sequence[Box], section: Box) -> dict[int, int]:
    """From placeholders to pictures, by index. `rendered` and `section` are the boxes around each."""
    if not (placeholders and pictures and rendered.area):
        return {}
    boxes = [_carried(box, rendered, section) for box in placeholders]
    options = [_assigned(boxes, pictures)]
    if len(options[0]) >= FITTING_PAIRS:
        # All may be off in one way, as under a heading that wraps: fit that, and assign again.
        ours = hull(boxes[index] for index in options[0])
        theirs = hull(pictures[index] for index, _ in options[0].values())
        stretches = (ours.width / theirs.width, ours.height / theirs.height)
        if all(1 / MOST_STRETCH < each < MOST_STRETCH for each in stretches):
            options.append(_assigned([_carried(box, ours, theirs) for box in boxes], pictures))
    best = max(options, key=lambda pairs: sum(score for _, score in pairs.values()))
    return {index: picture for index, (picture, score) in best.items() if score >= GOOD_MATCH}


def complete_iou(first: Box, second: Box) -> float:
    """IoU, less penalties for the distance of the centres and for unlike proportions."""
    overlap, around = first.iou(second), hull((first, second))
    apart = math.dist((first.centre_x, first.centre_y), (second.centre_x, second.centre_y))
    angles = math.atan2(first.width, first.height) - math.atan2(second.width, second.height)
    shape = (2 / math.pi * angles) ** 2
    distance = (apart / (math.hypot(around.width, around.height) or 1)) ** 2
    return overlap - distance - (shape**2 / (1 - overlap + shape) if shape else 0)


def _assigned(boxes: Sequence[Box], pictures: Sequence[Box]) -> dict[int, tuple[int, float]]:
    scores = np.array([[complete_iou(box, picture) for picture in pictures] for box in boxes])
    rows, columns = linear_sum_assignment(-scores)
    return {int(row): (int(column), float(scores[row, column])) for row, column in zip(rows, columns, strict=True)}


def _carried(box: Box, source: Box, target: Box) -> Box:
    """By the affine transform that takes the source to the target."""
    across, down = target.width / source.width, target.height / source.height
    left, top, right, bottom = box.moved(-source.left, -source.top)
    return Box(left * across, top * down, right * across, bottom * down).moved(target.left, target.top)
