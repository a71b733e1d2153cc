"""Gather texts with bullets or numbers into lists, and find the rows that the design's edge cuts off."""

from itertools import pairwise

from tracewind.core.geometry import Box
from tracewind.core.sequences import split
from tracewind.schema.blocks import FLUSH, Block, bounds, spread

CUT_SHORT = 0.9  # Of its neighbour's width.
NARROWEST_SLIDE = 80  # CSS pixels.


def gather_marked(block: Block) -> None:
    for child in block.children:
        gather_marked(child)
    if not any(child.text and child.text.marker for child in block.children):
        return
    runs = split(block.children, [block.flow != "stack" or not _follows(*pair) for pair in pairwise(block.children)])
    if len(runs) == 1 and not (block.framed or block.section) and block.role == "group":
        _mark(block)
    else:
        block.children = [
            _mark(Block(bounds(run), run)) if run[0].text and run[0].text.marker else run[0] for run in runs
        ]


def _follows(above: Block, below: Block) -> bool:
    if not (above.text and below.text and above.text.marker and above.text.marker == below.text.marker):
        return False
    counts_on = above.text.marker != "decimal" or below.text.number == above.text.number + 1
    return counts_on and abs(above.box.left - below.box.left) <= FLUSH


def _mark(holder: Block) -> Block:
    holder.marker = holder.texts[0].marker
    for item in holder.children:
        item.repeated = True
    return holder


def find_cut_rows(root: Block, page: Box) -> None:
    for block in list(root.walk()):
        if block.flow == "row" and block.role == "group" and _is_cut(block.children, page):
            row = block.wrap_children() if block.framed else block
            row.scrolls = True
            for item in row.children:
                item.repeated = True


def _is_cut(items: list[Block], page: Box) -> bool:
    *whole, last = (item.box for item in items)
    if not whole or last.right < page.right - 1 or not all(item.painted or item.is_picture for item in items):
        return False
    gaps = [after.box.left - before.box.right for before, after in pairwise(items)]
    return (
        whole[-1].width >= NARROWEST_SLIDE
        and last.width < CUT_SHORT * whole[-1].width
        and whole[0].left > page.left + 1
        and max(spread(gaps), spread(box.width for box in whole)) <= 2 * FLUSH
        and min(gaps) > FLUSH
        and max(spread(item.box.top for item in items), spread(item.box.bottom for item in items)) <= 2 * FLUSH
    )
