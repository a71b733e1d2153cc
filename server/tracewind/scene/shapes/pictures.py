"""Decide which blobs, shapes and words make one picture, and which words stay live on top of one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import Literal

import cv2
import numpy as np

from tracewind.core.corrections import Corrections
from tracewind.core.design import Design
from tracewind.core.geometry import Box, hull
from tracewind.core.scene import Picture, Surface
from tracewind.scene.shapes.cards import host_of
from tracewind.scene.shapes.edges import corner_radii
from tracewind.scene.shapes.plate import Plate, fill_from_around
from tracewind.scene.shapes.residue import Residue
from tracewind.scene.text.faces import letters
from tracewind.scene.text.lines import Line
from tracewind.scene.text.logos import find_logos

LARGEST_ICON = 64  # CSS pixels a side.
LARGEST_BADGE = 150  # A wordless shape up to this size with something drawn on it is one picture.
DENSE = 0.7  # Of its box: a blob this full is a photo.
FILLS_SURFACE = 0.12  # A picture this large, on a surface with no words, brings its own background.
NEAR = 0.12  # Of the smaller one's size: loose parts of one drawing lie this close.
MINIATURE = 0.72  # Of the page's usual text size: smaller text belongs to a screenshot.
LIVE_LIKENESS = 0.8
LIVE_LETTERS = 10
WIDE = 0.6  # Of the page: a picture this wide with any clear words on it is a backdrop.
LABEL_GAP = 36  # CSS pixels from a chart to its axis labels.
CHART = (120, 80)  # The least size of one.
BAR_GAP = 72
RULED_ON = 0.75  # The share of a shape that must lie in a corrected area.


@dataclass
class Sorting:
    """The parts of a design, while they are shared out between pictures and live content."""

    page: Box
    residue: Residue
    lines: list[Line]
    surfaces: list[Surface]
    rules: list[Surface]
    boxes: list[Box]  # Of pictures.
    baked: list[Line] = field(default_factory=list)

    def words_in(self, box: Box, share: float = 0.5) -> list[Line]:
        return [line for line in self.lines if line.ink.share_in(box) > share]

    def bake(self, lines: Sequence[Line]) -> None:
        self.baked += lines
        self.lines = [line for line in self.lines if line not in lines]

    def is_photo(self, box: Box) -> bool:
        return min(box.width, box.height) > LARGEST_ICON / 2 and self.residue.density(box) > DENSE


def sort_parts(
    page: Box, residue: Residue, lines: list[Line], surfaces: list[Surface], corrections: Corrections
) -> Sorting:
    parts = Sorting(page, residue, lines, surfaces, residue.rules, residue.blobs)
    spared = [_take_out(parts, box) for box in corrections.boxes("read")]
    for box in corrections.boxes("ignore") + corrections.boxes("picture"):
        for each in (parts, *spared):
            _take_out(each, box)
    _take_logos(parts)
    _take_screenshots(parts)
    _take_bars(parts)
    _merge(parts)
    _take_wordless_surfaces(parts)
    _merge(parts)
    _take_charts(parts)
    _settle_words(parts)
    _merge(parts)
    _drop_covered(parts)
    for each in spared:
        _merge(each)
        parts.lines, parts.rules, parts.boxes = (
            parts.lines + each.lines,
            parts.rules + each.rules,
            parts.boxes + each.boxes,
        )
        parts.surfaces = sorted(parts.surfaces + each.surfaces, key=lambda surface: -surface.box.area)
    parts.boxes += [box.rounded().clipped(page) for box in corrections.boxes("picture")]
    return parts


def _take_out(parts: Sorting, area: Box) -> Sorting:
    """Removes what lies in an area that the user has ruled on, and returns it."""
    area = area.grown(2)
    taken = Sorting(
        parts.page,
        parts.residue,
        parts.words_in(area),
        [each for each in parts.surfaces if each.box.share_in(area) > RULED_ON],
        [each for each in parts.rules if each.box.share_in(area) > RULED_ON],
        [box for box in parts.boxes if box.share_in(area) > RULED_ON],
    )
    parts.lines = [each for each in parts.lines if each not in taken.lines]
    parts.surfaces = [each for each in parts.surfaces if each not in taken.surfaces]
    parts.rules = [each for each in parts.rules if each not in taken.rules]
    parts.boxes = [box for box in parts.boxes if box not in taken.boxes]
    return taken


def cut_out(parts: Sorting, design: Design, plate: Plate) -> list[Picture]:
    pictures = []
    for box in sorted(parts.boxes, key=lambda box: (box.top, box.left)):
        window = box.scaled(design.scale).window
        pixels = design.pixels[window]
        if not pixels.size:
            continue
        kind: Literal["photo", "graphic", "icon", "backdrop"] = "photo" if parts.is_photo(box) else "graphic"
        if max(box.width, box.height) <= LARGEST_ICON and kind != "photo":
            kind = "icon"
        if any(line.ink.share_in(box) > 0 for line in parts.lines):
            pixels = plate.full[window].copy()
            for line in parts.baked:
                if line.ink.share_in(box):
                    inner = line.ink.grown(3).clipped(box).moved(-box.left, -box.top).scaled(design.scale).window
                    pixels[inner] = design.pixels[window][inner]
        if parts.words_in(box):
            kind = "backdrop"
            holes = np.zeros(pixels.shape[:2], np.uint8)
            for surface in parts.surfaces:
                if surface.box.share_in(box) and not surface.box.holds(box, 3) and parts.words_in(surface.box):
                    holes[surface.box.grown(2).moved(-box.left, -box.top).scaled(design.scale).window] = 1
            if cv2.countNonZero(holes):
                pixels = fill_from_around(pixels, holes)
        radius = sorted(corner_radii(plate.pixels, box, None))[2] if parts.is_photo(box) else 0
        caption = " ".join(line.text for line in parts.baked if line.ink.share_in(box) > 0.5)
        pictures.append(Picture(box, pixels, kind, radius, caption))
    return pictures


def _take_logos(parts: Sorting) -> None:
    for line in find_logos(parts.lines):
        parts.bake([line])
        marks = [
            box
            for box in parts.boxes
            if box.overlap_y(line.ink) > 0 and box.overlap_x(line.ink) > -line.lettering.size / 2
        ]
        parts.boxes.append(hull([line.ink.grown(1), *marks]).rounded().clipped(parts.page))


def _take_screenshots(parts: Sorting) -> None:
    """A panel whose text is all far smaller than the page's is a picture of an interface."""
    if not parts.lines:
        return
    usual = median(line.lettering.size for line in parts.lines for _ in line.words)
    for surface in parts.surfaces:
        sizes = [line.lettering.size for line in parts.words_in(surface.box) for _ in line.words]
        small = sizes and median(sizes) < min(MINIATURE * usual, 10.5) and max(sizes) < 1.3 * usual
        if small and surface.box.width < WIDE * parts.page.width and surface.box.height > LARGEST_ICON:
            parts.bake(parts.words_in(surface.box))
            parts.boxes.append(surface.box.grown(min(surface.shadow, 6)).clipped(parts.page))


