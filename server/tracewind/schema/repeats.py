"""Find what repeats: the items of lists, and the cells of grids."""

from itertools import groupby, pairwise

from tracewind.core.geometry import Box
from tracewind.core.sequences import flatten, split
from tracewind.schema.blocks import FLUSH, Block, bounds, boxed, group, spread
from tracewind.schema.cuts import evenly_spaced, gaps_down, wide_gaps

LEAST_ITEMS = 3
NARROWEST_CELL = 96  # CSS pixels from one cell to the next; narrower items simply stand in a row.


def find_repeats(block: Block) -> None:
    for child in block.children:
        find_repeats(child)
    if block.role in ("table", "row") or block.told or block.scrolls or not block.children:
        return
    if any(child.current for child in block.children):  # A menu's entries, which may differ in weight.
        return
    if block.flow == "row" and not block.framed and _is_barred(block):
        bar, rest = block.children
        block.children, block.flow, block.boxed, block.bar = [rest], "stack", True, bar.surface
        block.box = block.box._replace(right=block.box.right + 1)
    elif block.flow == "row" and len(block.children) > 1 and _is_grid(block.children):
        block.flow, block.columns = "grid", len(block.children)
    elif block.flow == "stack":
        block.children = _merged_grids(block.children)
        block.children = _divided(block.children)
        if block.role != "page":
            block.children = _listed(_periodic(block.children))
        if (
            len(block.children) == 1
            and not (only := block.children[0]).framed
            and only.children
            and not (only.told or only.scrolls)
            and only.role != "table"
            and (block.role not in ("cell", "header-cell") or only.flow == "stack")
        ):
            block.children, block.flow, block.columns = only.children, only.flow, only.columns
    if not block.framed:
        block.box = block.content
    alike = len({child.signature for child in block.children}) == 1
    prose = any(child.text and child.wraps for child in block.children)
    enough = len(block.children) >= LEAST_ITEMS or (block.flow == "grid" and block.children[0].painted)
    if alike and enough and not prose and not block.children[0].is_shape:
        for child in block.children:
            child.repeated = True


def _is_barred(row: Block) -> bool:
    """A quotation, or the chosen entry of a menu."""
    bar, *rest = row.children
    spans = bar.box.height >= row.box.height - 2 * FLUSH
    return (
        bar.is_upright_rule
        and bar.box.width > 1
        and spans
        and len(rest) == 1
        and bool(rest[0].texts)
        and not rest[0].painted
    )


def _is_grid(cells: list[Block]) -> bool:
    pitch = (cells[-1].box.centre_x - cells[0].box.centre_x) / (len(cells) - 1)
    steps = (cells[1].box.left - cells[0].box.left, cells[1].box.centre_x - cells[0].box.centre_x)
    if max(cell.box.width for cell in cells) > max(steps) + FLUSH:
        return False
    if pitch < NARROWEST_CELL or any(cell.is_icon or cell.is_upright_rule for cell in cells):
        return False
    if all(cell.painted or cell.is_picture for cell in cells):
        return spread(cell.box.width for cell in cells) <= FLUSH and evenly_spaced([[cell] for cell in cells])
    level = spread(cell.box.top for cell in cells) <= 4 * FLUSH
    tall = all(cell.wraps or (cell.children and cell.flow == "stack") or len(cell.texts) > 1 for cell in cells)
    if len(cells) == 2:
        alike = cells[0].signature == cells[1].signature or abs(cells[0].box.width - cells[1].box.width) <= FLUSH
        return level and tall and alike and pitch < 2 * max(cell.box.width for cell in cells)
    return level and tall and evenly_spaced([[cell] for cell in cells])


def _merged_grids(blocks: list[Block]) -> list[Block]:
    """Equal rows, one under another, are one grid."""
    result: list[Block] = []
    for block in blocks:
        if result and (cells := _further_cells(result[-1], block)):
            result[-1].children += cells
            result[-1].box = result[-1].content
            alike = len({cell.signature for cell in result[-1].children}) == 1
            for cell in result[-1].children:
                cell.repeated = alike
        else:
            result.append(block)
    return result


