"""Place one block across the room that a stack or a cell gives it."""

from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tracewind.core import steps
from tracewind.core.geometry import Box, Sides
from tracewind.core.schema import Alignment
from tracewind.schema.blocks import FLUSH, Block, spread, unevenness
from tracewind.schema.controls import is_compact

SLACK = FLUSH + 1  # CSS pixels by which a block may miss its place for the sake of simpler code.
OFF_CENTRE = 8  # Words this near the middle are centred, which a margin would not keep them.
SURE = 0.4  # By which a width must clear a point where lines would break otherwise.
NARROWEST_FILL = 160  # A narrower picture keeps its size when its column widens.
TRAILING_GAP = 40  # CSS pixels from an entry to its chevron or its count.
SPANNING_GAP = 96  # A row with such a gap was given its width, and pushed its parts apart.
USUAL_GUTTER = 32
WIDEST_HUG = 48  # Padding at a button's side; a wider button was given its width.


class Room(NamedTuple):
    """Where a browser will put something, across the page."""

    left: float
    width: float
    hugs: bool = False  # The width comes from the content, so nothing can be pushed to its far end.

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def centre(self) -> float:
        return self.left + self.width / 2


def place_of(block: Block, room: Room) -> Alignment | None:
    box = block.box
    if block.lined_up:  # With its siblings, so it is no more than chance if it is also centred.
        return "start" if abs(box.left - room.left) <= SLACK else None
    side = side_of(box, room, SLACK + (min(block.text.lettering.size / 10, FLUSH) if block.text else 0))
    is_near_middle = abs(box.centre_x - room.centre) <= OFF_CENTRE and box.left - room.left > TRAILING_GAP
    return side or ("center" if block.text and is_near_middle and not room.hugs else None)


def side_of(box: Box, room: Room, slack: float = SLACK) -> Alignment | None:
    misses: dict[Alignment, float] = {
        "start": abs(box.left - room.left) - 1,
        "center": abs(box.centre_x - room.centre),
        "end": abs(box.right - room.right),
    }
    best = min(misses, key=lambda side: misses[side])
    return best if misses[best] <= slack else None


def side_padding(block: Block) -> int:
    """Of a block that hugs its line."""
    content = block.text.widths[0] if block.text else block.content.width
    return max(steps.nearest((block.inner.width - content) / 2), 0)


def own_width(block: Block) -> float | None:
    """The width that its content gives a block, or None if it must be told one."""
    if block.is_picture:
        return block.box.width
    if block.scrolls:
        return None
    if is_compact(block):
        padding, content = side_padding(block), block.text.widths[0] if block.text else block.content.width
        return None if padding > WIDEST_HUG else content + 2 * padding + block.box.width - block.inner.width
    if block.framed or block.wraps or block.role == "field" or block.flow in ("grid", "table"):
        return None
    if block.text:
        return block.text.widths[0]
    if block.flow == "row":
        return (
            None
            if spanning_gap(block) or any(own_width(child) is None for child in block.children)
            else block.box.width
        )
    widest = max(block.children, key=lambda child: child.box.width)
    flexible = any(child.wraps or (child.flow == "row" and own_width(child) is None) for child in block.children)
    return None if own_width(widest) is None or flexible else block.box.width


def spanning_gap(row: Block) -> float:
    """The gap that sends a row's end to the far side of its room, if it has one. Before a last icon, less will do."""
    gaps = [after.box.left - before.box.right for before, after in pairwise(row.children)]
    trails = len(gaps) == 1 and row.children[0].texts and row.children[1].box.width < TRAILING_GAP <= gaps[0]
    return max(gaps) if trails or max(gaps, default=0) >= SPANNING_GAP else 0


def wrap_width(least: float, most: float) -> float:
    """A width between the two, as plain as can be."""
    least, most = least + SURE, most - SURE
    middle = (least + min(most, least * 1.12)) / 2
    stock = [width for width in steps.CONTAINERS.values() if least <= width <= most]
    if stock:
        return min(stock, key=lambda width: abs(width - middle))
    return next(
        (width for width in (steps.nearest(middle), steps.at_least(least)) if least <= width <= most),
        round(least + 0.5),
    )


def seat(block: Block, room: Room) -> Room:
    if block.text and not block.surface:
        return _seat_text(block, room)
    box = block.box
    fills = box.left <= room.left + SLACK and box.right >= room.right - SLACK
    natural = own_width(block)
    if fills and not (natural and block.surface and room.hugs):
        if block.is_picture and box.width < NARROWEST_FILL:
            return Room(room.left, box.width)
        block.layout = replace(block.layout, width="fill" if block.is_picture else None)
        return room
    if block.children and not block.framed:
        return _seat_group(block, room)
    if natural is not None:
        block.layout = replace(block.layout, width=None if block.is_picture else "fit")
        return _placed(block, room, natural)
    if block.is_shape and box.width < 2 * steps.UNIT:
        block.layout = replace(block.layout, width=1 if box.width <= 1 else steps.nearest(box.width))
        return _placed(block, room, box.width)
    if box.right >= room.right - SLACK and box.width > room.width / 2:
        return _indented(block, room)
    return _limited(block, room, _plain_width(box.width, tight=bool(block.texts)))


def _plain_width(width: float, *, tight: bool) -> float:
    stock = next((each for each in steps.CONTAINERS.values() if -1 <= each - width <= SLACK), None)
    return stock or (steps.at_least(width - 1) if tight else max(steps.nearest(width), 2))


