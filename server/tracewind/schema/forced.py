"""Arrange the blocks that a user called a grid, a list or a table, whatever their gaps suggest."""

from collections.abc import Callable

from tracewind.core.sequences import flatten, split
from tracewind.schema.blocks import Block, bounds
from tracewind.schema.cuts import columns, gaps_across, gaps_down, strips, wide_gaps
from tracewind.schema.tables import make_table

CLOSER = 1.3  # The parts of an item lie together when the gaps between items are this much wider.

Arrange = Callable[[list[Block]], Block]


def arrange_as_told(block: Block, arrange: Arrange) -> Block:
    blocks = block.children
    if block.told == "table" and any(each.texts for each in blocks):
        return make_table(strips(blocks), arrange)
    across = _items(columns(blocks), gaps_across)
    if block.told == "grid" and len(across) > 1:
        rows = _items(strips(blocks), gaps_down)
        cells = [[each for each in row if each in column] for row in rows for column in across]
        if not all(cells) or len({tuple(sorted(map(repr, (each.signature for each in cell)))) for cell in cells}) > 2:
            cells = across
        told = Block(bounds(blocks), [arrange(cell) for cell in cells], "grid", len(across))
    else:
        down = _items(strips(blocks), gaps_down)
        sideways = len(across) > len(down) and block.told == "list"
        told = Block(bounds(blocks), [arrange(item) for item in (across if sideways else down)])
        told.flow = "row" if sideways else "stack"
    told.told = block.told
    for item in told.children:
        item.repeated = block.told == "list"
    return told


def _items(parts: list[list[Block]], gaps: Callable[[list[list[Block]]], list[float]]) -> list[list[Block]]:
    breaks = wide_gaps(gaps(parts), CLOSER, 4)
    return [flatten(item) for item in split(parts, breaks)] if any(breaks) else parts
