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


def verified(design: Design, candidate: Candidate, box: Box, hidden: Sequence[Box], page: Box) -> Match | None:
    """`box` is what must be explained, except where it is `hidden`. The image may prove to reach further."""
    place = candidate.place
    density = min(design.scale, (COMPARED_AREA / box.area) ** 0.5)
    longest = round(min(max(place.width, place.height) * density * OVERSAMPLING, LONGEST_DECODED))
    if not (raster := decode(candidate.path, max(longest, 1))):
        return None
    opaque, radii = is_opaque(raster.pixels), None
    for area, blurs in ((ROUGH_AREA, (2, 1)), (COMPARED_AREA, (1,))):
        patch = Patch(design, box, hidden, area)
        mask = _within_corners(patch, patch.inside(box), radii) if opaque else patch.mask(box.grown(1))
        place = patch.aligned(raster, place, mask, blurs, endless=opaque)
        drawn = patch.drawn(patch.layer(raster, place), place, endless=opaque)
        if patch.mismatch(drawn, mask) > ROUGH_MISMATCH:
            return None
        radii = _radii(patch, drawn) if opaque else None
    stretch = abs(place.width / place.height * raster.size[1] / raster.size[0] - 1)
    if stretch > STRETCH[0] / min(box.width, box.height) + STRETCH[1] or _is_coarser(design, candidate, place, box):
        return None
    judge = _photo if opaque else _drawing
    return judge(design, Match(candidate, place, box, opaque, 0), raster, hidden, page)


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
    place, seen = match.place, match.box
    if not place.holds(seen, EDGE + 1):
        return None
    whole, seen = place.clipped(page), seen.clipped(place)
    wide, tall = seen._replace(left=whole.left, right=whole.right), seen._replace(top=whole.top, bottom=whole.bottom)
    for box in dict.fromkeys(each.rounded() for each in (whole, wide, tall, seen)):
        patch = Patch(design, box, hidden)
        drawn = patch.drawn(patch.layer(raster, place), place, endless=True)
        radii = _radii(patch, drawn)
        mask = _within_corners(patch, patch.inside(box), radii)
        if (mismatch := patch.mismatch(patch.softened(drawn, mask), mask)) > PHOTO_MISMATCH or not _reaches(
            patch, drawn, box, seen, radii
        ):
            continue
        is_plain = patch.pixels[mask > 0].std(axis=0).max() < PLAINEST
        if is_plain or is_on_a_sheet(raster, place, seen, box, patch) or has_lettering(patch, drawn):
            return None
        radius = float(np.median(radii)) if min(radii) >= ROUND_ENOUGH else 0
        return Match(match.candidate, place, box, True, mismatch, radius)
    return None


def _reaches(patch: Patch, drawn: Floats, box: Box, seen: Box, radii: Sequence[float]) -> bool:
    """Whether what the box adds to the measured one is the image too, even where that is only a few pixels."""
    added = _within_corners(patch, box, radii) > patch.mask(seen.grown(1))
    return not added.any() or float(np.abs(drawn - patch.pixels)[added].mean()) < CORNER_NOISE


def _radii(patch: Patch, drawn: Floats) -> list[float]:
    """Of the corners, clockwise from the top left: what is cut off there looks more like the ground than the image."""
    box, unit = patch.local(patch.box), patch.local(patch.box).width / patch.box.width
    as_image, as_ground = (np.abs(each - patch.pixels).sum(axis=2) for each in (drawn, patch.ground))
    gains = ((as_image - as_ground) * patch.visible)[box.window]
    half = max(min(gains.shape) // 2, 1)
    rows, columns = np.indices((half, half)) + 0.5
    # The least radius that cuts each pixel of a corner off.
    cut_from = np.minimum(rows + columns + np.sqrt(2 * rows * columns), half + 1).round().astype(int).ravel()
    corners = (gains, gains[:, ::-1], gains[::-1, ::-1], gains[::-1])
    totals = (np.bincount(cut_from, each[:half, :half].ravel() - 1, half + 2)[:-1].cumsum() for each in corners)
    return [float(each.argmax()) / unit for each in totals]


def _within_corners(patch: Patch, box: Box, radii: Sequence[float] | None = None) -> Floats:
    """Without radii, within the roundest corners that the box could have."""
    mask, at = patch.mask(box), patch.local(box)
    rows, columns = np.indices(mask.shape, np.float32) + 0.5
    half, unit = min(at.width, at.height) / 2, at.width / box.width
    sides = ((columns - at.left, rows - at.top), (at.right - columns, rows - at.top))
    sides += ((at.right - columns, at.bottom - rows), (columns - at.left, at.bottom - rows))
    for (x, y), radius in zip(sides, [half] * 4 if radii is None else [each * unit for each in radii], strict=True):
        reach = min(1.15 * radius + 1, half) if radius else 0
        mask[(x < reach) & (y < reach) & (np.hypot(reach - x, reach - y) > reach)] = 0
    return mask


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