def _take_bars(parts: Sorting) -> None:
    """Upright shapes of several heights on one baseline are a bar chart."""
    shapes = [each.box for each in (*parts.surfaces, *parts.rules) if not parts.words_in(each.box)] + parts.boxes
    runs: list[list[Box]] = []
    for box in sorted(shapes):
        if box.height > 0.7 * box.width > 2:
            for run in runs:
                last = run[-1]
                if (
                    abs(last.bottom - box.bottom) <= 3
                    and abs(last.width - box.width) <= 3
                    and box.left - last.right < BAR_GAP
                ):
                    run.append(box)
                    break
            else:
                runs.append([box])
    for run in runs:
        if len(run) >= 4 and len({round(box.height / 6) for box in run}) >= 3 and hull(run).height > CHART[1] / 2:
            parts.boxes.append(hull(run))


def _merge(parts: Sorting) -> None:
    """Until no two pictures overlap, or lie as close as the parts of one drawing do."""
    photos = {box for box in parts.boxes if parts.is_photo(box)}

    def together(first: Box, second: Box) -> bool:
        gap = -min(first.overlap_x(second), first.overlap_y(second))
        if gap < -2:
            return True
        small, large = sorted(max(box.width, box.height) for box in (first, second))
        if first in photos or second in photos or gap > min(NEAR * small + 0.04 * large + 2, 26):
            return False
        both = hull([first, second])
        alike = abs(first.width - second.width) <= 2 and abs(first.height - second.height) <= 2 and small > 20
        same_host = host_of(first, parts.surfaces) is host_of(second, parts.surfaces)
        return (
            not alike
            and same_host
            and len(parts.words_in(both, 0)) <= len({*parts.words_in(first, 0), *parts.words_in(second, 0)})
        )

    merged: list[Box] = []
    for box in sorted(parts.boxes, key=lambda box: -box.area):
        while other := next((each for each in merged if each.overlap_y(box) > -27 and together(each, box)), None):
            merged.remove(other)
            box = hull([box, other])
            if parts.is_photo(box):
                photos.add(box)
        merged.append(box)
    parts.boxes = merged


