"""Gaps and alignment turn each surface's loose children into stacks, rows and tables."""

from collections.abc import Sequence
from itertools import pairwise

from tracewind.core.sequences import flatten, split
from tracewind.schema.blocks import FLUSH, Block, bounds, boxed, group, spread
from tracewind.schema.cuts import columns, evenly_spaced, gaps_across, gaps_down, strips, wide_gaps
from tracewind.schema.forced import arrange_as_told
from tracewind.schema.labels import with_labels_tied, with_portraits_tied
from tracewind.schema.tables import make_table, table_length
from tracewind.schema.twins import arrange_twins_alike

NARROWEST_GUTTER = 6  # CSS pixels.
WIDEST_INNER_GAP = 44  # Between the parts of one column, such as a picture and its caption.
CLOSER = 1.8  # Neighbours belong together when the other gaps are this much wider.
WIDEST_SIDEBAR = 360
SIDEBAR_LINES = 5
MARKER_GAP = 48  # From an icon to the text that it leads.


def arrange_tree(block: Block) -> None:
    for child in block.children:
        arrange_tree(child)
    arrange_twins_alike(block.children)
    block.children = [arrange_as_told(child, arrange) if child.told else child for child in block.children]
    block.children = with_portraits_tied(with_labels_tied(block.children))
    if block.role == "page" and (sides := _beside_sidebar(block)):
        block.children, block.flow = sides, "row"
    elif block.children and not block.told:
        arranged = arrange(_without_crossing_rules(block.children))
        if arranged in block.children or arranged.framed:
            block.children = [arranged]
        else:
            block.children, block.flow = arranged.children, arranged.flow


def _beside_sidebar(page: Block) -> list[Block] | None:
    """A narrow column of many lines down the page's left side, whether or not it has a colour of its own."""
    across = columns(page.children)
    count = sum(bounds(part).right <= min(WIDEST_SIDEBAR, page.box.width / 4) for part in across)
    side, rest = flatten(across[:count]), flatten(across[count:])
    if (
        not side
        or not rest
        or sum(len(each.texts) for each in side) < SIDEBAR_LINES
        or any(each.wraps for each in side)
    ):
        return None
    if bounds(side).left > WIDEST_INNER_GAP or bounds(side).top > 2 * WIDEST_INNER_GAP:
        return None
    is_panel = [len(part) == 1 and part[0].painted and part[0].box.top <= FLUSH for part in (side, rest)]
    edge = bounds(side).right if is_panel[0] else min(bounds(rest).left, bounds(side).right + WIDEST_INNER_GAP)
    boxes = page.box._replace(right=edge), page.box._replace(left=edge)
    return [
        part[0] if panel else boxed([arrange(_without_crossing_rules(part))], box)
        for part, panel, box in zip((side, rest), is_panel, boxes, strict=True)
    ]


def arrange(blocks: list[Block]) -> Block:
    if len(blocks) == 1:
        return blocks[0]
    down, across = strips(blocks), columns(blocks)
    if len(down) == 1:
        return _row(across) if len(across) > 1 else _overlapping(blocks)
    if len(across) == 1 or table_length(down) == len(down):
        return _stack(_runs(down))
    if breaks := _row_breaks(down, across):
        return _stack([arrange(flatten(part)) for part in split(down, breaks)])
    return _row(across)


def _without_crossing_rules(blocks: list[Block]) -> list[Block]:
    """A lattice has no lane to cut along, so its upright lines give way."""
    flat = [block.box for block in blocks if block.is_rule]
    return [
        block
        for block in blocks
        if not block.is_upright_rule
        or not any(
            rule.overlap_x(block.box.grown(1)) > 0 and rule.overlap_y(block.box.grown(-FLUSH)) > 0 for rule in flat
        )
    ]


def _stack(parts: list[Block]) -> Block:
    return group(
        flatten(
            [
                part.children if part.children and part.flow == "stack" and not (part.framed or part.told) else [part]
                for part in parts
            ]
        )
    )


