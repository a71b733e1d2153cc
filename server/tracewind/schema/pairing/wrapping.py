"""Seat one line of a row that wraps, so that it breaks where the phone design does."""

from collections.abc import Sequence
from dataclasses import replace

from tracewind.core import steps
from tracewind.core.geometry import Sides
from tracewind.core.schema import Layout
from tracewind.schema.blocks import bounds
from tracewind.schema.pairing.parts import Part
from tracewind.schema.seating import SLACK, Room, own_width, seat


def seat_line(line: Sequence[Part], following: Sequence[Part], room: Room, row: Layout) -> list[Room]:
    if len(line) == 1 and (own := _alone(line[0], room)):
        return [own]
    rooms, cursor = [], bounds(line).left if row.justify == "center" else room.left
    for part in line:
        natural = own_width(part)
        width = natural or steps.at_least(part.box.width - part.framed)
        wanted = part.box.left - cursor
        is_pushed = part is line[-1] and wanted > row.gap_x + SLACK and abs(part.box.right - room.right) <= SLACK
        indent = steps.at_most(wanted) if wanted > SLACK and not is_pushed else 0
        part.layout = replace(
            part.layout,
            margin=Sides(left=indent),
            place="end" if is_pushed else "start",
            width=None if natural else round(width),
            text_align=part.text.align if part.text else "start",
        )
        rooms.append(Room(part.box.left, width, hugs=natural is not None))
        cursor += indent + width + row.gap_x
    spare = room.width - bounds(line).width if row.justify == "center" else room.right - cursor + row.gap_x
    if following and spare > following[0].box.width + row.gap_x - SLACK and not _fills(following, room):
        side = steps.at_most((spare - SLACK) / (2 if row.justify == "center" else 1))
        line[-1].layout = replace(line[-1].layout, margin=line[-1].layout.margin._replace(right=side))
        if row.justify == "center":
            line[0].layout = replace(line[0].layout, margin=line[0].layout.margin._replace(left=side))
    return rooms


def _fills(line: Sequence[Part], room: Room) -> bool:
    box = line[0].box
    is_loose = line[0].is_open or (line[0].text and not line[0].surface)
    is_aligned = min(abs(box.left - room.left), abs(box.centre_x - room.centre)) <= SLACK
    return len(line) == 1 and bool(box.width >= room.width - 2 * SLACK or (is_loose and is_aligned))


def _alone(part: Part, room: Room) -> Room | None:
    if not _fills([part], room):
        return None
    own = seat(part, room)
    part.layout = replace(part.layout, width="fill")
    return own
