"""Tell from their boxes how each part's children flow on the phone, and in which order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, pairwise

from tracewind.core.geometry import Box
from tracewind.core.sequences import flatten, split
from tracewind.schema.blocks import FLUSH, bounds, spread, unevenness
from tracewind.schema.cuts import gaps_down
from tracewind.schema.pairing.parts import Part

TOUCH = 8  # CSS pixels by which neighbours may overlap, as line boxes do.
ALIGNED = 2 * FLUSH
UNEVEN_ROWS = 12  # CSS pixels between the gaps of one grid.
MOST_REPEATED = 80  # Characters.
DISSOLVING = ("group", "list", "navigation")


def set_flows(part: Part, dissolving: str | None) -> Iterator[Part]:
    """Yields the parts that no flow can put in their place. The node that `dissolving` names gives way in a row."""
    while group := _tangled(part) or next(
        (each for each in part.parts if each.node.id == dissolving and part.wide.flow == "row" and _can_dissolve(each)),
        None,
    ):
        index = part.children.index(group)
        part.children[index : index + 1] = group.children
        part.dissolved.append(group)
    if part.children:
        strips = [flatten(_cut(strip, across=True)) for strip in _cut(part.parts, across=False)]
        yield from flatten([_misfits(strip) for strip in strips])
        _set_flow(part, flatten([[strip] if _is_row(strip) else _one_by_one(strip) for strip in strips]))
    for child in part.parts:
        yield from set_flows(child, dissolving)


def _core(box: Box) -> Box:
    return box.grown(-min(TOUCH / 2, box.width / 4), -min(TOUCH / 2, box.height / 4))


def _cut(parts: Sequence[Part], *, across: bool) -> list[list[Part]]:
    start, end = (0, 2) if across else (1, 3)
    groups: list[list[Part]] = []
    for part in sorted(parts, key=lambda each: each.box[start]):
        if not groups or _core(part.box)[start] >= max(_core(each.box)[end] for each in groups[-1]):
            groups.append([])
        groups[-1].append(part)
    return groups


def _is_row(strip: Sequence[Part]) -> bool:
    return len(_cut(strip, across=True)) == len(strip)


def _one_by_one(strip: Sequence[Part]) -> list[list[Part]]:
    return [[each] for each in sorted(strip, key=lambda each: each.box.top)]


def _can_dissolve(part: Part) -> bool:
    return part.is_open and part.role in DISSOLVING and not (part.section or part.marker or part.is_extra)


def _is_torn(part: Part, one: Part, other: Part) -> bool:
    """A section gives up its box only where much would otherwise be written twice, such as a column beside it."""
    if not (part.section and part.is_open):
        return False
    return sum(len(text.words) for stray in _strays(one, other) for text in stray.texts) > MOST_REPEATED


def _tangled(part: Part) -> Part | None:
    """A group among whose children the phone puts something else."""
    pairs = (pair for pair in combinations(part.parts, 2) if _core(pair[0].box).share_in(_core(pair[1].box)))
    groups = (each for pair in pairs for each in pair if _can_dissolve(each) or _is_torn(each, *pair))
    return max(groups, key=lambda each: each.box.area, default=None)


def _misfits(strip: Sequence[Part]) -> list[Part]:
    if _is_row(strip):
        return []
    if len(_cut(strip, across=True)) > 1:
        return [each for each in strip if each.is_extra and not each.texts] or list(strip)
    ordered = sorted(strip, key=lambda each: each.box.top)
    return flatten([_strays(above, below) for above, below in pairwise(ordered)])


def _strays(above: Part, below: Part) -> list[Part]:
    """The fewest leaves without which one lies above the other. A card may still hang over a band."""
    ours, theirs = ([each for each in part.all() if not each.children] for part in (above, below))
    options = [
        [each for each in upper if each.box.centre_y > line] + [each for each in lower if each.box.centre_y <= line]
        for upper, lower in ((ours, theirs), (theirs, ours))
        for line in (each.box.centre_y for each in upper)
    ]
    return min(options, key=lambda strays: sum(each.box.area for each in strays))


def _set_flow(part: Part, strips: list[list[Part]]) -> None:
    written, shown = part.parts, flatten(strips)
    if max(map(len, strips)) == 1:
        part.flow = "stack"
    elif _is_grid(strips) and (len(strips) > 1 or part.wide.flow == "grid"):
        part.flow, part.columns = "grid", len(strips[0])
    else:
        part.flow, part.strips = "row", strips if len(strips) > 1 else []
    part.children = list(shown)
    if part.is_open:
        part.box = part.content
    runs = split(shown, [written.index(before) > written.index(after) for before, after in pairwise(shown)])
    longest = max(reversed(runs), key=len)
    for number, run in enumerate(runs):
        for each in run:
            each.layout = replace(each.layout, order=number - runs.index(longest))


def _is_grid(strips: Sequence[Sequence[Part]]) -> bool:
    count = len(strips[0])
    if count < 2 or any(len(strip) != count for strip in strips[:-1]) or len(strips[-1]) > count:
        return False
    columns = [[strip[index].box for strip in strips if index < len(strip)] for index in range(count)]
    lefts, centres = ([[getattr(box, edge) for box in column] for column in columns] for edge in ("left", "centre_x"))
    widest = max(box.width for column in columns for box in column)
    return spread(gaps_down(strips)) <= UNEVEN_ROWS and any(
        max(map(spread, edges)) <= ALIGNED
        and unevenness(column[0] for column in edges) <= ALIGNED
        and widest <= edges[1][0] - edges[0][0] + FLUSH
        and bounds(strips[0]).width > widest
        for edges in (lefts, centres)
    )