def _row(parts: list[list[Block]]) -> Block:
    tops = spread(bounds(part).top for part in parts)
    if not (len(parts) > 2 and tops <= 2 * FLUSH and evenly_spaced(parts)):
        parts = [flatten(near) for near in split(parts, _row_gaps(parts))]
    return group([arrange(part) for part in parts], "row")


def _row_gaps(parts: list[list[Block]]) -> list[bool]:
    gaps = gaps_across(parts)
    # An icon and its label make one item, however close the items stand.
    led = [
        all(block.is_icon for block in part) and gap < MARKER_GAP / 2 for part, gap in zip(parts, gaps, strict=False)
    ]
    led = [icon and any(block.text for block in after) for icon, after in zip(led, parts[1:], strict=True)]
    wide = wide_gaps(gaps, CLOSER, 12)
    if any(wide) and (
        sum(led) < 2 or sum(wide) < sum(led) - 1 or not any(a and b for a, b in zip(wide, led, strict=True))
    ):
        return wide
    return [not icon for icon in led] if sum(led) >= 2 else [True] * len(gaps)


def _runs(down: list[list[Block]]) -> list[Block]:
    """Strips that share their gutters are read together: as a table, or as columns."""
    parts = []
    start = 0
    while start < len(down):
        if length := table_length(down[start:]):
            parts.append(make_table(down[start : start + length], arrange))
        else:
            length = _column_run(down[start:], whole=start == 0)
            parts.append(arrange(flatten(down[start : start + length])))
        start += length
    return parts


def _column_run(down: list[list[Block]], *, whole: bool) -> int:
    held = list(down[0])
    length, widest_gap = 1, 0.0
    for strip in down[1 : len(down) - (whole and len(columns(flatten(down))) == 1)] if len(down) > 1 else []:
        before, after = columns(held), columns(held + strip)
        gutters = gaps_across(before)
        gap = bounds(strip).top - bounds(held).bottom
        matched = len(columns(strip)) == len(after) == len(before) > 2 and not any(block.painted for block in strip)
        if len(after) < 2 or len(before) < 2 or gap > max(WIDEST_INNER_GAP * (2.2 if matched else 1), 1.2 * widest_gap):
            break
        lanes = [(left.right, right.left) for left, right in pairwise(map(bounds, after))]
        major = [
            (left.right, right.left)
            for left, right in pairwise(map(bounds, before))
            if right.left - left.right >= 0.6 * max(gutters)
        ]
        kept = all(any(min(end, b) - max(start, a) >= NARROWEST_GUTTER for a, b in lanes) for start, end in major)
        if not kept or not all(_lines_up(part, held, strip) for part in after):
            break
        if len(columns(strip)) == 1 and gap > max(1.6 * widest_gap, WIDEST_INNER_GAP / 2):
            break
        held += strip
        length, widest_gap = length + 1, max(widest_gap, gap)
    return length


def _lines_up(column: list[Block], held: list[Block], strip: list[Block]) -> bool:
    """Whether what a strip adds to a column shares an edge or its centre with something above."""
    old, new = ([block for block in column if block in part] for part in (held, strip))
    if not old or not new:
        return not new
    added = bounds(new)
    return any(
        min(abs(box.left - added.left), abs(box.centre_x - added.centre_x), abs(box.right - added.right)) <= 2 * FLUSH
        for box in (bounds(old), *(block.box for block in old))
    )


