"""Turn the blocks' boxes into padding, gaps and widths on Tailwind's scale.

Each length is measured from where a browser will have got to, not from where the design is,
so the remainder of one snapped length is carried into the next instead of adding up down the page.
"""

from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import FIELDS, Alignment
from tracewind.schema.blocks import FLUSH, Block, bounds, spread
from tracewind.schema.control_sizes import size_compact, size_field
from tracewind.schema.controls import is_compact
from tracewind.schema.padding import side_paddings
from tracewind.schema.rows import Snap, share_out, wrap_in_row
from tracewind.schema.seating import SLACK, Room, cell_gap, seat

REUSE = 2.9  # CSS pixels of error for which a length that a like block has is used again.
ELLIPSIS_REACH = 3  # Em.
TALLEST_FOOTED = 700  # A taller row's parts end together only because the design does.
IDLE = 48  # Blank at the foot of a surface, beyond its top padding, that was not meant as padding.


def set_spacing(root: Block) -> None:
    Spacer().lay_out(root, Room(root.box.left, root.box.width), root.box.top)


class Spacer:
    def __init__(self) -> None:
        self._used: dict[Hashable, list[int]] = {}

    def lay_out(self, block: Block, room: Room, top: float, *, stretched: bool = False) -> float:
        """Fills in the block's inside, given where its outside will be. Returns the height that it will have."""
        if block.text:
            indent = steps.nearest(block.text.indent)
            block.layout = replace(
                block.layout, line_height=block.line_height, indent=indent, clamp=_clamp(block, room)
            )
        if block.role in FIELDS:
            return size_field(block)
        if is_compact(block):
            if block.text:
                return size_compact(block, room, block.line_height)
            inner = Room(block.content.left, block.content.width, hugs=True)
            return size_compact(block, room, self._flow(block, inner, block.content.top))
        if block.text:
            return block.line_height * len(block.text.baselines)
        if block.is_picture:
            return block.box.height * (room.width / block.box.width if block.layout.width == "fill" else 1)
        if not block.children:
            height = block.box.height if block.box.height <= 2 else steps.nearest(block.box.height)
            block.layout = replace(block.layout, height=height)
            return height
        if block.flow == "table":
            return self._table(block, room)
        return self._framed(block, room, top, stretched=stretched) if block.framed else self._flow(block, room, top)

    def _snap(self, wanted: float, *key: Hashable) -> int:
        """The nearest step, or the length that a like block was given."""
        used = self._used.setdefault(key, [])
        length = next((each for each in used if abs(each - wanted) <= REUSE), None)
        if length is None:
            used.append(length := steps.nearest(wanted))
        return length

    def _snap_for(self, block: Block) -> Snap:
        shape = block.signature
        return lambda wanted, what: self._snap(wanted, shape, what)

    def _flow(self, block: Block, room: Room, top: float) -> float:
        if block.scrolls:
            return self._slides(block, top)
        return {"stack": self._stack, "row": self._row, "grid": self._grid}[block.flow](block, room, top)

    def _framed(self, block: Block, room: Room, top: float, *, stretched: bool) -> float:
        border, content, shape = block.border, block.content, block.signature
        inner = Room(room.left + border.left, room.width - border.left - border.right)
        left, right = side_paddings(block, inner, self._snap_for(block))
        upper = (
            max(self._snap(content.top - top - border.top, shape, "top"), 0) if content.top - block.inner.top > 1 else 0
        )
        start = top + border.top + upper
        end = start + self._flow(block, Room(inner.left + left, inner.width - left - right), start)
        blank = block.inner.bottom - end
        lower = upper if abs(blank - upper) <= REUSE - 1 and upper else max(self._snap(blank, shape, "bottom"), 0)
        least: float | None = None
        is_stack = block.flow == "stack"  # Spare height would move the children of a row or a grid.
        if block.inner.bottom - content.bottom <= 1:
            lower = 0
        elif is_stack and stretched and lower > upper + SLACK:
            lower = max(upper, min(left, lower))
        elif is_stack and lower > 2 * upper + IDLE and block.painted and not block.picture:
            lower, least = max(upper, left), steps.nearest(block.box.bottom - top)
        padding = Sides(upper, right, lower, left)
        block.layout = replace(block.layout, padding=padding, min_height=None if block.role == "page" else least)
        return max(end + lower + border.bottom - top, least or 0)

    def _stack(self, block: Block, room: Room, top: float) -> float:
        children = block.children
        for child in children:
            beside = [each.box for each in children if abs(each.box.left - child.box.left) <= FLUSH - 1]
            centred = [each.box for each in children if abs(each.box.centre_x - child.box.centre_x) <= FLUSH]
            child.lined_up = spread(box.width for box in beside) > 2 * SLACK and len(beside) > len(centred)
        middle = fmean(child.box.centre_x for child in children)
        is_centred = (
            spread(child.box.centre_x for child in children) <= SLACK < spread(child.box.left for child in children) / 2
        )
        if is_centred and SLACK / 2 < abs(middle - room.centre) <= 2 * SLACK:  # Centred a little off is still centred.
            room = Room(room.left + middle - room.centre, room.width, room.hugs)
        rooms = [seat(child, room) for child in children]
        gaps = [below.box.top - above.box.bottom for above, below in pairwise(children)]
        banded = max(gaps, default=0) <= 1 and any(child.framed for child in children)
        if len(gaps) > 1 and spread(gaps) <= FLUSH and min(gaps) >= -1 and not banded:
            return self._even_stack(block, rooms, top, fmean(gaps))
        cursor, shape = top, block.signature
        for index, (child, own) in enumerate(zip(children, rooms, strict=True)):
            margin = self._snap(child.box.top - cursor, shape, index) if index else 0
            touches = index and abs(gaps[index - 1]) <= 1 and (child.framed or child.is_picture or child.role == "main")
            if touches or (-SLACK <= margin < 0 and gaps[index - 1] > -SLACK):
                margin = 0
            raised = margin < -SLACK and not child.text
            above = children[index - 1]
            if raised and _hangs_over(above, child):
                above.layout, raised = replace(above.layout, raised=True), False
            child.layout = replace(child.layout, margin=child.layout.margin._replace(top=margin), raised=raised)
            cursor += margin + self.lay_out(child, own, cursor + margin)
        return cursor - top

    def _even_stack(self, block: Block, rooms: list[Room], top: float, gap: float) -> float:
        """Gaps that are alike stay alike. When no step fits them, the stack's height spreads the children."""
        children, offset = block.children, top - block.children[0].box.top
        heights = [self.lay_out(child, own, child.box.top + offset) for child, own in zip(children, rooms, strict=True)]
        wanted = (children[-1].box.top - children[0].box.top - sum(heights[:-1])) / (len(children) - 1)
        length = max(steps.nearest(wanted), 0) if gap > 1 else 0
        drift = abs(length - wanted) * (len(children) - 1)
        if drift > SLACK and wanted > 0 and not block.framed:
            height = steps.nearest(sum(heights) + wanted * (len(children) - 1))
            block.layout = replace(block.layout, gap_y=steps.at_most(wanted), justify="between", min_height=height)
            return height
        if drift > SLACK and wanted > 0:
            wrapper = block.wrap_children()
            if block.role == "list":
                block.role, wrapper.role = "group", "list"
            return self._even_stack(wrapper, rooms, top, gap)
        block.layout = replace(block.layout, gap_y=length)
        return sum(heights) + length * (len(children) - 1)

    def _grid(self, block: Block, room: Room, top: float) -> float:
        count, cells = block.columns, block.children
        gap = cell_gap(block, room)
        if gap is None:
            gap = count * (cells[count - 1].box.left - cells[0].box.left) / (count - 1) - room.width
        gap = max(steps.at_most(gap + 0.9) if block.wraps and not cells[0].painted else steps.nearest(gap), 0)
        width = (room.width - gap * (count - 1)) / count
        rows = [cells[start : start + count] for start in range(0, len(cells), count)]
        heights = []
        for row in rows:
            level = spread(cell.box.bottom for cell in row) <= FLUSH
            row_top = top + bounds(row).top - bounds(rows[0]).top
            fullest = max(row, key=lambda cell: cell.content.bottom if cell.children else 0)
            tallest = 0.0
            for index, cell in enumerate(row):
                own = seat(cell, Room(room.left + index * (width + gap), width))
                drop = self._drop(cell, bounds(row).top)
                stretched = level and cell is not fullest
                tallest = max(tallest, drop + self.lay_out(cell, own, row_top + drop, stretched=stretched))
            for cell in row if level else ():  # The grid stretches them, so all may have the fullest one's padding.
                if cell.framed and cell.flow == "stack" and cell.signature == fullest.signature:
                    padding = cell.layout.padding._replace(bottom=fullest.layout.padding.bottom)
                    cell.layout = replace(cell.layout, padding=padding)
            if not level and any(cell.painted or cell.is_picture for cell in row):
                block.layout = replace(block.layout, align="start")
            heights.append(tallest)
        between = (bounds(rows[-1]).top - bounds(rows[0]).top - sum(heights[:-1])) / max(len(rows) - 1, 1)
        down = gap if len(rows) == 1 or abs(between - gap) <= 1 else max(steps.nearest(between), 0)
        block.layout = replace(block.layout, flow="grid", columns=count, gap_x=gap, gap_y=down)
        return sum(heights) + down * (len(rows) - 1)

    def _slides(self, block: Block, top: float) -> float:
        """The last one gets its whole width back, unless a picture in it would be stretched."""
        first, second = (child.box for child in block.children[:2])
        width = steps.nearest(first.width)
        block.layout = replace(
            block.layout, flow="row", gap_x=steps.nearest(second.left - first.left - width), scrolls=True
        )
        heights = []
        for child in block.children:
            is_cut = child is block.children[-1]
            heights.append(self.lay_out(child, Room(child.box.left, child.box.width if is_cut else width), top))
            keeps = is_cut and any(each.picture and not each.is_icon for each in child.walk())
            child.layout = replace(child.layout, width=steps.nearest(child.box.width) if keeps else width, rigid=True)
        return max(heights)

    def _drop(self, block: Block, top: float) -> int:
        drop = steps.nearest(block.box.top - top) if block.box.top - top > FLUSH else 0
        block.layout = replace(block.layout, margin=block.layout.margin._replace(top=drop))
        return drop

    def _row(self, block: Block, room: Room, top: float) -> float:
        children, content = block.children, block.content
        rooms = share_out(block, room, self._snap_for(block))
        align = _cross_alignment(children)
        fullest = max(children, key=lambda child: child.content.bottom if child.children else 0)
        height = 0.0
        for child, own in zip(children, rooms, strict=True):
            if child.text and not child.surface and child.wraps:
                wrap_in_row(child, own)
            drop = self._drop(child, content.top) if align == "start" else 0
            start = top + (drop if align == "start" else child.box.top - content.top)
            if child.is_upright_rule and align is None:
                continue
            height = max(
                height, drop + self.lay_out(child, own, start, stretched=align is None and child is not fullest)
            )
        for child, after in pairwise(children):
            if child.layout.grows and child.layout.max_width:  # It no longer pushes the rest to the far end.
                after.layout = replace(after.layout, place="end")
        block.layout = replace(block.layout, align=align)
        if block.role == "list" and not all(map(_fits_in_an_item, children)):
            block.role = "group"
        return height

    def _table(self, block: Block, room: Room) -> float:
        """Rows get a little less padding than they need, and the table's height shares out the rest."""
        rows = block.children
        edges = [0, *(steps.nearest(cell.box.left - room.left) for cell in rows[0].children[1:]), room.width]
        for column, (start, end) in enumerate(pairwise(edges)):
            cells = [row.children[column] for row in rows]
            boxes = [cell.content for cell in cells if cell.children]
            lane = Room(room.left + start, end - start)
            left, right = min(box.left for box in boxes), max(box.right for box in boxes)
            before = max(steps.nearest(left - lane.left), 0) if column == 0 else 0
            ragged = spread(box.left for box in boxes) > SLACK
            aligned = ragged and min(spread(box.right for box in boxes), spread(box.centre_x for box in boxes)) <= SLACK
            after = max(steps.at_most(lane.right - right - 1), 0) if aligned else 0
            for cell in cells:
                cell.layout = replace(cell.layout, padding=Sides(0, after, 0, before))
                if cell.children:
                    self._stack(cell, Room(lane.left + before, lane.width - before - after), cell.content.top)
            if column + 2 < len(edges):
                cells[0].layout = replace(cells[0].layout, width=round(end - start))
        for row in rows:
            row.layout = replace(row.layout, height=steps.at_most(row.box.height))
        height = steps.nearest(block.box.height)
        block.layout = replace(block.layout, flow="table", height=height, width="fill")
        return height


