"""Say how each block gives way in a window as narrow as a phone's."""

from dataclasses import replace

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import FIELDS, Layout
from tracewind.schema.blocks import Block
from tracewind.schema.seating import own_width

PHONE = 375  # CSS pixels.
TABLET = 560  # What is left for the content where Tailwind's `sm` starts.
LONGEST_PADDING = 96  # Above and below.
MARKER_ROOM = 20
SIDE_PADDING = 24
NESTED_PADDING = 16
INDENT = 32  # The widest that is kept.
LONGEST_DROP = 96
STACKED_GAP = 24
WRAPPED_GAP = 8
NARROWEST_TEXT = 170  # A column of running text needs this much.
LARGEST_SIZES = (30, 36)  # For headings, and for the largest ones.
NARROWEST_CELL = 130
CELL_TEXT = 120


def set_narrow_layouts(block: Block, room: float = PHONE, *, loosened: bool = False, on_photo: bool = False) -> None:
    """`loosened` says that the block stood in a row or grid which now stacks or wraps.

    On a card's photo, a wide gap leaves room for what the photo shows.
    """
    layout = _outside(block, room, loosened=loosened, on_photo=on_photo)
    if (
        room >= PHONE
        and block.texts
        and not block.framed
        and (loosened or layout.margin.left != block.layout.margin.left)
    ):
        # What kept it off the window's edges is gone.
        beside_photo = block.flow == "row" and any(
            each.is_picture and each.box.width > PHONE for each in block.children
        )
        layout = replace(layout, padding=Sides(*(STACKED_GAP * (loosened or beside_photo), SIDE_PADDING) * 2))
    if isinstance(layout.width, int):
        room = min(room, layout.width)
    layout = _padded(block, layout, room)
    room -= layout.padding.left + layout.padding.right + max(layout.margin.left, 0)
    rooms = [room] * len(block.children)
    collapses = False
    if block.flow == "table":
        layout = replace(layout, min_width=min(steps.at_least(block.box.width), steps.at_least(_table_width(block))))
        block.narrow = layout
        return
    if block.scrolls:
        block.narrow = layout if layout != block.layout else None
        return
    if layout.flow == "grid":
        count = (
            2 if block.columns % 2 == 0 and all(_least_width(cell) <= NARROWEST_CELL for cell in block.children) else 1
        )
        gap = layout.gap_x if count == 1 else min(layout.gap_x, STACKED_GAP)
        tiled = all(cell.painted or cell.is_picture for cell in block.children)
        between = next(
            each
            for each in (block.columns, 3, 2, 1)
            if each == 1
            or (
                each * max(map(_least_width, block.children)) <= TABLET
                and each <= min(block.columns, 3 * count)
                and (block.columns % each == 0 or each == 2)
            )
        )
        layout = replace(
            layout,
            columns=count,
            tablet_columns=between if between > count else None,
            gap_x=gap,
            gap_y=layout.gap_y if tiled else max(layout.gap_y, STACKED_GAP),
        )
        rooms, collapses = [(room - gap * (count - 1)) / count] * len(rooms), True
    elif layout.flow == "row" and block.children:
        layout, rooms, collapses = _row(block, layout, room)
    if any(child.flow == "table" for child in block.children):
        block.layout, layout = replace(block.layout, scrolls=True), replace(layout, scrolls=True)
    if block.text and (size := block.text.lettering.size) > LARGEST_SIZES[1]:
        smaller = LARGEST_SIZES[size > 48]
        layout = replace(layout, font_size=smaller, line_height=steps.stock_line_height(smaller))
    block.narrow = layout if layout != block.layout else None
    for child, own in zip(block.children, rooms, strict=True):
        set_narrow_layouts(child, own, loosened=collapses, on_photo=bool(block.picture) and block.box.width < TABLET)


