"""Entries of one menu or list are set alike, however each one measured."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tracewind.core.scene import Lettering
from tracewind.scene.text.lines import Line, width

SAME_SIZE = 0.09  # Relative.
UNKNOWN_FONT = 0.87  # Likeness.
SAME_COLOUR = 7
REACH = (9, 4.5)  # Em, to the next entry across and down.
WIDTH_CHANGE = (2, 0.04)  # CSS pixels and a share: what a line may gain or lose by following its peers.


def follow_peers(lines: Sequence[Line]) -> list[Line]:
    groups: list[list[Line]] = []
    for line in (each for each in lines if len(each.spans) == 1):
        reach = REACH[1] * line.lettering.size
        near = [
            group
            for group in groups
            if any(abs(line.baseline - other.baseline) <= reach and _are_peers(line, other) for other in group[-12:])
        ]
        groups = [
            *(group for group in groups if group not in near),
            [*(each for group in near for each in group), line],
        ]
    followed: dict[Line, Line] = {}
    for group in groups:
        letterings: Counter[Lettering] = Counter()
        for line in group:
            letterings[line.lettering] += len(line.text)
        usual = letterings.most_common(1)[0][0]
        colour = Counter(line.spans[0].colour for line in group if line.lettering == usual).most_common(1)[0][0]
        for line in group:
            own = width(line.text, line.lettering)
            fits = abs(width(line.text, usual) - own) <= WIDTH_CHANGE[0] + WIDTH_CHANGE[1] * own * _doubt(line)
            if (
                fits
                and _alike(line.lettering, usual, _doubt(line))
                and line.spans[0].colour.distance(colour) <= SAME_COLOUR
            ):
                followed[line] = replace(line, spans=(replace(line.spans[0], lettering=usual, colour=colour),))
    return [followed.get(line, line) for line in lines]


def _doubt(line: Line) -> int:
    """Which of our faces comes closest to a font that we lack is largely chance."""
    return 2 if line.likeness < UNKNOWN_FONT else 1


def _alike(first: Lettering, second: Lettering, doubt: int) -> bool:
    same_face = first.face.italic == second.face.italic and abs(first.face.weight - second.face.weight) <= 100 * doubt
    return same_face and abs(first.size / second.size - 1) <= SAME_SIZE * doubt


def _are_peers(first: Line, second: Line) -> bool:
    size = first.lettering.size
    down = abs(first.baseline - second.baseline)
    in_row = down <= 1.5 and -first.ink.overlap_x(second.ink) <= REACH[0] * size
    aligned = min(abs(first.ink.left - second.ink.left), abs(first.ink.centre_x - second.ink.centre_x)) <= 2.5
    if not (in_row or (aligned and down <= REACH[1] * size)):
        return False
    return (
        _alike(first.lettering, second.lettering, min(_doubt(first), _doubt(second)))
        and first.spans[0].colour.distance(second.spans[0].colour) <= SAME_COLOUR
    )
