"""The parts of a scene that might each be one file."""

from collections.abc import Iterator
from dataclasses import dataclass

from tracewind.core.geometry import Box, hull
from tracewind.core.scene import Picture, Scene, Surface, Text

MOST_WORDS = 3  # That a logo may have. A file with more live text is an export of the design.
LARGEST_TILE = 200  # CSS pixels. A shape up to this size, and about square, may be a logo's ground.
SQUARISH = 1.5
NEIGHBOURS = 4  # That a picture is tried together with.
FURTHEST = 40  # CSS pixels between the parts of one drawing.
SMALLEST = (5, 10)  # CSS pixels, of the shorter and the longer side.
ASCENT, DESCENT = 0.85, 0.28  # Em: as far as ink reaches from a baseline.

Thing = Picture | Surface | Text


@dataclass(frozen=True)
class Suspect:
    box: Box
    picture: Picture | None = None  # If it is just that.


def box_of(thing: Thing) -> Box:
    if not isinstance(thing, Text):
        return thing.box
    size = thing.lettering.size
    top, bottom = thing.baselines[0] - ASCENT * size, thing.baselines[-1] + DESCENT * size
    return Box(thing.left, top, thing.right, bottom)


def words_in(text: Text) -> int:
    return len(text.words.split())


def suspects(scene: Scene) -> list[Suspect]:
    """The largest first, so that a whole logo goes before its mark."""
    pictures = [each for each in scene.pictures if not each.toggle]
    words = [box_of(each) for each in scene.texts if words_in(each) <= MOST_WORDS]
    tiles = [each.box for each in scene.surfaces if _is_tile(each.box)]
    marks = [each.outline for each in pictures if each.kind != "backdrop"] + tiles
    boxes = [*marks, *words, *(box for mark in marks for box in _with_neighbours(mark, [*marks, *words]))]
    found = {box.rounded(): Suspect(box.rounded().clipped(scene.box)) for box in boxes}
    found |= {each.box.rounded(): Suspect(each.box, each) for each in pictures}
    large = (each for each in found.values() if _is_large_enough(each.box))
    return sorted(large, key=lambda each: (-each.box.area, each.box))


def _is_large_enough(box: Box) -> bool:
    return min(box.width, box.height) >= SMALLEST[0] and max(box.width, box.height) >= SMALLEST[1]


def _is_tile(box: Box) -> bool:
    return max(box.width, box.height) <= min(LARGEST_TILE, SQUARISH * min(box.width, box.height))


def _with_neighbours(box: Box, others: list[Box]) -> Iterator[Box]:
    """A logo's name is often read as text, and a loose drawing as several pictures."""
    for _ in range(NEIGHBOURS):
        gaps = [(-min(box.overlap_x(each), box.overlap_y(each)), each) for each in others if not box.holds(each, 1)]
        gap, nearest = min(gaps, default=(FURTHEST, box))
        if gap >= min(FURTHEST, max(box.width, box.height, nearest.height)):
            return
        box = hull([box, nearest])
        yield box