def _outside(block: Block, room: float, *, loosened: bool, on_photo: bool) -> Layout:
    layout = block.layout
    top, right, bottom, left = layout.margin
    if loosened or abs(left) > INDENT:
        left = MARKER_ROOM if block.marker else 0
    right = 0 if loosened or right > INDENT else right
    top = 0 if loosened else top if on_photo else min(top, LONGEST_DROP)
    top = top if block.layout.raised or top > -INDENT else 0  # What hung over it has changed its size.
    layout = replace(layout, margin=Sides(top, right, bottom, left), min_width=None)
    if layout.sticks:
        layout = replace(layout, sticks=False, fills_window=False)
    too_wide = isinstance(layout.width, int) and layout.width > room
    if too_wide or (loosened and (layout.grows or layout.share or layout.rigid or isinstance(layout.width, int))):
        is_field = block.role in FIELDS
        keeps = block.is_upright_rule or block.is_icon
        layout = (
            layout
            if keeps
            else replace(layout, width="fill" if is_field else None, share=None, grows=False, rigid=False)
        )
    if loosened and layout.place == "end" and not layout.max_width:
        layout = replace(layout, place="start")
    if block.painted and block.children and layout.max_width and NARROWEST_TEXT < layout.max_width < room:
        layout = replace(layout, max_width=None)  # A card fills a phone.
    if layout.min_height and block.painted and layout.min_height > PHONE:
        layout = replace(layout, min_height=None)
    return layout


def _padded(block: Block, layout: Layout, room: float) -> Layout:
    most = SIDE_PADDING if room >= PHONE else NESTED_PADDING
    top, right, bottom, left = layout.padding
    if not block.picture and max(top, bottom) > 1.5 * LONGEST_PADDING:
        top, bottom = min(top, LONGEST_PADDING), min(bottom, LONGEST_PADDING)
        layout = replace(layout, padding=Sides(top, right, bottom, left))
    if not block.children or max(left, right) <= (INDENT if room >= PHONE - 2 * SIDE_PADDING else most + 4):
        return layout
    return replace(layout, padding=Sides(top, min(right, most), bottom, min(left, most)))


def _least_width(block: Block) -> float:
    """Below which the block would look squeezed."""
    if block.text and not block.surface:
        return min(block.box.width, NARROWEST_TEXT)
    if not block.children or block.is_picture:
        return block.box.width if own_width(block) else min(block.box.width, NARROWEST_CELL)
    parts = [_least_width(child) for child in block.children]
    padding = min(block.layout.padding.left + block.layout.padding.right, 2 * NESTED_PADDING)
    if block.flow == "stack":
        return max(parts) + padding
    return sum(parts) + min(block.layout.gap_x, STACKED_GAP) * (len(parts) - 1) + padding


def _row(block: Block, layout: Layout, room: float) -> tuple[Layout, list[float], bool]:
    children = block.children
    gap = min(layout.gap_x, STACKED_GAP)
    needs = [width if isinstance(width := child.layout.width, int) else _least_width(child) for child in children]
    spare = (
        room
        - sum(needs)
        - gap * (len(children) - 1)
        - sum(min(abs(each.layout.margin.left), INDENT) for each in children)
    )
    if spare >= 0 and not any(child.layout.share for child in children):
        return replace(layout, gap_x=gap), [need + spare for need in needs], False
    rooms = [room] * len(children)
    if all(own_width(child) is not None and child.box.height < CELL_TEXT for child in children):
        return replace(layout, wraps=True, gap_x=gap, gap_y=WRAPPED_GAP), [room - 1] * len(children), True
    touching = all(child.framed or child.is_picture for child in children) and not layout.gap_x
    stack = replace(layout, flow="stack", gap_x=0, gap_y=0 if touching else STACKED_GAP, align=None, justify="start")
    if block.framed and not touching:  # A tall picture beside the words kept them off the edges.
        top, right, bottom, left = layout.padding
        ends = (
            max(side, STACKED_GAP * (not (child.framed or child.is_picture)))
            for side, child in ((top, children[0]), (bottom, children[-1]))
        )
        top, bottom = ends if room + left + right >= PHONE - 1 and left + right else (top, bottom)
        stack = replace(stack, padding=Sides(top, right, bottom, left))
    return stack, rooms, True


def _table_width(table: Block) -> float:
    """Its columns keep their widths, so the last needs room for its content."""
    last = [row.children[-1] for row in table.children]
    return max((cell.content.right for cell in last if cell.children), default=0) - table.box.left + NESTED_PADDING
