"""Cut a set of blocks along the blank lanes between them."""

from collections.abc import Sequence
from itertools import pairwise

from tracewind.schema.blocks import FLUSH, Block, bounds, unevenness

TOUCH = 2  # CSS pixels of overlap that still allow a cut.


def strips(blocks: Sequence[Block]) -> list[list[Block]]:
    """From top to bottom."""
    return _cut(blocks, start=1, end=3)


def columns(blocks: Sequence[Block]) -> list[list[Block]]:
    """From left to right."""
    return _cut(blocks, start=0, end=2)


def gaps_down(parts: Sequence[Sequence[Block]]) -> list[float]:
    return [below.top - above.bottom for above, below in pairwise(map(bounds, parts))]


def gaps_across(parts: Sequence[Sequence[Block]]) -> list[float]:
    return [right.left - left.right for left, right in pairwise(map(bounds, parts))]


def wide_gaps(gaps: Sequence[float], ratio: float, least: float) -> list[bool]:
    """Marks the gaps that are clearly wider than the others, if there are such."""
    ordered = sorted(gaps, reverse=True)
    for wider, narrower in pairwise(ordered):
        if wider >= least and wider >= ratio * max(narrower, FLUSH):
            return [gap >= wider for gap in gaps]
    return [False] * len(gaps)


def evenly_spaced(parts: Sequence[Sequence[Block]]) -> bool:
    boxes = [bounds(part) for part in parts]
    return min(unevenness(box.left for box in boxes), unevenness(box.centre_x for box in boxes)) <= FLUSH + 1


def _cut(blocks: Sequence[Block], start: int, end: int) -> list[list[Block]]:
    parts: list[list[Block]] = []
    reach = float("-inf")
    for block in sorted(blocks, key=lambda block: block.box[start]):
        if block.box[start] >= reach - TOUCH and block.box[end] > reach:
            parts.append([])
        parts[-1].append(block)
        reach = max(reach, block.box[end])
    return parts
