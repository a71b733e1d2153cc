"""Sum up a shape in a few numbers that do not change with its place, size or strength.

The build indexes every icon by these, so this module needs only NumPy.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tracewind.scene.icons.drawing import Cover

INDEX = "icons/index.npz"
SAMPLES = np.linspace(-1.5, 1.5, 14)  # Along each axis, in radii from the centre.
SOFTENING = 0.13  # In radii. It makes thin and thick lines alike.


@dataclass(frozen=True)
class Moments:
    x: float  # Of the centre of mass.
    y: float
    radius: float  # The root of the mean squared distance from there.

    @classmethod
    def of(cls, cover: Cover) -> "Moments":
        (x, spread_x), (y, spread_y) = (_centre_and_spread(cover.sum(axis=axis)) for axis in (0, 1))
        return cls(x, y, float(np.sqrt(spread_x + spread_y)))


def signature(cover: Cover, moments: Moments) -> NDArray[np.float32]:
    """Of length 1."""

    def samplers(count: int, centre: float) -> NDArray[np.float64]:
        places = (np.arange(count) + 0.5 - centre) / moments.radius
        return np.asarray(np.exp(-0.5 * ((places - SAMPLES[:, None]) / SOFTENING) ** 2))

    samples = (samplers(len(cover), moments.y) @ cover @ samplers(cover.shape[1], moments.x).T).ravel()
    return np.asarray(samples / np.linalg.norm(samples), np.float32)


def _centre_and_spread(masses: Cover) -> tuple[float, float]:
    places, shares = np.arange(len(masses)) + 0.5, masses / masses.sum()
    centre = float(places @ shares)
    return centre, float((places - centre) ** 2 @ shares)
