"""Give the icons of one set the same box, as they had before their blank margins were lost."""

from collections.abc import Sequence
from statistics import median

from tracewind.core.geometry import Box

SIZES = (8, 72)  # CSS pixels, of an icon's longer side.
ALIKE = 1.5  # The ratio of sizes within a set.
IN_LINE = 2.5  # CSS pixels between the centres of icons in one column or row.
REACH = (5, 14)  # In icon sizes, to the next one in a column and in a row.


def even_out(boxes: Sequence[Box], obstacles: Sequence[Box], page: Box) -> list[Box]:
    icons = sorted(box for box in boxes if SIZES[0] <= _size(box) <= SIZES[1])
    evened: dict[Box, Box] = {}
    for upright in (True, False):
        for members in _sets([icon for icon in icons if icon not in evened], upright=upright):
            width, height = max(box.width for box in members), max(box.height for box in members)
            line = median(box.centre_x if upright else box.centre_y for box in members)
            for box in members:
                x, y = (line, box.centre_y) if upright else (box.centre_x, line)
                left = min(max(round(x - width / 2), box.right - width), box.left)
                top = min(max(round(y - height / 2), box.bottom - height), box.top)
                grown = Box(left, top, left + width, top + height)
                blocked = any(
                    other.share_in(grown) > other.share_in(box)
                    for other in (*boxes, *obstacles)
                    if not other.holds(grown)
                )
                if page.holds(grown) and not blocked:
                    evened[box] = grown
    return [evened.get(box, box) for box in boxes]


def _size(box: Box) -> float:
    return max(box.width, box.height)


def _sets(icons: list[Box], *, upright: bool) -> list[list[Box]]:
    sets: list[list[Box]] = []
    for box in sorted(icons, key=lambda box: box.top if upright else box.left):
        for members in sets:
            last = members[-1]
            across, down = abs(last.centre_x - box.centre_x), abs(last.centre_y - box.centre_y)
            off_line, distance = (min(across, abs(last.left - box.left) + 1), down) if upright else (down, across)
            alike = 1 / ALIKE <= _size(box) / _size(members[0]) <= ALIKE
            if alike and off_line <= IN_LINE and distance <= REACH[not upright] * _size(last):
                members.append(box)
                break
        else:
            sets.append([box])
    return [members for members in sets if len(members) > 1]