def _clamp(block: Block, room: Room) -> int | None:
    """An ellipsis where the room ends shows that the text was cut off."""
    text = block.texts[0]
    if block.role in FIELDS or block.surface or not text.cut_off:
        return None
    fills = len(text.words.split()) > 2 and room.right - text.right < ELLIPSIS_REACH * text.lettering.size
    return len(text.baselines) if fills or block.wraps else None


def _hangs_over(above: Block, below: Block) -> bool:
    """Whether a picture reaches down over a surface, rather than a card up over a band."""
    photos = [each.box for each in above.walk() if each.is_picture]
    cards = [each.box for each in below.walk() if each.surface]
    if any(photo.share_in(card) and photo.width < card.width for photo in photos for card in cards):
        return True
    if below.surface is None:
        return False
    return not below.surface.crisp if above.picture else not above.painted and below.box.width >= above.box.width


def _fits_in_an_item(block: Block) -> bool:
    """A link or a picture in a list is wrapped in an item, which the row then places instead of it."""
    layout = block.layout
    return block.role in ("group", "text") or not (layout.grows or layout.share or layout.place != "start")


def _cross_alignment(children: list[Block]) -> Alignment | None:
    boxes = [child.box for child in children]
    tops, bottoms = spread(box.top for box in boxes), spread(box.bottom for box in boxes)
    if max(tops, bottoms) <= FLUSH and all(child.framed or child.is_upright_rule for child in children):
        return None
    if spread(box.centre_y for box in boxes) <= SLACK + 1:
        return "center"
    is_low = bounds(children).height <= TALLEST_FOOTED
    return "end" if bottoms <= FLUSH < tops and is_low else "start"
