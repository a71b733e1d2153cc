"""The files that one part of a design shows."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tracewind.core.design import Design
from tracewind.core.geometry import Box
from tracewind.originals.decoding import is_vector
from tracewind.originals.library import Candidate, Library
from tracewind.originals.looks import ink_box
from tracewind.originals.patch import Patch
from tracewind.originals.suspects import Suspect
from tracewind.originals.verifying import ROUGH_AREA, Match, verified

SMALLEST_WINDOW = 20  # CSS pixels. Less of a photo could be a part of many.
ROUND_CORNER = 0.15  # Of a box's shorter side: what the roundest corners leave out at each side.
HOPELESS = (1.5, 0.06)  # A candidate is not tried if its distance is beyond this multiple of the best, and this more.
DOUBTFUL = (0.15, 2)  # Of those beyond this distance, only so many are tried.
AS_GOOD = 0.15  # Of mismatch. Files that come this near the best show the same thing.
COVER_MARGIN = 4  # CSS pixels around what lies over a picture, for its shadow.


def matches(design: Design, library: Library, suspect: Suspect, over: Sequence[Box], page: Box) -> list[Match]:
    """The best first. Of those that show the same, that is a vector, or else the one with the most pixels."""
    hidden = [box.grown(COVER_MARGIN) for box in over]
    found: dict[Path, Match] = {}
    for candidates in _candidates(design, library, suspect):
        for place, (candidate, box) in enumerate(candidates):
            is_hopeless = candidate.distance > HOPELESS[0] * candidates[0][0].distance + HOPELESS[1]
            is_hopeless |= candidate.distance > DOUBTFUL[0] and place >= DOUBTFUL[1]
            if not is_hopeless and candidate.path not in found:
                match = verified(design, candidate, box, hidden, page)
                found |= {candidate.path: match} if match else {}
    best = min((each.mismatch for each in found.values()), default=0)

    def rank(match: Match) -> tuple[bool, float, float]:
        density = np.inf if is_vector(match.candidate.path) else round(match.candidate.size[0] / match.place.width, 1)
        return match.mismatch > best + AS_GOOD, -density, match.mismatch

    return sorted(found.values(), key=rank)


def _candidates(design: Design, library: Library, suspect: Suspect) -> list[list[tuple[Candidate, Box]]]:
    """For each way of looking, the likeliest first, each with the box that it must explain."""
    box, picture = suspect.box, suspect.picture
    patch = Patch(design, box, area=4 * ROUGH_AREA)
    ground, found = patch.ground[patch.ground.shape[0] // 2, patch.ground.shape[1] // 2], []
    if ink := ink_box((patch.pixels - patch.ground) * patch.mask(box.grown(1))[..., None]):
        inked = patch.in_design(ink)
        found.append(
            [
                (each, box if picture and picture.kind != "icon" else inked.rounded())
                for each in library.like(patch.pixels[ink.window], inked, ground)
            ]
        )
    if picture and not picture.symbol and min(box.width, box.height) >= SMALLEST_WINDOW:
        is_round = picture.radius > ROUND_CORNER * min(box.width, box.height) or abs(box.width - box.height) <= 2
        inner = box.grown(-ROUND_CORNER * min(box.width, box.height)).rounded() if is_round else box
        own = inner.moved(-box.left, -box.top).scaled(design.scale)
        pixels = (
            picture.pixels[own.window]
            if picture.kind == "backdrop"
            else design.pixels[inner.scaled(design.scale).window]
        )
        found.append([(each, box) for each in library.holding(pixels, inner)])
    return found
