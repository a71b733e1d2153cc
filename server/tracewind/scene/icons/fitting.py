"""Draw an icon over some ink, and find the place, size and line width at which it covers it best."""

from dataclasses import dataclass

import cv2
import numpy as np

from tracewind.core.icons import Icon
from tracewind.scene.icons.drawing import Cover, Pose, draw

OVERSAMPLING = 2
SOFTENING = 0.6  # Pixels. It hides how edges were smoothed.
STROKES = (1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3, 3.5, 4)  # That people give an icon of 24 units.
OWN_STROKE_PULL = 0.25  # Pixels. Measuring a thin line is no more exact than this.
# How far one drawing may be bent to explain the ink, in pixels: across, down, outwards, at each edge, and in blur.
STEP_LIMITS = np.array([1, 1, 1, 0.12, 0.25])
STROKE_STEP_LIMIT = 0.6
DAMPING = 0.004  # Keeps a change at nothing where the ink cannot tell.
SPOT = 1 / 24  # Of the icon's size: the least part that tells one icon from another.


@dataclass(frozen=True)
class Fit:
    """The icon and its pose are already moved by what this drawing showed."""

    icon: Icon
    pose: Pose
    strength: float  # The ink's, where the icon covers a pixel in full.
    error: float  # What is left unexplained, as a share of the ink.
    flaw: float  # The same at the worst spot.


def fit(icon: Icon, pose: Pose, cover: Cover, *, keeps_stroke: bool = False) -> Fit:
    """One step of Gauss-Newton."""
    height, width = cover.shape
    fine = draw(icon, pose.scaled(OVERSAMPLING), width * OVERSAMPLING, height * OVERSAMPLING)
    rim = cv2.magnitude(*_slopes(fine)) * OVERSAMPLING
    drawn, thicker = (_soft(cv2.resize(each, (width, height), interpolation=cv2.INTER_AREA)) for each in (fine, rim))
    (across, down), ink = _slopes(drawn), _soft(cover)
    reach = max(icon.width, icon.height) * pose.unit / 2
    x, y = pose.left + icon.width * pose.unit / 2, pose.top + icon.height * pose.unit / 2
    outwards = (across * (np.arange(width) + 0.5 - x) + down * (np.arange(height)[:, None] + 0.5 - y)) / reach
    changes = np.stack([drawn, -across, -down, -outwards, thicker, cv2.Laplacian(drawn, -1)]).reshape(6, -1)
    limits = STEP_LIMITS.copy()
    if icon.stroke:
        limits[3] = 0 if keeps_stroke else STROKE_STEP_LIMIT
    changes[1:][limits == 0] = 0

    normal = changes @ changes.T
    weights = np.linalg.solve(normal + np.diag([1e-6, *[DAMPING * normal[0, 0] + 1e-6] * 5]), changes @ ink.ravel())
    step = np.clip(weights[1:] / max(weights[0], 1e-3), -limits, limits)
    bent = (changes[0] + step @ changes[1:]).reshape(cover.shape)
    strength = max(float((bent * ink).sum() / max((bent * bent).sum(), 1e-6)), 1e-3)
    left = ink - strength * bent
    spots = (cv2.GaussianBlur(each, (0, 0), max(2 * reach * SPOT, SOFTENING)) for each in (left, ink))
    worst, strongest = (float(np.abs(each).max()) for each in spots)

    right, lower, grown, thickened, _ = step.tolist()
    unit = pose.unit * max(1 + grown / reach, 0.5)
    moved = Pose(x + right - icon.width * unit / 2, y + lower - icon.height * unit / 2, unit)
    if icon.stroke and not keeps_stroke:
        icon = icon.stroked(min(max(icon.stroke + 2 * thickened / unit, STROKES[0] / 2), STROKES[-1]))
    return Fit(icon, moved, strength, float(np.linalg.norm(left) / np.linalg.norm(ink)), worst / strongest)


def usual_stroke(found: Fit, own: Icon) -> Icon:
    """The icon with its set's own line width if that is near enough, or else with a round one."""
    if (
        not (width := found.icon.stroke)
        or not own.stroke
        or abs(width - own.stroke) * found.pose.unit <= OWN_STROKE_PULL
    ):
        return own
    return own.stroked(min(STROKES, key=lambda each: abs(each - width)))


def _soft(cover: cv2.typing.MatLike) -> Cover:
    return np.asarray(cv2.GaussianBlur(cover, (0, 0), SOFTENING))


def _slopes(cover: Cover) -> tuple[Cover, Cover]:
    across, down = (
        np.asarray(cv2.Sobel(cover, -1, *order, ksize=1, scale=0.5), np.float32) for order in ((1, 0), (0, 1))
    )
    return across, down
