"""Turn the phone's boxes into lengths. As the planner does, but a length that the desktop has is kept where it fits."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Literal, cast

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import FIELDS
from tracewind.schema.blocks import FLUSH, Block, bounds
from tracewind.schema.controls import is_compact
from tracewind.schema.cuts import gaps_across
from tracewind.schema.pairing.insets import side_paddings
from tracewind.schema.pairing.parts import Part
from tracewind.schema.pairing.sizes import fit_label, fit_picture
from tracewind.schema.pairing.wrapping import seat_line
from tracewind.schema.rows import LEAST_PUSH
from tracewind.schema.seating import SLACK, Room, cell_gap, seat
from tracewind.schema.spacing import REUSE, Spacer

LONGEST_SHORTFALL = 24  # CSS pixels before a row's end, at which its last part still counts as pushed there.
KEPT = 3.4  # CSS pixels of error for which the desktop's length stays.

End = Literal["top", "bottom"]


class PhoneSpacer(Spacer):
    def __init__(self, page: Part) -> None:
        super().__init__()
        self._page = page.box
        self._gutters: list[float] = []
        self._current = [page]

    def lay_out(self, block: Block, room: Room, top: float, *, stretched: bool = False) -> float:
        part = cast("Part", block)
        if part.is_whole:
            return part.box.height
        if part.text and part.surface and part.role not in FIELDS and (part.wraps or not is_compact(part)):
            return fit_label(part, room)
        self._current.append(part)
        # An item that made up for the error above it would hand that on to its like.
        height = super().lay_out(part, room, part.box.top if part.repeated else top, stretched=stretched)
        self._current.pop()
        if part.picture:
            return fit_picture(part, room)
        if part.text and not part.surface and (part.wraps or part.layout.margin.right < 0):
            if room.right - part.layout.margin.right > self._page.right:  # The page would scroll sideways.
                part.layout = replace(part.layout, margin=part.layout.margin._replace(right=0))
            _, right, _, left = part.layout.margin
            width = room.width - right - min(left, 0)
            return part.line_height * part.text.lines_at(min(width, part.layout.max_width or width))
        return height

    def _snap(self, wanted: float, *key: Hashable) -> int:
        wide = self._current[-1].wide
        return self._length(wanted, [wide.gap_x] if key[-1] == "gap" else [], *key)

    def _length(self, wanted: float, wide: Iterable[float], *key: Hashable) -> int:
        used = self._used.setdefault(key, [])
        kept = next((round(each) for each in wide if abs(each - wanted) <= KEPT), None)
        if kept is not None and all(abs(each - wanted) > REUSE for each in used):
            used.append(kept)
        return super()._snap(wanted, *key)

    def _flow(self, block: Block, room: Room, top: float) -> float:
        part = cast("Part", block)
        if part.flow == "grid" and cell_gap(part, room) is None:  # Equal cells would be too narrow.
            lines = [part.parts[start : start + part.columns] for start in range(0, len(part.parts), part.columns)]
            part.flow, part.strips = "row", lines if len(lines) > 1 else []
        return self._wrapped(part, room, top) if part.strips else super()._flow(block, room, top)

    def _framed(self, block: Block, room: Room, top: float, *, stretched: bool) -> float:
        part = cast("Part", block)
        border, wide, shape = part.border, part.wide.padding, _kind(part)
        inner = Room(room.left + border.left, room.width - border.left - border.right)
        left, right = self._sides(part, inner)
        first, last = part.parts[0], part.parts[-1]
        if part.flow == "stack":
            if not wide.top and _reach(first, "top"):
                _extend(first, top=part.inner.top)
            if not wide.bottom and _reach(last, "bottom"):
                _extend(last, bottom=part.inner.bottom)
        above, below = part.content.top - part.inner.top, part.inner.bottom - part.content.bottom
        upper = max(self._length(part.content.top - top - border.top, [wide.top], shape, "top"), 0) * (above > 1)
        start = top + border.top + upper
        end = start + self._flow(part, Room(inner.left + left, inner.width - left - right), start)
        lower = max(self._length(part.inner.bottom - end, [upper, wide.bottom], shape, "bottom"), 0) * (below > 1)
        part.layout = replace(part.layout, padding=Sides(upper, right, lower, left))
        return end + lower + border.bottom - top

    def _sides(self, part: Part, inner: Room) -> tuple[float, float]:
        if any(each.section for each in list(part.all())[1:]):
            return 0, 0
        is_band = inner.width >= self._page.width - FLUSH
        used = self._used.setdefault((_kind(part), "sides"), [])
        left, right = side_paddings(
            part, inner, [*used, *self._gutters * is_band, part.wide.padding.left, *[0] * (not is_band)]
        )
        used.append(round(left))
        self._gutters += [left] * bool(is_band and left)
        return left, right

    def _stack(self, block: Block, room: Room, top: float) -> float:
        part = cast("Part", block)
        children, shape = part.parts, _kind(part)
        for above, below in pairwise(children):
            _share_gap(above, below, part.wide.gap_y)
        gaps = [below.box.top - above.box.bottom for above, below in pairwise(children)]
        gap = None if part.wide.flow != "stack" or part.wide.gap_y else 0
        cursor = top
        for index, child in enumerate(children):
            own, margin = self._seated(child, children, room), 0
            if index:
                # Where the page is already too long, overlapping would hide what the design shows.
                wanted = max(child.box.top - cursor, min(gaps[index - 1], 0))
                if gap is None:
                    least = min(wanted - gaps[0], 0) * (len(gaps) == 1) + min(gaps)
                    gap = max(self._length(least, [part.wide.gap_y, part.wide.gap_x], shape, "gap"), 0)
                touches = abs(gaps[index - 1]) <= 1 and (child.painted or not gap)
                if not touches and abs(wanted - gap) > (SLACK + 1 if gap else 1):
                    role = "item" if child.repeated else index
                    margin = self._length(wanted - gap, [child.wide.margin.top], shape, role)
                cursor += gap + margin
            raised = child.wide.raised or (margin < -SLACK and not child.text)
            child.layout = replace(child.layout, margin=child.layout.margin._replace(top=margin), raised=raised)
            cursor += self.lay_out(child, own, cursor)
        part.layout = replace(part.layout, gap_y=gap or 0)
        return cursor - top

    def _row(self, block: Block, room: Room, top: float) -> float:
        """What stands near a bar's far end stays there in a wider window."""
        last, short = block.children[-1], room.right - block.content.right
        is_pushed = max(gaps_across([[child] for child in block.children])) >= max(LEAST_PUSH, 2 * short)
        if room.hugs or not is_pushed or not SLACK <= short <= LONGEST_SHORTFALL:
            return super()._row(block, room, top)
        height = super()._row(block, Room(room.left, room.width - short), top)
        last.layout = replace(last.layout, margin=last.layout.margin._replace(right=steps.at_most(short + 1)))
        return height

    def _seated(self, part: Part, siblings: list[Part], room: Room) -> Room:
        beside = [each.box for each in siblings if abs(each.box.left - part.box.left) < FLUSH]
        centred = [each.box for each in siblings if abs(each.box.centre_x - part.box.centre_x) <= FLUSH]
        part.lined_up = len(beside) > len(centred)
        if not part.children or part.frame.sides or room.hugs:
            return _seat_frame(part, room) or seat(part, room)
        if part.framed or room.width >= self._page.width - FLUSH or part.wide.padding.left:
            part.box, part.boxed = part.box._replace(left=room.left, right=room.right), True
        return room if part.framed or part.flow == "stack" or part.strips else seat(part, room)

    def _wrapped(self, part: Part, room: Room, top: float) -> float:
        is_centred = all(abs(bounds(strip).centre_x - room.centre) <= SLACK for strip in part.strips)
        across = [after.box.left - before.box.right for strip in part.strips for before, after in pairwise(strip)]
        down = [bounds(below).top - bounds(above).bottom for above, below in pairwise(part.strips)]
        gap_x, gap_y = (max(steps.at_most(min(gaps) + 1), 0) for gaps in (across, down))
        part.layout = replace(
            part.layout,
            flow="row",
            wraps=True,
            gap_x=gap_x,
            gap_y=gap_y,
            align="start",
            justify="center" if is_centred else "start",
        )
        cursor = top
        for strip, following in zip(part.strips, [*part.strips[1:], []], strict=True):
            bottom = cursor
            for child, own in zip(strip, seat_line(strip, following, room, part.layout), strict=True):
                drop = steps.nearest(child.box.top - cursor) if child.box.top - cursor > SLACK else 0
                child.layout = replace(child.layout, margin=child.layout.margin._replace(top=drop))
                bottom = max(bottom, cursor + drop + self.lay_out(child, own, cursor + drop))
            cursor = bottom + gap_y
        return cursor - gap_y - top


