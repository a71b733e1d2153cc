"""Cards and photos that repeat are dressed alike, however each one measured."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median_high
from typing import TypeVar

from tracewind.core.colour import Colour
from tracewind.core.geometry import Box
from tracewind.core.scene import Picture, Surface
from tracewind.core.sequences import commonest

SAME_SIZE = 4  # CSS pixels.
SAME_FILL = 3  # Of 255.
FAINT_BORDER = 24  # Of 255, from the fill: it may be the edge of a shadow.
LEAST_PEERS = 2

Shape = TypeVar("Shape", Surface, Picture)


def dress_surfaces_alike(surfaces: Sequence[Surface]) -> list[Surface]:
    dressed: dict[Surface, Surface] = {}
    for peers in _sets([each for each in surfaces if each.crisp]):
        radius, shadow = median_high(each.radius for each in peers), median_high(each.shadow for each in peers)
        border = commonest(each.border for each in peers)
        line = commonest(each.border_colour for each in peers if each.border == border)
        for each in peers:
            like = [other for other in peers if other.fill.step(each.fill) <= SAME_FILL]
            dressed[each] = replace(each, fill=commonest(other.fill for other in like), radius=radius)
            if _is_faint(each, line if len(like) == len(peers) else None, any(border)):
                dressed[each] = replace(dressed[each], border=border, border_colour=line, shadow=shadow)
    return [dressed.get(each, each) for each in surfaces]


def frame_photos_alike(pictures: Sequence[Picture]) -> list[Picture]:
    framed: dict[Picture, Picture] = {}
    for peers in _sets([each for each in pictures if each.kind in ("photo", "graphic") and not each.symbol]):
        radii = [each.radius for each in peers if each.kind == "photo"]
        if 2 * len(radii) >= len(peers):
            framed |= {each: replace(each, kind="photo", radius=median_high(radii)) for each in peers}
    return [framed.get(each, each) for each in pictures]


def _is_faint(surface: Surface, usual: Colour | None, bordered: bool) -> bool:
    """Whether its border differs from its peers' by too little to have been meant."""
    own = surface.border_colour or surface.fill
    return own.step(usual or surface.fill) <= FAINT_BORDER and bordered == (usual is not None)


def _sets(shapes: list[Shape]) -> Iterator[list[Shape]]:
    sets: list[list[Shape]] = []
    for shape in shapes:
        home = next(
            (
                each
                for each in sets
                if _same_size(each[0].box, shape.box) and any(_in_line(other.box, shape.box) for other in each)
            ),
            None,
        )
        if home:
            home.append(shape)
        else:
            sets.append([shape])
    return (each for each in sets if len(each) >= LEAST_PEERS)


def _same_size(first: Box, second: Box) -> bool:
    return max(abs(first.width - second.width), abs(first.height - second.height)) <= SAME_SIZE


def _in_line(first: Box, second: Box) -> bool:
    return min(abs(first.left - second.left), abs(first.top - second.top)) <= SAME_SIZE
