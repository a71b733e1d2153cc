"""Find the patches that are rectangles, and the page's own ground."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box, Sides
from tracewind.core.progress import Progress
from tracewind.core.scene import Surface
from tracewind.scene.shapes.edges import FRAYING_COLOUR, corner_radii, frays, measure_edge, shadow_reach
from tracewind.scene.shapes.patches import LARGE_AREA, Mask, Patch, find_patches, share_along
from tracewind.scene.shapes.plate import Plate

STRAIGHT = 0.86  # The share of a side that must be the patch's own.
COVERED_AREA = 30_000  # A patch this large may be partly covered, as a band is by the cards that straddle it.
FLUSH = 2.5  # CSS pixels by which two edges that meet may differ.
SAME_FILL = 2  # Of 255.
AREA_AS_RIM = 3000  # Square pixels of a colour that count as much towards the ground as one on the page's rim.
LARGEST_TILE = 40  # CSS pixels a side.
MOST_TILES = 1000  # With more, they are a mosaic or coarse noise, and become a picture.


@dataclass(frozen=True, eq=False)
class Surfaces:
    ground: Colour
    found: list[Surface]  # The largest first.


def find_surfaces(plate: Plate, change: Pixels, progress: Progress, known_ground: Colour | None) -> Surfaces:
    claims: Counter[Colour] = Counter()
    found = []
    for patch in _without_mosaic(list(find_patches(plate, change))):
        progress.check()
        if not patch.gradient:
            claims[patch.fill] += _on_rim(patch, plate.box) + patch.area // AREA_AS_RIM
        slack = 5 if plate.lossy else 1
        if _is_rectangle(patch, plate.box, slack):
            found.append(_measured(plate, patch))
        elif patch.area >= LARGE_AREA and _is_rectangle(core := _without_leaks(patch), plate.box, slack):
            found.append(_measured(plate, core))
    ground = known_ground or Colour.of(np.median(plate.pixels[::8, ::8], axis=(0, 1)))
    if claims.total() and not known_ground:
        ground = max(
            claims, key=lambda fill: (sum(claims[near] for near in claims if near.step(fill) <= 1), claims[fill])
        )
    kept: list[Surface] = []
    for surface in sorted(found, key=lambda surface: -surface.box.area):
        if not _is_part_of_a_photo(surface, colour_behind(surface.box, kept, ground), plate):
            kept.append(surface)
    return Surfaces(ground, kept)


def _without_mosaic(patches: list[Patch]) -> list[Patch]:
    large = [patch for patch in patches if max(patch.box.width, patch.box.height) > LARGEST_TILE]
    tiles = sum(patch.area > 0.9 * patch.box.area for patch in patches if max(patch.mask.shape) <= LARGEST_TILE)
    return large if tiles > MOST_TILES else patches


def _is_part_of_a_photo(surface: Surface, behind: Colour, plate: Plate) -> bool:
    if surface.fill.step(behind) <= FRAYING_COLOUR:
        return False
    box = surface.box
    middles = ((box.centre_x, box.top), (box.right, box.centre_y), (box.centre_x, box.bottom), (box.left, box.centre_y))
    return any(frays(plate, box, side, colour_at(surface, *middles[side])) for side in surface.soft_sides)


def _without_leaks(patch: Patch) -> Patch:
    """A fill runs on into the part of a photo beside it that has the same colour."""
    down = patch.mask.sum(axis=0)
    left, *_, right = np.flatnonzero(down >= 0.6 * down.max()).repeat(2).tolist()
    across = patch.mask[:, left : right + 1].sum(axis=1)
    top, *_, bottom = np.flatnonzero(across >= 0.6 * across.max()).repeat(2).tolist()
    core = Box(left, top, right + 1, bottom + 1)
    mask = patch.mask[core.window]
    return replace(patch, box=core.moved(patch.box.left, patch.box.top), mask=mask, area=int(mask.sum()))


def _on_rim(patch: Patch, page: Box) -> int:
    sides = (patch.mask[:, 0], patch.mask[0], patch.mask[:, -1], patch.mask[-1])
    return sum(int(side.sum()) for side, edge, limit in zip(sides, patch.box, page, strict=True) if edge == limit)


def lowest_first(surfaces: Iterable[Surface]) -> list[Surface]:
    return sorted(surfaces, key=lambda surface: -surface.depth)


def host_of(box: Box, surfaces: Sequence[Surface]) -> Surface | None:
    """The uppermost of the surfaces, which come lowest first, that holds the box and is larger."""
    return next((each for each in reversed(surfaces) if each.box.holds(box, FLUSH) and each.box.area > box.area), None)


def colour_behind(box: Box, surfaces: Sequence[Surface], ground: Colour) -> Colour:
    host = host_of(box, surfaces)
    return colour_at(host, box.centre_x, box.centre_y) if host else ground


def colour_at(surface: Surface, x: float, y: float) -> Colour:
    if surface.gradient is None:
        return surface.fill
    direction, end, via = surface.gradient
    box = surface.box
    share = float(share_along(direction, (x - box.left) / box.width, (y - box.top) / box.height))
    start = surface.fill
    if via:
        start, end, share = (start, via, 2 * share) if share < 0.5 else (via, end, 2 * share - 1)
    return Colour.of(first + share * (last - first) for first, last in zip(start, end, strict=True))


def draw(canvas: Pixels, surface: Surface) -> None:
    """Fills the surface's whole box."""
    area = canvas[surface.box.window]
    if not area.size:
        return
    if surface.gradient is None:
        left, top, right, bottom = (int(edge) for edge in surface.box)
        cv2.rectangle(canvas, (left, top), (right - 1, bottom - 1), surface.fill, cv2.FILLED)
        return
    box = surface.box
    shares = (np.arange(32) + 0.5) / 32
    coarse = [[colour_at(surface, box.left + x * box.width, box.top + y * box.height) for x in shares] for y in shares]
    area[:] = cv2.resize(np.array(coarse, np.uint8), area.shape[1::-1])