def _kind(part: Part) -> Hashable:
    """Equal for parts that have the same classes on the desktop."""
    return part.role, part.wide.flow, part.wide.padding, part.wide.gap_x, part.wide.gap_y, part.signature


def _seat_frame(part: Part, room: Room) -> Room | None:
    """One that keeps the same distance from both sides goes on doing so in a wider window."""
    before, after = part.box.left - room.left, room.right - part.box.right
    if (
        room.hugs
        or (part.text and not part.surface)
        or not SLACK < before <= room.width / 8
        or abs(before - after) > FLUSH
    ):
        return None
    if part.picture or part.role in FIELDS:
        return None
    side = steps.nearest((before + after) / 2)
    part.layout = replace(part.layout, margin=Sides(0, side, 0, side))
    return Room(room.left + side, room.width - 2 * side)


def _reach(part: Part, end: End) -> float:
    """The desktop's padding at an end of it that the phone does not show."""
    if getattr(part.frame, end) or not part.children or end in part.trimmed:
        return 0
    inner = part.parts[0 if end == "top" else -1]
    return float(getattr(part.wide.padding, end) or (_reach(inner, end) if part.flow == "stack" else 0))


def _extend(part: Part, **edge: float) -> None:
    part.box, part.boxed = part.box._replace(**edge), True


def _share_gap(above: Part, below: Part, wide_gap: float) -> None:
    """Blank that is padding on the desktop is padding on the phone."""
    lower, upper = _reach(above, "bottom"), _reach(below, "top")
    blank = below.box.top - above.box.bottom
    if blank <= 0 or not lower + upper:
        return
    has_margin = (wide_gap or below.wide.margin.top > 0) and blank > lower + upper
    scale = 1 if has_margin else blank / (lower + upper)
    if lower:
        _extend(above, bottom=above.box.bottom + lower * scale)
    if upper:
        _extend(below, top=below.box.top - upper * scale)
