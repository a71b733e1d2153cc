"""Find the sections of an old column in a new one, by those strips of them that kept their shapes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from tracewind.core.design import Pixels
from tracewind.design.changes.rows import Rows, stretches

TALLEST_STRIP = 40  # Pixels.
EDGE_NOISE, FULL_EDGE = 3, 15  # Of 255. Every edge beyond the second counts the same, so that colour does not matter.
MATCH = 0.55  # The correlation of a strip with its place. One card in three may have changed.
LONE_MATCH = 0.8  # For a strip that moved apart from the rest.
LEAST_SHARE = 0.1  # Of a section's edges, that must be found.
FARTHEST_DRIFT = 600  # Pixels by which a section may grow or shrink between two strips.
NEARNESS = 1e-5  # What a pixel of distance costs: enough to choose between two equal matches.

Scores = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Former:
    """A section as it was. Rows count from the column's top."""

    top: int
    bottom: int
    pixels: Pixels | None  # An old record has none.
    is_at: Callable[[int], bool]  # Whether it stands unchanged with its top on this row.
    painted: bool  # Its edges are seams, whatever its neighbours are.


class Strip(NamedTuple):
    top: int  # In the old column.
    bottom: int
    shift: int


@dataclass(frozen=True)
class Track:
    strips: tuple[Strip, ...]  # Those that were found, in order.
    intact: bool = False

    @property
    def top(self) -> int:
        return self.strips[0].top + self.strips[0].shift

    @property
    def bottom(self) -> int:
        return self.strips[-1].bottom + self.strips[-1].shift

    def moved(self, origin: int, lowered: int) -> "Track":
        """With rows that count from the design's top. The column began at `origin`, and is now `lowered`."""
        strips = tuple(Strip(top + origin, bottom + origin, shift + lowered) for top, bottom, shift in self.strips)
        return Track(strips, self.intact)

    def shift_at(self, row: float) -> int:
        return min(self.strips, key=lambda strip: max(strip.top - row, row - strip.bottom)).shift


def track(formers: Sequence[Former], rows: Rows, growth: int) -> dict[Former, Track]:
    """`growth` is how much taller the column has become. The surest claim their rows first."""
    tracks: dict[Former, Track] = {}
    free = np.ones(len(rows), bool)

    def claim(former: Former, found: Track) -> None:
        tracks[former] = found
        free[found.top : found.bottom] = False

    def claim_whole(former: Former, shifts: Sequence[int]) -> bool:
        for shift in dict.fromkeys(shifts):
            top, bottom = former.top + shift, former.bottom + shift
            inside = rows.content(top, bottom) or (top, bottom)
            if top >= 0 and bottom <= len(rows) + 1 and free[slice(*inside)].all() and former.is_at(top):
                claim(former, Track((Strip(inside[0] - shift, inside[1] - shift, shift),), intact=True))
                return True
        return False

    latest = 0
    for former in formers:
        if claim_whole(former, (latest, growth)):
            latest = tracks[former].strips[0].shift
    for former in (each for each in formers if each not in tracks and each.pixels is None):
        claim_whole(former, [seam - edge for seam in rows.seams for edge in (former.top, former.bottom)])
    lost = [each for each in formers if each not in tracks and each.pixels is not None]
    edges = _edges(rows.pixels) if lost else np.zeros(0, np.float32)
    searches = {former: _Search(former, edges) for former in lost}
    waiting, partly = list(searches), []
    while waiting:
        (share, strips), former = max(((searches[each].best(free), each) for each in waiting), key=lambda it: it[0][0])
        waiting.remove(former)
        if share >= LEAST_SHARE and not claim_whole(former, [strips[0].shift]):
            claim(former, Track(strips))
            partly.append(former)
    for former in partly:
        claim(former, searches[former].extended(tracks[former], free))
    return tracks


class _Search:
    def __init__(self, former: Former, edges: Scores) -> None:
        assert former.pixels is not None
        own = _edges(former.pixels)
        energy = np.concatenate([[0], np.cumsum((edges**2).sum(axis=1), dtype=np.float64)])
        self._strips: list[tuple[int, int, float, Scores]] = []  # With its weight, and its score on each new row.
        for start, end in stretches(Rows(former.pixels).busy, 2):
            for part in np.array_split(np.arange(start, end), -((start - end) // TALLEST_STRIP)):
                top, bottom = int(part[0]), int(part[-1]) + 1
                places, weight = len(edges) - len(part) + 1, float((own[top:bottom] ** 2).sum())
                if places > 0 and weight:
                    products = own[top:bottom] @ edges.T
                    dot = sum(row[index : index + places] for index, row in enumerate(products))
                    scores = np.abs(dot) / np.sqrt(weight * (energy[len(part) :] - energy[:places]).clip(1))
                    self._strips.append((former.top + top, former.top + bottom, weight, scores.astype(np.float32)))

    def best(self, free: NDArray[np.bool_]) -> tuple[float, tuple[Strip, ...]]:
        """The strips that match at the one shift at which most do, and their share of the section."""
        votes: dict[int, list[tuple[float, Strip]]] = {}
        for top, bottom, weight, scores in self._strips:
            for row in np.nonzero(scores >= MATCH)[0].tolist():
                if free[row : row + bottom - top].all():
                    votes.setdefault(row - top, []).append((weight * float(scores[row]), Strip(top, bottom, row - top)))
        whole = sum(weight for _, _, weight, _ in self._strips)
        shares = {shift: sum(vote for vote, _ in each) / whole - NEARNESS * abs(shift) for shift, each in votes.items()}
        for shift in sorted(shares, key=lambda each: -shares[each]):
            found = Track(tuple(strip for _, strip in votes[shift]))
            if free[found.top : found.bottom].all():
                return shares[shift], found.strips
        return 0, ()

    def extended(self, found: Track, free: NDArray[np.bool_]) -> Track:
        """With the strips above and below it, where the section grew or shrank between them."""
        strips = list(found.strips)
        above = [each for each in self._strips if each[0] < strips[0].top]
        below = [each for each in self._strips if each[0] > strips[-1].top]
        for top, bottom, _, scores in (*reversed(above), *below):
            is_above, now = top < strips[0].top, Track(tuple(strips))
            options = []
            for row in np.nonzero(scores >= LONE_MATCH)[0].tolist():
                start, end = (row, now.top) if is_above else (now.bottom, row + bottom - top)
                drift = abs(row - top - now.shift_at(top))
                if end - start >= bottom - top and drift <= FARTHEST_DRIFT and free[start:end].all():
                    options.append((float(scores[row]) - NEARNESS * drift, Strip(top, bottom, row - top)))
            if options:
                strips.insert(0 if is_above else len(strips), max(options)[1])
        return Track(tuple(strips))


def _edges(pixels: Pixels) -> Scores:
    """The steps in brightness along each row. Flat grounds and the seams between them have none."""
    light = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), 1)[:, ::2].astype(np.float32)
    steps = np.diff(light, axis=1)
    return np.asarray(np.sign(steps) * (np.abs(steps).clip(EDGE_NOISE, FULL_EDGE) - EDGE_NOISE), np.float32)