def _is_rectangle(patch: Patch, page: Box, slack: int) -> bool:
    """Whether the patch's outline runs along its box, round corners apart."""
    mask, area = patch.mask, patch.area
    height, width = mask.shape
    if area < min(0.3 * height * width, COVERED_AREA):
        return False
    short = min(height, width)
    diagonal = np.arange(short // 2)
    depths = [
        int(corner[diagonal, diagonal].argmax()) for corner in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1])
    ]
    radius = min(math.ceil(sorted(depths)[2] / (1 - math.sqrt(0.5))), short // 2 - 1)
    shares = [
        float(side[: slack + 1, radius : side.shape[1] - radius].any(axis=0).mean())
        for side in (mask.T, mask, mask.T[::-1], mask[::-1])
    ]
    own = [share for share, edge, limit in zip(shares, patch.box, page, strict=True) if edge != limit]
    if (
        own and max(own) < 0.5 and not (area >= COVERED_AREA and _lies_behind_cards(mask))
    ):  # Anything looks straight where the design's edge cuts it.
        return False
    straight = sorted(shares)
    if radius > short / 3 and sorted(depths)[2] - min(depths) > 1 + slack + 0.02 * short:
        return area >= COVERED_AREA and straight[2] >= STRAIGHT and radius < short // 2 - 1  # Lopsided, so no pill.
    if area >= COVERED_AREA:
        return straight[2] >= STRAIGHT or straight[0] >= 0.5
    return straight[1] >= STRAIGHT and straight[0] >= 0.55


def _lies_behind_cards(mask: Mask) -> bool:
    """A band shows its full height at both ends, and one lesser height wherever cards cover its foot."""
    depths = np.where(mask.any(axis=0), len(mask) - mask[::-1].argmax(axis=0), 0)
    full = depths >= len(mask) - 2
    level = np.abs(depths - np.median(depths[~full] if not full.all() else depths)) <= 2
    return bool(full[1] and full[-2] and (full | level).mean() >= STRAIGHT)


def _measured(plate: Plate, patch: Patch) -> Surface:
    edges = [measure_edge(plate, patch.box, side) for side in range(4)]
    box = patch.box.inset(Sides(*(-edge.reach for edge in edges))).clipped(plate.box)
    surface = Surface(
        box, patch.fill, patch.gradient, soft_sides=tuple(side for side, edge in enumerate(edges) if not edge.sharp)
    )
    if lines := [edge for edge in edges if edge.border]:
        # Sides differ in shade where a shadow falls on them. One of another colour is left to be found as a rule.
        colour = max(lines, key=lambda edge: sum(edge.colour.step(other.colour) < 24 for other in lines)).colour
        alike = [edge if edge.border and edge.colour.step(colour) < 40 else None for edge in edges]
        border = Sides(*(edge.border if edge else 0 for edge in alike))
        colour = Colour.of(np.median([edge.colour for edge in alike if edge], axis=0))
        surface = replace(surface, border=border, border_colour=colour)
    rim = surface.border_colour if surface.border_colour and sum(map(bool, surface.border)) > 2 else None
    radii = corner_radii(plate.pixels, box, rim or edges[0].colour)
    return replace(surface, radius=sorted(radii)[2], shadow=0 if edges[2].beyond is None else shadow_reach(plate, box))