def _further_cells(grid: Block, row: Block) -> list[Block]:
    """Those that the row adds to the grid above it. A last row may be short, if its cells are like the others."""
    if grid.flow != "grid" or grid.framed or grid.told or row.told or len(grid.children) % grid.columns:
        return []
    cells = row.children if row.flow in ("grid", "row") and not row.framed else [row]
    rows = [grid.children[start : start + grid.columns] for start in range(0, len(grid.children), grid.columns)]
    pairs = list(zip(rows[0], cells, strict=False))
    is_full = row.flow == "grid" and len(cells) == row.columns == grid.columns
    is_rest = len(cells) < grid.columns and all(
        (above.painted and abs(above.box.width - below.box.width) <= FLUSH)
        or (above.children and above.signature == below.signature)
        for above, below in pairs
    )
    aligned = all(_aligned(above.box, below.box, FLUSH) and above.painted == below.painted for above, below in pairs)
    gaps = gaps_down([*rows, cells])
    return cells if (is_full or is_rest) and aligned and spread(gaps) <= FLUSH and gaps[-1] >= -1 else []


def _divided(blocks: list[Block]) -> list[Block]:
    """Equal rules between equal items become the items' lower borders."""
    rules = [block for block in blocks if block.is_rule and block.box.height <= 2]
    if len(rules) < 2 or spread(rule.box.width for rule in rules) > FLUSH:
        return blocks
    parts = split(blocks, [block in rules for block in blocks[:-1]])
    ruled = [part for part in parts[1:] if part[-1] in rules]
    lane = rules[0].box
    if any(len(part) < 2 or not lane.grown(FLUSH, 1e6).holds(bounds(part)) for part in ruled):
        return blocks
    items = [
        _item(part[:-1], lane._replace(top=rule.box.bottom, bottom=part[-1].box.bottom), part[-1])
        for rule, part in zip(rules, ruled, strict=False)
    ]
    before, after = parts[0], [] if parts[-1][-1] in rules else parts[-1]
    count, inset = len(ruled[0]) - 1, bounds(ruled[0]).top - rules[0].box.bottom

    def like_the_others(part: list[Block]) -> bool:
        return [block.signature for block in part] == [block.signature for block in ruled[0][:-1]]

    if like_the_others(first := before[-1 - count : -1]):
        before = before[: -1 - count]
        top = max(bounds(first).top - inset, before[-1].box.bottom if before else bounds(blocks).top)
        items.insert(0, _item(first, lane._replace(top=top), rules[0]))
    if like_the_others(last := after[:count]):
        after = after[count:]
        items.append(_item(last, lane._replace(top=rules[-1].box.bottom, bottom=bounds(last).bottom), None))
    return [*before, *items, *after] if len(items) >= LEAST_ITEMS else blocks


def _item(children: list[Block], box: Box, rule: Block | None) -> Block:
    item = boxed(children, box)
    item.divider = rule.surface if rule else None
    return item


def _periodic(blocks: list[Block]) -> list[Block]:
    """A label and its field, again and again: wider gaps part the items, which become groups."""
    parts = split(blocks, wide_gaps(gaps_down([[block] for block in blocks]), 1.4, 10))
    shapes = [tuple(block.signature for block in part) for part in parts]
    kept = [
        [group(part)] if len(set(shape)) > 1 and shapes.count(shape) > 1 else part
        for part, shape in zip(parts, shapes, strict=True)
    ]
    return flatten(kept)


def _listed(blocks: list[Block]) -> list[Block]:
    """A run of like blocks at even steps becomes a group."""
    result: list[Block] = []
    for _, alike in groupby(blocks, key=lambda block: block.signature):
        run = list(alike)
        gaps = gaps_down([[block] for block in run])
        for items in split(run, [gap > min(gaps) + 2 * FLUSH for gap in gaps]):
            level = all(_aligned(above.box, below.box) for above, below in pairwise(items))
            prose = any(item.text and item.wraps for item in items)
            if len(items) >= LEAST_ITEMS and level and not prose and not items[0].is_shape:
                for item in items:
                    item.repeated = True
                result.append(group(items))
            else:
                result += items
    return result


def _aligned(first: Box, second: Box, slack: float = 2 * FLUSH) -> bool:
    return min(abs(first.left - second.left), abs(first.centre_x - second.centre_x)) <= slack
