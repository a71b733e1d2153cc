"""Decide whether a part of a design shows a file, and not merely something like it."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tracewind.core.design import Design
from tracewind.core.geometry import Box, hull
from tracewind.originals.decoding import Raster, decode, is_vector
from tracewind.originals.exports import has_lettering, is_on_a_sheet
from tracewind.originals.library import Candidate
from tracewind.originals.looks import Floats, ink_box, is_opaque, resized
from tracewind.originals.outline import Ring, corner_radii, frame_room, ring_around, trimmed, within_corners
from tracewind.originals.patch import COMPARED_AREA, EDGE, OVERSAMPLING, Patch

ROUGH_AREA = 3000  # Pixels, at which a large picture is aligned first.
ROUGH_MISMATCH = 2.5  # Beyond this, a closer look cannot help.
PHOTO_MISMATCH = 1.25  # A photo has been scaled and compressed more often than a drawing.
LONGEST_DECODED = 1600  # Pixels.
STRETCH = (1.2, 0.012)  # CSS pixels and a share of the box, by which a browser's rounding may distort an image.
PLAINEST = 4  # Of 255. What varies less could be a part of any image.
LEAST_RESOLUTION = 0.8  # Of the design's. A file with less must show that nothing is lost.
LOST_DETAIL = 3  # Of 255.
ROUND_ENOUGH = 3  # CSS pixels of radius.
CORNER_NOISE = 20  # Of 255.


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    place: Box  # Of the whole image.
    box: Box  # The part of the design that it explains.
    opaque: bool
    mismatch: float
    radius: float = 0
    ring: Ring | None = None


def verified(design: Design, candidate: Candidate, box: Box, hidden: Sequence[Box], page: Box) -> Match | None:
    """`box` is what must be explained, except where it is `hidden`. The image may prove to reach further."""
    place = candidate.place
    density = min(design.scale, (COMPARED_AREA / box.area) ** 0.5)
    longest = round(min(max(place.width, place.height) * density * OVERSAMPLING, LONGEST_DECODED))
    if not (raster := decode(candidate.path, max(longest, 1))):
        return None
    opaque = is_opaque(raster.pixels)
    found = (_photo_place if opaque else _drawing_place)(design, raster, place, box, hidden)
    if not found or _is_coarser(design, candidate, found, box):
        return None
    stretch = abs(found.width / found.height * raster.size[1] / raster.size[0] - 1)
    if stretch > STRETCH[0] / min(box.width, box.height) + STRETCH[1]:
        return None
    return (_photo if opaque else _drawing)(design, Match(candidate, found, box, opaque, 0), raster, hidden, page)


def _drawing_place(design: Design, raster: Raster, place: Box, box: Box, hidden: Sequence[Box]) -> Box | None:
    for area, blurs in ((ROUGH_AREA, (2, 1)), (COMPARED_AREA, (1,))):
        patch = Patch(design, box, hidden, area)
        mask = patch.mask(box.grown(1))
        place = patch.aligned(raster, place, mask, blurs, endless=False)
        if patch.mismatch(patch.drawn(patch.layer(raster, place), place), mask) > ROUGH_MISMATCH:
            return None
    return place


def _photo_place(design: Design, raster: Raster, place: Box, box: Box, hidden: Sequence[Box]) -> Box | None:
    """By its middle first, since its corners and its frame are not known yet."""
    patch = Patch(design, box, hidden, ROUGH_AREA)
    mask = within_corners(patch, patch.inside(box.grown(-frame_room(box))))
    place = patch.aligned(raster, place, mask, (2, 1), endless=True)
    is_near = patch.mismatch(patch.drawn(patch.layer(raster, place), place, endless=True), mask) <= ROUGH_MISMATCH
    if not is_near or not (seen := trimmed(box, place)):
        return None
    patch = Patch(design, seen, hidden)
    radii = corner_radii(patch, patch.drawn(patch.layer(raster, place), place, endless=True))
    return patch.aligned(raster, place, within_corners(patch, patch.inside(seen), radii), (1,), endless=True)


def _drawing(design: Design, match: Match, raster: Raster, hidden: Sequence[Box], page: Box) -> Match | None:
    """All of it must be there: a logo's mark alone is not the logo."""
    place, (height, width) = match.place, raster.pixels.shape[:2]
    if not (ink := ink_box(raster.pixels[..., 3:].astype(np.float32))):
        return None
    shares = np.divide(ink, (width, height) * 2) * ((place.width, place.height) * 2)
    inked = Box(*shares.tolist()).moved(place.left, place.top).clipped(page)
    patch = Patch(design, hull([inked, match.box]), hidden)
    drawn = patch.smeared(patch.drawn(patch.layer(raster, place), place))
    mismatch = max(patch.mismatch(drawn, patch.mask(patch.box.grown(1))), patch.ink_mismatch(drawn))
    box = hull([inked, match.box.clipped(place)])
    return Match(match.candidate, place, box, False, mismatch) if mismatch <= 1 else None


def _photo(design: Design, match: Match, raster: Raster, hidden: Sequence[Box], page: Box) -> Match | None:
    """Through the largest window that fits, since a pale sky may have been taken for the ground."""
    place, whole = match.place, match.place.clipped(page)
    if not (seen := trimmed(match.box, place)):
        return None
    wide, tall = seen._replace(left=whole.left, right=whole.right), seen._replace(top=whole.top, bottom=whole.bottom)
    for box in dict.fromkeys(each.rounded() for each in (whole, wide, tall, seen)):
        patch = Patch(design, box, hidden)
        drawn = patch.drawn(patch.layer(raster, place), place, endless=True)
        radii = corner_radii(patch, drawn)
        mask = within_corners(patch, patch.inside(box), radii)
        mismatch = patch.mismatch(patch.softened(drawn, mask), mask)
        if mismatch > PHOTO_MISMATCH or not _reaches(patch, drawn, box, seen, radii):
            continue
        is_plain = patch.pixels[mask > 0].std(axis=0).max() < PLAINEST
        if is_plain or is_on_a_sheet(raster, place, seen, patch) or has_lettering(patch, drawn):
            return None
        radius = float(np.median(radii)) if min(radii) >= ROUND_ENOUGH else 0
        is_framed = not box.holds(match.box, EDGE + 1)
        ring = ring_around(design, box, radius, match.box) if is_framed else None
        return Match(match.candidate, place, box, True, mismatch, radius, ring) if ring or not is_framed else None
    return None


def _reaches(patch: Patch, drawn: Floats, box: Box, seen: Box, radii: Sequence[float]) -> bool:
    """Whether what the box adds to the measured one is the image too, even where that is only a few pixels."""
    added = within_corners(patch, box, radii) > patch.mask(seen.grown(1))
    return not added.any() or float(np.abs(drawn - patch.pixels)[added].mean()) < CORNER_NOISE


def _is_coarser(design: Design, candidate: Candidate, place: Box, box: Box) -> bool:
    """Whether the crop has detail that the file lacks, as a thumbnail of the original does."""
    resolution = candidate.size[0] / (place.width * design.scale)
    if is_vector(candidate.path) or resolution >= LEAST_RESOLUTION:
        return False
    shown = cv2.cvtColor(design.pixels[box.scaled(design.scale).window], cv2.COLOR_RGB2GRAY).astype(np.float32)
    height, width = shown.shape
    coarse = resized(shown, width * resolution, height * resolution)
    restored = cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
    return float(np.abs(restored - shown).mean()) > LOST_DETAIL