def _indented(block: Block, room: Room) -> Room:
    wanted = block.box.left - room.left
    indent = (steps.at_most if room.hugs else steps.nearest)(wanted) if wanted > FLUSH else 0
    block.layout = replace(block.layout, margin=block.layout.margin._replace(left=indent))
    return Room(room.left + indent, room.width - indent, room.hugs)


def _placed(block: Block, room: Room, width: float) -> Room:
    place = place_of(block, room)
    if place is None:
        return Room(_indented(block, room).left, width)
    block.layout = replace(block.layout, place=place)
    return Room({"start": room.left, "center": room.centre - width / 2, "end": room.right - width}[place], width)


def _limited(block: Block, room: Room, width: float) -> Room:
    block.layout = replace(block.layout, max_width=width)
    return _placed(block, room, min(width, room.width))


def _seat_group(block: Block, room: Room) -> Room:
    """An unpainted group takes all the room that it can, and leaves the aligning to its children."""
    box, place = block.box, place_of(block, room)
    boxes = [child.box for child in block.children]
    if block.scrolls:
        return _indented(block, room)
    if block.flow == "grid" and cell_gap(block, room) is not None:
        return room
    if block.flow == "grid" and (width := _centred_cells_width(block)) and width <= room.width and place == "center":
        return _limited(block, room, width)
    if block.flow == "row" and own_width(block) is not None:
        return room if place else _indented(block, room)
    if block.flow == "stack":
        if place and all(side_of(each, room) == place for each in boxes):
            return room
        centred = spread(each.centre_x for each in boxes) <= SLACK < spread(each.left for each in boxes)
        ragged = all(child.text or own_width(child) is not None for child in block.children)
        if not centred and place != "center" and (ragged or box.right >= room.right - SLACK):
            return _indented(block, room)
    elif block.flow == "row" and place == "start" and room.right - box.right <= WIDEST_HUG:
        return room
    elif place != "center" and (box.right >= room.right - SLACK or block.children[-1].wraps) and block.flow == "row":
        return _indented(block, room)
    return _limited(block, room, _plain_width(box.width + 1, tight=True))


def _centred_cells_width(grid: Block) -> float | None:
    """Cells with centred content do not show their edges, so wide gaps between them are mostly the cells' own."""
    cells = grid.children[: grid.columns]
    pitch = (cells[-1].box.centre_x - cells[0].box.centre_x) / (grid.columns - 1)
    centred = all(
        cell.flow == "stack"
        and not cell.painted
        and len(cell.children) > 1
        and spread(part.box.centre_x for part in cell.children) <= SLACK
        for cell in grid.children
    )
    roomy = pitch - max(cell.box.width for cell in grid.children) > 2 * USUAL_GUTTER
    return steps.nearest(grid.columns * pitch - USUAL_GUTTER) if centred and roomy else None


def cell_gap(grid: Block, room: Room) -> float | None:
    """The gap at which equal cells fill the room and each child stands in its own cell, if there is one."""
    first = [child.box for child in grid.children[: grid.columns]]
    by_left, by_centre = unevenness(box.left for box in first), unevenness(box.centre_x for box in first)
    widest = max(child.box.width for child in grid.children)
    options = [
        (by_left, (first[-1].left - first[0].left) / (grid.columns - 1), "start"),
        (by_centre, (first[-1].centre_x - first[0].centre_x) / (grid.columns - 1), "center"),
    ]
    for _, pitch, side in sorted(options):
        gap = grid.columns * pitch - room.width
        cell = Room(room.left, pitch - gap)
        miss = first[0].left - cell.left if side == "start" else first[0].centre_x - cell.centre
        if gap >= -1 and cell.width >= widest - SLACK and abs(miss) <= SLACK:
            return max(gap, 0)
    return None


def _seat_text(block: Block, room: Room) -> Room:
    assert block.text
    least, most = block.text.widths
    place = place_of(block, room)
    align = block.text.align if block.wraps else place or "start"
    if not block.wraps and block.box.width > room.width - 2 * SLACK:
        align = "start"
    block.layout = replace(block.layout, text_align=align)
    if (
        block.wraps
        and align != "start"
        and abs(_anchor(block.box, align) - _anchor(Box(room.left, 0, room.right, 0), align)) > SLACK
    ):
        width = wrap_width(least, min(most, least + 3 * SLACK))
        left = _anchor(block.box, align) - (width / 2 if align == "center" else width)
        margin = block.layout.margin._replace(left=steps.nearest(left - room.left))
        block.layout = replace(block.layout, max_width=width, margin=margin)
        return Room(room.left + margin.left, width)
    if align == "start":
        room = _indented(block, room)
    lines = {block.text.lines_at(room.width + slack) for slack in (-SURE, SURE)}
    if block.wraps and lines == {len(block.text.baselines)} and least - SLACK < room.width < most + FLUSH:
        return room  # At worst a word changes lines, which is less harm than an odd width.
    if room.width < least + SURE * block.wraps and not room.hugs:
        # Lent from the margin, so that the lines break where they should.
        lent = -steps.at_least((least + SURE - room.width) / (2 if align == "center" else 1))
        top, _, bottom, left = block.layout.margin
        margin = Sides(top, lent * (align != "end"), bottom, left + lent * (align != "start"))
        block.layout = replace(block.layout, margin=margin)
    elif room.width > most - SURE:
        block.layout = replace(block.layout, max_width=wrap_width(least, most), place=align)
    return room


def _anchor(box: Box, side: Alignment) -> float:
    return {"start": box.left, "center": box.centre_x, "end": box.right}[side]
