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
    if _fills(line, room):
        return [_filling(line[0], room)]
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
    told = [part for part in line if isinstance(part.layout.width, int)]
    if told and (excess := cursor - row.gap_x - room.right) > 0:  # Its last part would drop to a line of its own.
        widest = max(told, key=lambda part: part.box.width)
        index, width = line.index(widest), steps.at_most(rooms[line.index(widest)].width - excess)
        widest.layout, rooms[index] = replace(widest.layout, width=width), rooms[index]._replace(width=width)
    spare = room.width - bounds(line).width if row.justify == "center" else room.right - cursor + row.gap_x
    if following and spare > following[0].box.width + row.gap_x - SLACK and not _fills(following, room):
        side = steps.at_most((spare - SLACK) / (2 if row.justify == "center" else 1))
        line[-1].layout = replace(line[-1].layout, margin=line[-1].layout.margin._replace(right=side))
        if row.justify == "center":
            line[0].layout = replace(line[0].layout, margin=line[0].layout.margin._replace(left=side))
    return rooms


def _fills(line: Sequence[Part], room: Room) -> bool:
    """Whether it is one part, which can take the whole width and leave the aligning to its content."""
    part, box = line[0], line[0].box
    is_loose = (part.is_open and part.flow == "stack") or (part.text and not part.surface and not part.wraps)
    is_aligned = min(abs(box.left - room.left), abs(box.centre_x - room.centre)) <= SLACK
    is_full = room.width < part.text.widths[1] if part.text and part.wraps else box.width >= room.width - 2 * SLACK
    return len(line) == 1 and is_aligned and bool(is_full or is_loose)


def _filling(part: Part, room: Room) -> Room:
    own = room if part.children else seat(part, room)
    part.layout = replace(part.layout, width="fill", max_width=None, place="start", margin=Sides())
    return own
