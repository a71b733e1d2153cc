"""Take the shadow that a sidebar casts out of the plate. It would tie together all that it falls on."""

from dataclasses import replace

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.scene.shapes.plate import Plate

WIDEST_SIDEBAR = 400  # CSS pixels.
LOWEST_SIDEBAR = 300
REACH = 44
NEAR = 8  # In which a shadow has begun to fade.
EDGE = 12  # Of 255, between neighbouring columns.
STEEPEST = 6
FAINTEST = 10  # In all.
AGREEING = 0.6  # Of the rows.
ROWS = 200  # That are looked at.


def without_cast_shadow(plate: Plate) -> Plate:
    """What is common to most rows is the shadow, whatever lies under it."""
    height, width = plate.pixels.shape[:2]
    if height < LOWEST_SIDEBAR or width < 2 * WIDEST_SIDEBAR:
        return plate
    rows = plate.pixels[:: max(height // ROWS, 1), : WIDEST_SIDEBAR + REACH + 2]
    grey = cv2.cvtColor(np.ascontiguousarray(rows), cv2.COLOR_RGB2GRAY).astype(np.float32)
    edges = np.flatnonzero(np.abs(np.median(np.diff(grey[:, :WIDEST_SIDEBAR]), axis=0)) > EDGE)
    for start in edges + 1:
        if start not in edges and (gains := _gains(grey[:, start : start + REACH + 1])) is not None:
            pixels = plate.pixels.copy()
            strip = pixels[:, start : start + len(gains)]
            strip[:] = (strip * gains[:, None]).round().clip(0, 255)
            return replace(plate, pixels=pixels)
    return plate


def _gains(grey: NDArray[np.float32]) -> NDArray[np.float32] | None:
    """For each column, if they lighten smoothly. Another edge on the way is no part of the shadow."""
    steps = np.diff(grey)
    usual = np.median(steps, axis=0)
    smooth = np.abs(usual) <= STEEPEST
    fading = np.concatenate([[0], np.cumsum(usual * smooth)])
    near = (steps * smooth)[:, :NEAR].sum(axis=1)
    if fading[-1] < FAINTEST or not smooth[1:NEAR].all() or (near > FAINTEST / 4).mean() < AGREEING:
        return None
    levels = max(float(np.median(grey[:, 0])), 1) + fading
    return np.asarray(levels[-1] / levels.clip(1), np.float32)
