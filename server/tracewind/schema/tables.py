"""Recognise the strips that make a table."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from statistics import median

from tracewind.core.geometry import Box
from tracewind.core.sequences import flatten, split
from tracewind.schema.blocks import FLUSH, Block, bounds, boxed
from tracewind.schema.cuts import columns, gaps_across

TALLEST_ROW = 100  # CSS pixels.
LEAST_ROWS = 3
LEAST_COLUMNS = 3
COLUMN_GAP = 18  # Narrower lanes lie within a cell, as between an icon and its label.
FILLED = 0.7  # Of the cells.


def table_length(strips: Sequence[list[Block]]) -> int:
    """How many of these strips, from the first, are the rows of a table and the rules between them."""
    rows: list[list[Block]] = []
    length = rules = 0
    for index, strip in enumerate(strips):
        if _is_rule(strip):
            if not rows or not strip[0].box.grown(FLUSH, 1e6).holds(bounds(flatten(rows))):
                break
            rules += 1
            length = index + 1
            continue
        cells = _loose(strip)
        if not cells or bounds(strip).height > TALLEST_ROW or len(own := _lanes(cells)) < 2:
            break
        shared = _lanes(flatten([*rows, cells]))
        if len(shared) < max(LEAST_COLUMNS, len(own) - 1, len(_lanes(flatten(rows))) - 1 if rows else 0):
            break
        if len(rows) == 1 and 1.5 * len(_lanes(rows[0])) < len(own):  # A title and its button, not a header row.
            break
        rows.append(cells)
        rules += strip[0].painted and len(strip) == 1
        length = index + 1
    if len(rows) < LEAST_ROWS:
        return 0
    lanes = _lanes(flatten(rows))
    filled = sum(any(block in row for block in lane) for lane in lanes for row in rows) / (len(lanes) * len(rows))
    figures = any(sum(_is_figure(block) for block in lane) >= len(rows) - 1 for lane in lanes)
    worded = sum(any(block.texts for block in lane) for lane in lanes) >= 2
    ruled = rules >= (len(rows) - 1) / 2
    return length if filled >= FILLED and worded and (ruled or (figures and len(rows) > LEAST_ROWS)) else 0


def make_table(strips: Sequence[list[Block]], arrange: Callable[[list[Block]], Block]) -> Block:
    outline = bounds(flatten(strips))
    content = [strip for strip in strips if not _is_rule(strip)]
    lanes = [bounds(lane) for lane in _lanes(flatten([_loose(strip) for strip in content]))]
    edges = [outline.left, *(lane.left for lane in lanes[1:]), outline.right]
    rows: list[Block] = []
    for strip, after in zip(strips, [*strips[1:], None], strict=True):
        if _is_rule(strip):
            continue
        own, band = bounds(strip), strip[0] if _loose(strip) is not strip else None
        rule = after[0] if after and _is_rule(after) else None
        bottom = rule.box.bottom if rule else own.bottom
        if after and not rule and not band:
            bottom = bounds(after).top if _loose(after) is not after else (own.bottom + bounds(after).top) / 2
        top = rows[-1].box.bottom if rows else own.top if band else own.top - (bottom - own.bottom)
        if not after and not band:
            bottom += own.top - top
        row = Block(Box(outline.left, top, outline.right, bottom), flow="row", boxed=True, role="row")
        row.surface, row.divider = band.surface if band else None, rule.surface if rule else None
        for left, right in pairwise(edges):
            held = [block for block in _loose(strip) if left - 1 <= block.box.left < right - 1]
            cell = Block(Box(left, top, right, bottom), [arrange(held)] if held else [], boxed=True, role="cell")
            row.children.append(cell)
        rows.append(row)
    if _is_header(rows):
        for cell in rows[0].children:
            cell.role = "header-cell"
    return boxed([Block(bounds(rows), rows, "table", role="table")], bounds(rows))


def _is_rule(strip: list[Block]) -> bool:
    return len(strip) == 1 and strip[0].is_rule


def _loose(strip: list[Block]) -> list[Block]:
    """What a row holds, whether or not it has a colour of its own."""
    if len(strip) == 1 and strip[0].surface and strip[0].children:
        return [leaf for child in strip[0].children for leaf in _leaves(child)]
    return strip


def _leaves(block: Block) -> list[Block]:
    is_labelled = block.flow == "row" and len(block.children) == 2 and block.children[0].is_icon
    return (
        [block]
        if block.painted or is_labelled or not block.children
        else flatten([_leaves(child) for child in block.children])
    )


def _lanes(blocks: list[Block]) -> list[list[Block]]:
    parts = columns(blocks)
    return [flatten(lane) for lane in split(parts, [gap >= COLUMN_GAP for gap in gaps_across(parts)])]


def _is_figure(block: Block) -> bool:
    return any(sum(map(str.isdigit, text.words)) > len(text.words) / 3 for text in block.texts)


def _is_header(rows: list[Block]) -> bool:
    first, rest = rows[0].texts, [text for row in rows[1:] for text in row.texts]
    if not first or not rest or any(map(_is_figure, rows[0].children)):
        return False
    bolder = min(text.lettering.face.weight for text in first) > median(text.lettering.face.weight for text in rest)
    return bolder or rows[0].painted or all(text.words.isupper() for text in first) or _is_figure(rows[1])
