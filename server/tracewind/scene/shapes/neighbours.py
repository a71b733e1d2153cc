"""Find the boxes near a box without looking at all of them."""

from collections import defaultdict
from itertools import count, product

from tracewind.core.geometry import Box

CELL = 128  # CSS pixels.


class Neighbours:
    """A set of boxes, in the order in which they were added."""

    def __init__(self, reach: float) -> None:
        self._reach, self._counter = reach, count()
        self._numbers: dict[Box, int] = {}
        self._cells = defaultdict[tuple[int, int], set[Box]](set)

    @property
    def boxes(self) -> list[Box]:
        return list(self._numbers)

    def add(self, box: Box) -> None:
        self._numbers.setdefault(box, next(self._counter))
        for cell in _cells_under(box):
            self._cells[cell].add(box)

    def remove(self, box: Box) -> None:
        del self._numbers[box]
        for cell in _cells_under(box):
            self._cells[cell].remove(box)

    def near(self, box: Box) -> list[Box]:
        around = {each for cell in _cells_under(box.grown(self._reach)) for each in self._cells[cell]}
        near = (each for each in around if min(each.overlap_x(box), each.overlap_y(box)) >= -self._reach)
        return sorted(near, key=self._numbers.__getitem__)


def _cells_under(box: Box) -> list[tuple[int, int]]:
    left, top, right, bottom = (int(edge // CELL) for edge in box)
    return list(product(range(left, right + 1), range(top, bottom + 1)))
