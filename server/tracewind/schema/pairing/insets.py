"""Choose a part's side padding on the phone: the one that leaves its content the least to say for itself."""

from collections.abc import Iterator, Sequence

from tracewind.core import steps
from tracewind.schema.blocks import FLUSH
from tracewind.schema.pairing.parts import Part
from tracewind.schema.seating import SURE, Room, cell_gap

WIDEST_INSET = 64  # CSS pixels.


def side_paddings(part: Part, inner: Room, preferred: Sequence[float]) -> tuple[float, float]:
    """Of paddings that do equally well, the first that is `preferred` wins, and then the widest."""
    content = part.content
    before, after = content.left - inner.left, inner.right - content.right
    most = max(steps.nearest(before), 0)
    lefts = [*(each for each in preferred if each <= before + FLUSH), most]
    lefts += [each for each in range(min(most, WIDEST_INSET), -1, -2) if steps.nearest(each) == each]
    options = [(left, left if left <= after + FLUSH else max(steps.at_most(after + 1), 0)) for left in lefts]

    def fitness(sides: tuple[float, float]) -> float:
        room = Room(inner.left + sides[0], inner.width - sum(sides))
        return sum(_fitness(each, room) for each in _across(part)) - (sides[0] != sides[1]) / 2

    return max(options, key=fitness)


def _across(part: Part) -> Iterator[Part]:
    """What meets its sides."""
    if part.flow != "stack":
        yield part
        return
    for child in part.parts:
        yield from _across(child) if child.is_open else (child,)


def _fitness(part: Part, room: Room) -> float:
    is_flow = part.flow != "stack" and (part.is_open or part.box.left < room.left - FLUSH)
    box = part.content if is_flow else part.box
    if is_flow and part.flow == "grid":
        return 2 * (cell_gap(part, room) is not None)
    starts, ends = abs(box.left - room.left) < FLUSH, abs(box.right - room.right) < FLUSH
    is_centred = abs(box.centre_x - room.centre) <= FLUSH
    if part.text and not part.surface:
        least, most = part.text.widths
        is_placed = starts if part.wraps and part.text.align == "start" else starts or is_centred or ends
        return is_placed + (least + SURE <= room.width <= most - SURE)
    return (starts or is_centred or ends) + (starts and ends) - (box.width > room.width + FLUSH)
