"""Share a row's width out among its children."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from statistics import fmean
from typing import Literal

from tracewind.core import steps
from tracewind.core.schema import Alignment
from tracewind.schema.blocks import FLUSH, Block, spread
from tracewind.schema.seating import SLACK, SURE, Room, own_width, side_of, spanning_gap, wrap_width

LEAST_PUSH = 32  # CSS pixels. A gap this wide, before a row's flush end, pushes the rest there.
LEAST_GAP = 16  # That is kept between parts which are pushed apart.
WIDEST_GAP = 32  # Beside a part that grows; it fills any more than this itself.
SHARES = ((1, 2), (1, 3), (2, 3), (1, 4), (3, 4), (2, 5), (3, 5))
NARROWEST_SHARE = 280
DRIFT = 6  # At the end of a row, for the sake of one gap between all its children.

Snap = Callable[[float, str], int]


def share_out(row: Block, room: Room, snap: Snap) -> list[Room]:
    children = row.children
    gaps = [after.box.left - before.box.right for before, after in pairwise(children)]
    ends_flush = row.content.right >= room.right - SLACK and not room.hugs
    grower = _grower(children, gaps, ends_flush=ends_flush)
    widths = [
        child.box.width if child is grower else own_width(child) or _told_width(child, room, snap) for child in children
    ]
    place = "start" if grower or room.hugs else None if row.lined_up and not row.framed else side_of(row.content, room)
    justify: Alignment | Literal["between"] = "start" if row.content.left <= room.left + SLACK else place or "start"
    start = room.left if justify == "start" else row.content.left
    first = steps.nearest(row.content.left - start) if row.content.left - start > SLACK else 0

    pushed = None
    short = room.right - row.content.right
    if not (grower or ends_flush or room.hugs) and justify == "start" and spanning_gap(row) > max(1.2 * short, 0):
        ends_flush, last = True, children[-1].layout
        children[-1].layout = replace(last, margin=last.margin._replace(right=steps.at_most(short + 1)))
    if grower:
        margins = [_beside_grower(gap, grower, pair) for gap, pair in zip(gaps, pairwise(children), strict=True)]
    elif ends_flush and justify == "start" and min(gaps, default=0) >= LEAST_PUSH and spread(gaps) <= 2 * SLACK:
        justify, margins = "between", [LEAST_GAP] * len(gaps)
    else:
        margins = _margins(children, widths, start + first, snap)
        if ends_flush and justify == "start" and max(gaps, default=0) >= LEAST_PUSH:
            pushed = gaps.index(max(gaps))
            margins[pushed] = min([*margins[:pushed], *margins[pushed + 1 :]], default=LEAST_GAP)
        elif (
            len(set(margins)) > 1
            and spread(gaps) <= FLUSH
            and justify == "start"
            and not first
            and (room.hugs or ends_flush)
        ):
            # No step fits these equal gaps, so the row's width spreads the children instead.
            justify, margins = "between", [steps.at_most(min(gaps))] * len(gaps)
            row.layout = replace(row.layout, min_width=steps.nearest(row.box.width) if room.hugs else None)

    if not grower and row.texts:
        margins = _fitted(
            margins, (row.content.right + 1 if room.hugs else room.right) - start - first - sum(widths), pushed
        )
    gap = max(min(margins, default=0), 0)
    row.layout = replace(row.layout, flow="row", gap_x=gap, justify=justify)
    lefts: list[float] = []
    for index, (child, margin) in enumerate(zip(children, [first + gap, *margins], strict=True)):
        is_pushed = pushed == index - 1
        child.layout = replace(
            child.layout,
            margin=child.layout.margin._replace(left=margin - gap),
            place="end" if is_pushed else "start",
            grows=child is grower,
            rigid=child.layout.rigid or child.is_icon,
        )
        if child is grower:
            widths[index] = room.right - sum(widths[index + 1 :]) - sum(margins[index:])
            widths[index] -= lefts[-1] + widths[index - 1] + margin if index else start + first
        follows = lefts[-1] + widths[index - 1] + margin if index else start + first
        lefts.append(child.box.left if index and (is_pushed or justify == "between") else follows)
    hugging = [child is not grower and own_width(child) is not None for child in children]
    # What hugs its content is laid out from its own edge: making up for the row's error would only widen it.
    return [
        Room(child.box.left if hugs else left, width, hugs)
        for child, left, width, hugs in zip(children, lefts, widths, hugging, strict=True)
    ]


def _grower(children: list[Block], gaps: list[float], *, ends_flush: bool) -> Block | None:
    """The child that takes what the others leave: the widest of those that must be told a width."""
    options = [
        child
        for child in children
        if own_width(child) is None
        and not child.is_upright_rule
        and (
            ends_flush or (child is children[-1] and not child.framed) or (child.role == "field" and not child.surface)
        )
    ]
    grower = max(options, key=lambda child: child.box.width, default=None)
    if (
        grower
        and (grower.framed or grower.flow != "stack")
        and max(gaps, default=0) > max(grower.box.width / 2, 2 * LEAST_PUSH)
    ):
        return None
    return grower


def _beside_grower(gap: float, grower: Block, pair: tuple[Block, Block]) -> int:
    if pair[0] is grower and not grower.framed:
        return min(steps.at_most(gap), WIDEST_GAP)
    if pair[1] is grower and own_width(pair[0]) is None and not pair[0].painted:
        gap -= isinstance(pair[0].layout.width, int) and pair[0].layout.width - pair[0].box.width
    return steps.nearest(gap) if abs(gap) > 1 else 0


def _margins(children: list[Block], widths: list[float], start: float, snap: Snap) -> list[int]:
    """Before each child but the first."""
    wanted = [
        after.box.left - before.box.left - width
        for (before, after), width in zip(pairwise(children), widths, strict=False)
    ]
    if wanted and spread(wanted) <= FLUSH + 1:
        even = snap(fmean(wanted), "gap") if len(wanted) == 1 else steps.nearest(fmean(wanted))
        if abs(even * len(wanted) - sum(wanted)) <= DRIFT:
            return [even if max(wanted) > 1 else min(even, 0)] * len(wanted)
    margins, right = [], start + widths[0]
    for child, width in zip(children[1:], widths[1:], strict=True):
        margins.append(snap(child.box.left - right, "gap"))
        right += margins[-1] + width
    return margins


def _fitted(margins: list[int], spare: float, pushed: int | None) -> list[int]:
    """A row that is even a pixel too long would squeeze its texts onto two lines."""
    for _ in range(3):
        if sum(margins) > spare and max(margins, default=0) > 0:
            widest = margins.index(max(margins))
            alike = len(set(margins)) == 1 or pushed is not None
            margins = [
                steps.at_most(each - 1) if each > 0 and (alike or index == widest) else each
                for index, each in enumerate(margins)
            ]
    return margins


def _told_width(block: Block, room: Room, snap: Snap) -> float:
    width = block.box.width
    for part, whole in SHARES if width >= NARROWEST_SHARE else ():
        if -1 <= room.width * part / whole - width <= SLACK:
            block.layout = replace(block.layout, share=(part, whole), rigid=True)
            return room.width * part / whole
    if block.text and not block.surface:
        width = wrap_width(block.text.widths[0], min(block.text.widths[1], width + 2 * SLACK))
    elif width > 2:
        width = max(snap(width, "width"), 2) if block.painted else steps.at_least(width + (not block.framed))
    block.layout = replace(block.layout, width=round(width), rigid=width < NARROWEST_SHARE)
    return width


def wrap_in_row(block: Block, room: Room) -> None:
    """A paragraph that fills the rest of a row is limited as it would be in a stack."""
    assert block.text
    block.layout = replace(block.layout, text_align=block.text.align)
    least, most = block.text.widths
    if block.layout.grows and room.width < least + SURE:
        lent = -steps.at_least(least + SURE - room.width)
        block.layout = replace(block.layout, margin=block.layout.margin._replace(right=lent))
    elif block.layout.grows and (room.width > most - 1 or block.text.align != "start") and room.width > least + SLACK:
        width = wrap_width(least, most if block.text.align == "start" else min(most, least + 2 * SLACK))
        block.layout = replace(block.layout, max_width=width)
