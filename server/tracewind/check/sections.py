"""Score a rendered page's sections, each against its own part of the design."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from tracewind.check.likeness import FORGIVEN_SHIFT, Likeness, likeness
from tracewind.check.render import Render
from tracewind.core.design import Pixels
from tracewind.core.geometry import Box

WEAK = 0.8  # Under this score, a section differs at a glance.


@dataclass(frozen=True, eq=False)
class SectionScore:
    wanted: Box  # In the design.
    got: Box | None  # In the render, if it shows there.
    likeness: Likeness

    @property
    def score(self) -> float:
        return self.likeness.score


def score_sections(design: Pixels, render: Render, sections: Mapping[str, Box]) -> dict[str, SectionScore]:
    """`design` is in CSS pixels, and `sections` holds the boxes in it by the render's marks."""
    return {mark: score_section(design, box, render.pixels, render.boxes.get(mark)) for mark, box in sections.items()}


def score_section(design: Pixels, wanted: Box, render: Pixels, got: Box | None) -> SectionScore:
    """A section is not blamed for being pushed along by others, and is for its own size."""
    crop = design[wanted.window]
    if got is None or not got.area:
        return SectionScore(wanted, None, Likeness(0, np.ones(crop.shape[:2], np.float32)))
    found = [likeness(crop, render[place.window]) for place in _places(wanted, got)]
    return SectionScore(wanted, got, max(found, key=lambda each: each.score))


def page_score(sections: Mapping[str, SectionScore]) -> float:
    """Each section counts by its area."""
    area = sum(each.wanted.area for each in sections.values())
    return sum(each.score * each.wanted.area for each in sections.values()) / area if area else 0


def _places(wanted: Box, got: Box) -> list[Box]:
    """An element's edges need not show, so its content may be in place although its box is not."""
    places = [Box(wanted.left, got.top, wanted.right, got.bottom).rounded()]
    if abs(got.left - wanted.left) > FORGIVEN_SHIFT:
        places.append(got.rounded())
    if places[0] != wanted.rounded() and got.overlap_y(wanted) > max(got.height, wanted.height) / 2:
        places.append(wanted._replace(bottom=wanted.top + got.height))
    return places