def _row_breaks(down: list[list[Block]], across: list[list[Block]]) -> list[bool] | None:
    """Where blocks that could be read as columns are better read as rows first."""
    markers, gutters = across[0], gaps_across(across)
    if all(block.is_icon for block in markers) and gutters[0] <= min(
        MARKER_GAP, 1.5 * max(gutters[1:], default=MARKER_GAP)
    ):
        breaks = [any(block in markers for block in strip) for strip in down[1:]]
        if any(breaks) and (len(across) == 2 or all(block.is_icon for block in flatten(across[2:]))):
            return breaks
    if _are_entries(across, down):
        return [True] * (len(down) - 1)

    gaps = gaps_down(down)
    lone = [len(columns(strip)) == 1 for strip in down]
    headed = lone.index(False) if False in lone else 0
    if (
        headed
        and len(across) > 2
        and _starts_level(flatten(down[headed:]))
        and len(columns(flatten(down[:headed]))) == 1
    ):
        return [index == headed - 1 for index in range(len(gaps))]  # A title that happens to fit over one column.
    # Or a chequerboard, in which each row has its photo on the other side.
    if all(map(_is_tile_row, down)) or (max(gaps) <= FLUSH and all(map(_has_a_full_photo, down))):
        return [True] * len(gaps)
    breaks = wide_gaps(gaps, 1.35, 14)
    parts = [flatten(part) for part in split(down, breaks)]
    if any(breaks) and all(_starts_level(part) for part in parts) and len({_first_kind(part) for part in parts}) == 1:
        return breaks
    # A gap far wider than the gutters parts more than they do.
    breaks = [gap > min(2 * WIDEST_INNER_GAP, max(1.4 * max(gutters), WIDEST_INNER_GAP * 0.75)) for gap in gaps]
    breaks = [wide and not _crowns(*pair) for wide, pair in zip(breaks, pairwise(down), strict=True)]
    if any(breaks) and not (len(across) > 2 and evenly_spaced(across) and max(gaps) < 2 * WIDEST_INNER_GAP):
        return breaks
    return [True] * len(gaps) if all(lone) else None


def _crowns(above: list[Block], below: list[Block]) -> bool:
    """A row of icons, each over the column that it belongs to."""
    is_near = bounds(below).top - bounds(above).bottom < 2 * WIDEST_INNER_GAP
    return (
        is_near
        and not any(each.texts for each in above)
        and 1 < len(above) == len(columns(below)) == len(columns(above + below))
    )


def _are_entries(across: list[list[Block]], down: list[list[Block]]) -> bool:
    """One column of single lines, and beside some of them a chevron, a badge or a marker."""
    entries = max(across, key=lambda column: sum(len(text.words) for block in column for text in block.texts))
    trimmings = [block for column in across if column is not entries for block in column]
    small = all(
        block.is_icon or block.is_upright_rule or (block.painted and block.box.width < MARKER_GAP)
        for block in trimmings
    )
    return (
        small and all(len(block.texts) <= 1 and not block.wraps for block in entries) and len(down) > len(entries) / 2
    )


def _is_tile_row(strip: list[Block]) -> bool:
    return all(block.painted or block.is_picture for block in strip) and spread(each.box.top for each in strip) <= FLUSH


def _has_a_full_photo(strip: list[Block]) -> bool:
    return any(each.picture and not each.is_icon and each.box.height >= bounds(strip).height - FLUSH for each in strip)


def _starts_level(blocks: Sequence[Block]) -> bool:
    parts = columns(blocks)
    return len(parts) > 1 and spread(bounds(part).top for part in parts) <= 6 * FLUSH


def _first_kind(blocks: Sequence[Block]) -> object:
    return min(columns(blocks)[0], key=lambda block: block.box.top).signature


def _overlapping(blocks: list[Block]) -> Block:
    """No lane is free, so cut where the least overlaps. A negative margin then keeps the parts in flow."""
    if solid := [block for block in blocks if not (block.is_rule or block.is_upright_rule)]:
        hidden = [
            block for block in blocks
            if block not in solid and any(block.box.share_in(other.box) > 0.1 for other in solid)
        ]  # fmt: skip
        if hidden:
            return arrange([block for block in blocks if block not in hidden])
    if all(block.is_icon for block in blocks) and spread(block.box.top for block in blocks) <= 1:
        return group(sorted(blocks, key=lambda block: block.box.left), "row")
    options = []
    for start, end in ((1, 3), (0, 2)):
        ordered = sorted(blocks, key=lambda block: block.box[start])
        for index in range(1, len(ordered)):
            first, second = bounds(ordered[:index]), bounds(ordered[index:])
            overlap = first[end] - second[start]
            buried = second[end] <= first[end]
            options.append((overlap * (1 if start else 1.5) * (1 + buried), start, index, ordered))
    _, vertical, index, ordered = min(options, key=lambda option: option[:3])
    parts = [arrange(ordered[:index]), arrange(ordered[index:])]
    return _stack(parts) if vertical else group(parts, "row")
