"""Join the tiles that dividing lines cut out of one card, and drop what is only a piece of the ground."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box, Sides, hull
from tracewind.core.scene import Picture, Surface
from tracewind.scene.shapes.patches import LARGE_AREA
from tracewind.scene.shapes.surfaces import FLUSH, SAME_FILL, colour_behind, lowest_first

FAINT = 12  # Of 255.
LARGEST_BARE_TILE = 400  # CSS pixels. Larger plain areas side by side are panels of their own.
LEAST_OVERLAP = 16  # CSS pixels.
BAND = 0.97  # Of the page's width or height: such a surface is no card.


def join_tiles(surfaces: list[Surface], ground: Colour, page: Box) -> list[Surface]:
    for across in (True, False):
        surfaces = _joined(surfaces, ground, page, across=across)
    kept: list[Surface] = []
    for surface in sorted(surfaces, key=lambda surface: -surface.box.area):
        outlined = sum(map(bool, surface.border)) >= 3 or (surface.shadow > 2 and surface.radius > 0)
        covered = any(
            other.fill.step(surface.fill) > SAME_FILL and 0.02 < surface.box.share_in(other.box) < 0.98
            for other in kept
        )
        same = colour_behind(surface.box, kept, ground).step(surface.fill) <= SAME_FILL
        is_band = surface.box.width > BAND * page.width or surface.box.height > BAND * page.height
        if not same or surface.gradient or ((outlined or covered) and not is_band) or (is_band and surface.shadow > 2):
            kept.append(surface)
    return kept


def stacked(surfaces: Sequence[Surface], pixels: Pixels) -> list[Surface]:
    """The lowest first. Of two that overlap, that is the larger, unless the larger's colour shows where they do."""

    def lies_over(larger: Surface, surface: Surface) -> bool:
        shared = larger.box.clipped(surface.box)
        if min(shared.width, shared.height) < LEAST_OVERLAP or surface.box.share_in(larger.box) > 0.9:
            return False
        seen = Colour.of(np.median(pixels[shared.window][::4, ::4], axis=(0, 1)))
        return seen.step(larger.fill) <= SAME_FILL < FAINT < seen.step(surface.fill)

    result: list[Surface] = []
    for surface in surfaces:
        over = [each.depth + 1 for each in result if surface.box.area > LARGE_AREA and lies_over(each, surface)]
        result.append(replace(surface, covered_by=max(over, default=0)))
    return lowest_first(result)


def join_photos(surfaces: list[Surface], pictures: Sequence[Picture], page: Box) -> list[Surface]:
    """A card whose photo runs to its edges shows only its other part; give it back its whole box."""
    result = []
    for surface in surfaces:
        if surface.box.width < BAND * page.width and _is_dressed(surface):
            for picture in pictures:
                if picture.kind == "photo" and any(
                    _abut(picture.box, surface.box, across=way) for way in (True, False)
                ):
                    border = Sides(*[min(filter(None, surface.border))] * 4) if any(surface.border) else Sides()
                    radius = max(surface.radius, picture.radius)
                    surface = replace(surface, box=hull([surface.box, picture.box]), border=border, radius=radius)
                    break
        result.append(surface)
    return lowest_first(result)


def _is_dressed(surface: Surface) -> bool:
    return bool(surface.radius or surface.shadow or any(surface.border))


def _abut(first: Box, second: Box, *, across: bool) -> bool:
    if across:
        flush, gap = max(abs(first.top - second.top), abs(first.bottom - second.bottom)), -first.overlap_x(second)
    else:
        flush, gap = max(abs(first.left - second.left), abs(first.right - second.right)), -first.overlap_y(second)
    return flush <= FLUSH and -2 * FLUSH <= gap <= FLUSH


def _joined(surfaces: list[Surface], ground: Colour, page: Box, *, across: bool) -> list[Surface]:
    chains: list[list[Surface]] = []
    for surface in sorted(surfaces, key=lambda surface: surface.box.left if across else surface.box.top):
        is_band = surface.box.width > BAND * page.width or surface.box.height > BAND * page.height
        is_panel = min(surface.box.width, surface.box.height) > LARGEST_BARE_TILE and not _is_dressed(surface)
        chain = (
            None
            if is_band or is_panel
            else next((c for c in chains if _abut(c[-1].box, surface.box, across=across)), None)
        )
        if chain is None:
            chains.append([surface])
        else:
            chain.append(surface)
    return [surface for chain in chains for surface in _card(chain, ground, across=across)]


def _card(tiles: list[Surface], ground: Colour, *, across: bool) -> list[Surface]:
    """One surface for the whole, then the tiles of another colour. The lines between them are found as rules."""
    if len(tiles) == 1:
        return tiles
    # A card is nearer the ground's colour than its header or its photo is, and so is a progress bar's track.
    largest = max(tile.box.area for tile in tiles)
    fill = min((tile.fill for tile in tiles if tile.box.area > largest / 4), key=ground.step)
    fill = max((tile for tile in tiles if tile.fill.step(fill) <= FAINT), key=lambda tile: tile.box.area).fill
    first, last = tiles[0], tiles[-1]
    main = max((tile for tile in tiles if tile.fill.step(fill) <= SAME_FILL), key=lambda tile: tile.box.area)
    if across:
        border = Sides(main.border.top, last.border.right, main.border.bottom, first.border.left)
    else:
        border = Sides(first.border.top, main.border.right, last.border.bottom, main.border.left)
    colour = main.border_colour or first.border_colour or last.border_colour
    radius = max(first.radius, last.radius)
    whole = Surface(hull(tile.box for tile in tiles), fill, None, border, colour, radius, last.shadow)
    others = [tile for tile in tiles if tile.gradient or tile.fill.step(fill) > SAME_FILL]
    return [whole, *(Surface(tile.box, tile.fill, tile.gradient) for tile in others)]
