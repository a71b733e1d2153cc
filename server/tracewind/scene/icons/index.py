"""Look up the icons whose shapes are nearest to some ink."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tracewind.core.bundled import bundled_file
from tracewind.core.icons import Icon, icon_at
from tracewind.scene.icons.drawing import Cover, Pose
from tracewind.scene.icons.signature import INDEX, Moments, signature

SPECKLE = 0.1  # Of the ink's strength. Fainter pixels are noise, which would pull at its centre.


@dataclass(frozen=True)
class Candidate:
    icon: Icon
    pose: Pose  # That puts its centre and its spread on the ink's.
    distance: float  # Between the signatures.


@dataclass(frozen=True, eq=False)
class _Index:
    offsets: NDArray[np.uint32]
    moments: NDArray[np.float16]  # In the view box's units.
    mean: NDArray[np.float32]
    axes: NDArray[np.float32]
    signatures: NDArray[np.float32]
    squares: NDArray[np.float32]  # Of the signatures' lengths.


def nearest(cover: Cover, count: int) -> Iterator[Candidate]:
    """The nearest first."""
    index, clean = _index(), np.where(cover > SPECKLE, cover, 0)
    ink = Moments.of(clean)
    if not ink.radius:
        return
    centred = signature(clean, ink) - index.mean
    # Not a matrix product, whose threads would cost more than the work.
    squares = index.squares - 2 * np.einsum("ij,j->i", index.signatures, centred @ index.axes) + centred @ centred
    best = np.argpartition(squares, count)[:count]
    for row in best[np.lexsort((best, squares[best]))]:
        x, y, radius = index.moments[row].tolist()
        unit = ink.radius / radius
        pose = Pose(ink.x - x * unit, ink.y - y * unit, unit)
        yield Candidate(icon_at(int(index.offsets[row])), pose, float(np.sqrt(max(squares[row], 0))))


@cache
def _index() -> _Index:
    with np.load(bundled_file(INDEX)) as arrays:
        signatures = arrays["signatures"] * arrays["steps"]
        squares = np.einsum("ij,ij->i", signatures, signatures)
        return _Index(arrays["offsets"], arrays["moments"], arrays["mean"], arrays["axes"], signatures, squares)
