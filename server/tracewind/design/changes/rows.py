"""What the rows of a column of sections hold: content, blank, or the seam between two grounds."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels

CONTENT_STEP = 14  # Of 255, between a blurred row and the next but one. JPEG's ringing stays below it.
SEAM_STEP = 3  # Of 255, between two rows.
SEAM_SHARE = 0.9  # Of the width.
CALM_SHARE = 0.5  # On one side of a seam, less of the width than this changes: a photo has no seams.
SEAM_REACH = 3  # Pixels over which a seam, or a rule with its two, is smeared.
SECTION_GAP = 56  # Pixels of blank that part two sections on one ground, as when a page is planned.

Stretch = tuple[int, int]  # From a row, up to another.


@dataclass(frozen=True, eq=False)
class Rows:
    pixels: Pixels

    def __len__(self) -> int:
        return len(self.pixels)

    @cached_property
    def seams(self) -> list[int]:
        """Each is the first row of a ground. A rule belongs to what is above it."""
        steps = np.pad(_steps(self.pixels, 1), ((1, 0), (0, 0)))
        stepping = steps > SEAM_STEP
        share = stepping.mean(axis=1)
        found = []
        for top, bottom in stretches((share > SEAM_SHARE) & stepping[:, 0] & stepping[:, -1], SEAM_REACH):
            above, below = share[max(top - 2 * SEAM_REACH, 0) : top], share[bottom : bottom + 2 * SEAM_REACH]
            if bottom - top <= 3 * SEAM_REACH and min(_mean(above), _mean(below)) < CALM_SHARE:
                strength = steps[top:bottom].mean(axis=1)
                found.append(top + int(np.nonzero(strength >= strength.max() / 2)[0][-1]))
        return found

    @cached_property
    def busy(self) -> NDArray[np.bool_]:
        steps = _steps(np.asarray(cv2.GaussianBlur(self.pixels, (0, 0), 1), np.uint8), 2)
        busy = np.zeros(len(self), bool)
        busy[1 : len(steps) + 1] = steps.max(axis=1, initial=0) > CONTENT_STEP
        for seam in (0, *self.seams, len(self)):
            busy[max(seam - SEAM_REACH - 1, 0) : seam + SEAM_REACH + 1] = False
        return busy

    def content(self, top: int, bottom: int) -> Stretch | None:
        top = max(top, 0)
        (rows,) = np.nonzero(self.busy[top : max(bottom, 0)])
        return (top + int(rows[0]), top + int(rows[-1]) + 1) if len(rows) else None

    @cached_property
    def partings(self) -> list[Stretch]:
        """Where one section may end and the next begin: at a seam, or anywhere in a wide blank that has none."""
        seams = (0, *self.seams, len(self))
        gaps = [
            (top, bottom)
            for top, bottom in stretches(~self.busy)
            if bottom - top >= SECTION_GAP and not any(top <= seam <= bottom for seam in seams)
        ]
        return sorted([*gaps, *((seam, seam) for seam in seams)])


def stretches(marked: NDArray[np.bool_], bridge: int = 0) -> list[Stretch]:
    """The runs of marked rows. `bridge` unmarked ones do not end a run."""
    (rows,) = np.nonzero(marked)
    runs = np.split(rows, np.nonzero(np.diff(rows) > bridge + 1)[0] + 1)
    return [(int(run[0]), int(run[-1]) + 1) for run in runs if len(run)]


def _steps(pixels: Pixels, apart: int) -> Pixels:
    """How much each pixel differs from the one below it, in the channel that differs most."""
    upper, lower = pixels[:-apart], pixels[apart:]
    step = np.maximum(upper, lower) - np.minimum(upper, lower)
    return np.asarray(np.maximum(np.maximum(step[..., 0], step[..., 1]), step[..., 2]), np.uint8)


def _mean(values: NDArray[np.float64]) -> float:
    return float(values.mean()) if len(values) else 0
