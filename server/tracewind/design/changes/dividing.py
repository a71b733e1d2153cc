"""Divide a new column among the sections that were found in it, those that were rewritten, and new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tracewind.design.changes.rows import Rows, Stretch
from tracewind.design.changes.tracking import Former, Strip, Track

ROUNDING = 2  # Pixels by which an edge may move when what is above it has a fractional height.
THINNEST = 8  # Pixels of content. Less is a rule, and no section.
SHORTEST = 130  # Pixels. Less than this before a blank is a heading for what follows.


@dataclass(eq=False)
class Band:
    top: int
    bottom: int
    former: Former | None = None  # None for a new section.
    track: Track | None = None  # None if nothing of it was recognised.


def divide(formers: Sequence[Former], tracks: Mapping[Former, Track], rows: Rows, old_height: int) -> list[Band]:
    """In the new order. A former section that has no band is gone."""
    found = [
        Band(former.top + each.strips[0].shift, former.bottom + each.strips[-1].shift, former, each)
        for former, each in sorted(tracks.items(), key=lambda entry: entry[1].top)
    ]
    head, foot = _end(0, 0), _end(old_height, len(rows))
    order = [head.former, *formers, foot.former]
    bands: list[Band] = []
    for above, below in pairwise([head, *found, foot]):
        assert above.former and below.former
        first, last = order.index(above.former), order.index(below.former)
        between = [each for each in order[first + 1 : last] if each]
        shift = above.bottom - above.former.bottom
        in_step = abs(below.top - below.former.top - shift) <= ROUNDING
        if below is foot and not between:  # A column that is shorter than its room can grow, and move nothing.
            in_step = in_step and not _has_content(rows, above.bottom, below.top)
        if first < last and not tracks.keys() & between and in_step:
            bands += [Band(each.top + shift, each.bottom + shift, each) for each in between]
            if not between and above is not head:
                above.bottom = below.top - (below.former.top - above.former.bottom)
        else:
            lost = _lost_run(order[first + 1 :], tracks) or _lost_run(order[:last][::-1], tracks)[::-1]
            taken = {band.former for band in bands}
            before = order[last - 1]
            gap = below.former.top - before.bottom if before else 0
            fresh = _between(above, below, rows, gap, is_first=above is head, is_last=below is foot)
            bands += _shared_out(fresh, [each for each in lost if each not in taken])
        bands += [below] * (below is not foot)
    for band in (each for each in bands if not (each.track and each.track.intact)):
        known = (band.former.top, band.former.bottom) if band.former else ()
        band.top, band.bottom = (edge if edge in known else _on_seam(edge, rows) for edge in (band.top, band.bottom))
    return [band for band in bands if band.bottom > band.top]


def _on_seam(edge: int, rows: Rows) -> int:
    """A row of its neighbour's ground would be measured as a border."""
    return next((seam for seam in (0, len(rows), *rows.seams) if abs(seam - edge) <= ROUNDING), edge)


def _end(old: int, new: int) -> Band:
    """The column's own edge, as a section of no height."""
    edge = Former(old, old, None, lambda _: True, painted=False)
    return Band(new, new, edge, Track((Strip(old, old, new - old),), intact=True))


def _lost_run(following: Sequence[Former | None], tracks: Mapping[Former, Track]) -> list[Former]:
    run = []
    for former in following[:-1]:
        if not former or former in tracks:
            break
        run.append(former)
    return run


def _between(above: Band, below: Band, rows: Rows, gap: int, *, is_first: bool, is_last: bool) -> list[Band]:
    """Sets where the one ends and the other begins, and returns what is new between them."""
    assert above.former and above.track and below.former and below.track
    zone = above.track.bottom, below.track.top
    partings = [each for each in rows.partings if zone[0] - ROUNDING <= each[1] and each[0] <= zone[1] + ROUNDING]
    if not is_first:
        above.bottom = _edge(above.bottom, partings, above.former, zone, downwards=True)
    if not is_last:
        below.top = _edge(below.top, partings[::-1], below.former, zone, downwards=False)
    if _has_content(rows, above.bottom, below.top):
        return _new_bands(above.bottom + gap * (not is_first), below.top - gap * (not is_last), rows)
    if is_last and gap > ROUNDING:
        return []
    seam = next((row for row in rows.seams if abs(row - above.bottom) <= ROUNDING), None)
    if is_first or (not is_last and (seam or above.track.intact > below.track.intact) and below.top not in rows.seams):
        below.top = min(above.bottom + gap, zone[1])
    else:
        above.bottom = max(below.top - gap, zone[0])
    return []


def _has_content(rows: Rows, top: int, bottom: int) -> bool:
    content = rows.content(top, bottom)
    return content is not None and content[1] - content[0] >= THINNEST


def _edge(expected: int, partings: Sequence[Stretch], former: Former, zone: Stretch, *, downwards: bool) -> int:
    """`partings` lead away from the section."""
    seams = [each for each in partings if each[0] == each[1]]
    if seams:
        reach = partings[: partings.index(seams[0]) + 1]
        partings = seams if former.painted else [*reach, *(it for it in seams if abs(it[0] - expected) <= ROUNDING)]
    if not partings:
        return min(max(expected, zone[0]), zone[1])
    top, bottom = min(partings, key=lambda each: max(each[0] - expected, expected - each[1]))
    return expected if top <= expected <= bottom else (top + bottom + downwards) // 2


def _new_bands(top: int, bottom: int, rows: Rows) -> list[Band]:
    cuts = [top]
    for start, end in rows.partings:
        cut = (start + end) // 2
        is_heading = start < end and start - cuts[-1] < SHORTEST
        if cuts[-1] < cut < bottom and not is_heading and rows.content(cuts[-1], cut) and rows.content(cut, bottom):
            cuts.append(cut)
    return [Band(start, end) for start, end in pairwise([*cuts, bottom])]


def _shared_out(fresh: list[Band], lost: Sequence[Former]) -> list[Band]:
    """New content in the place of a section that was not found is that section, rewritten."""
    start = 0
    for index, former in enumerate(lost):
        spare = max(len(fresh) - start - (len(lost) - index), 0)
        if options := fresh[start : start + spare + 1]:
            band = min(options, key=lambda each: abs(each.bottom - each.top - (former.bottom - former.top)))
            band.former, start = former, fresh.index(band) + 1
    return fresh