def _take_wordless_surfaces(parts: Sorting) -> None:
    for surface in reversed(parts.surfaces):
        box = surface.box
        if parts.words_in(box):
            continue
        touching = [each for each in parts.boxes if min(each.overlap_x(box), each.overlap_y(box)) >= -1]
        inside = [each for each in touching if each.share_in(box) > 0.3 or box.share_in(each) > 0.3]
        small = max(box.width, box.height) <= LARGEST_BADGE
        filled = sum(each.clipped(box).area for each in inside) > FILLS_SURFACE * box.area
        if (small and (inside or touching)) or (filled and (len(inside) <= 2 or box.width < WIDE * parts.page.width)):
            parts.boxes = [each for each in parts.boxes if each not in inside] + [hull([box, *inside])]


def _take_charts(parts: Sorting) -> None:
    """A drawing takes its grid lines, and the short labels that line its left and lower sides."""
    for index, box in enumerate(parts.boxes):
        if box.width < CHART[0] or box.height < CHART[1] or parts.is_photo(box):
            continue
        near = box.grown(LABEL_GAP, 0.4 * box.height)
        host = host_of(box, parts.surfaces)
        room = host.box.grown(-4) if host else parts.page
        grid = [rule.box for rule in parts.rules if near.holds(rule.box) and room.holds(rule.box)]
        box = hull([box, *grid]) if len(grid) >= 3 else box
        labels = [
            line for line in parts.lines if len(line.text) <= 8 and line.lettering.size <= 14 and room.holds(line.ink)
        ]
        values = [
            line for line in labels
            if -8 < box.left - line.ink.right < 1.5 * LABEL_GAP and line.ink.overlap_y(near) > 0
            and any(map(str.isdigit, line.text))
        ]  # fmt: skip
        names = [line for line in labels if -8 < line.ink.top - box.bottom < LABEL_GAP and line.ink.overlap_x(near) > 0]
        axes = [line for axis in (values, names) if len(axis) >= 3 for line in axis]
        whole = hull([box, *(line.ink.grown(2) for line in axes)]).rounded().clipped(parts.page)
        if all(len(line.text) <= 12 for line in parts.words_in(whole, 0)):
            parts.boxes[index] = whole
            parts.bake(parts.words_in(whole) if axes else [])


def _settle_words(parts: Sorting) -> None:
    """Words on a picture either belong to it, or are live text that makes it a backdrop."""
    for index, box in enumerate(parts.boxes):
        on_it = parts.words_in(box, 0.3)
        if not on_it:
            continue
        clear = [line for line in on_it if line.likeness > LIVE_LIKENESS and line.lettering.size >= 10]
        count = sum(letters(line.text) for line in clear)
        large = min(box.width, box.height) > LARGEST_ICON
        usual_fonts = any(line.likeness > 0.92 or not line.words[0].on_picture for line in clear)
        if not (
            (count >= LIVE_LETTERS and usual_fonts and large) or (count >= 4 and box.width > WIDE * parts.page.width)
        ):
            parts.bake(on_it)
            parts.boxes[index] = hull([box, *(line.ink.grown(1) for line in on_it)]).rounded().clipped(parts.page)
            continue
        parts.bake(
            [line for line in on_it if line.likeness < LIVE_LIKENESS - 0.1 and letters(line.text) < LIVE_LETTERS]
        )
        box = hull([box, *(line.ink.grown(line.lettering.size / 2) for line in on_it if not box.holds(line.ink))])
        # A plain part of a photo, such as its sky, was taken for a surface.
        for surface in parts.surfaces:
            shared = box.clipped(surface.box).area
            if shared > 0.45 * surface.box.area and parts.residue.density(surface.box) > 0.2:
                box = hull([box, surface.box])
        parts.boxes[index] = box.rounded().clipped(parts.page)


def _drop_covered(parts: Sorting) -> None:
    """Shapes within a picture are part of it, unless they carry live words."""

    def covered(surface: Surface) -> bool:
        return any(
            surface.box.share_in(box) > 0.7
            and (
                not parts.words_in(surface.box)
                or parts.residue.density(surface.box) > 0.2
                or box.share_in(surface.box) > 0.9
            )
            for box in parts.boxes
        )

    parts.surfaces = [surface for surface in parts.surfaces if not covered(surface)]
    parts.rules = [
        rule for rule in parts.rules if not any(rule.box.share_in(box.grown(2)) > 0.6 for box in parts.boxes)
    ]
