"""ScreenCoder's grounding: a model finds regions by their labels, and rules mend what it doubled or missed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Literal

import cv2
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, FiniteFloat

from tracewind.core.design import Pixels
from tracewind.core.geometry import Box
from tracewind.schema.naming import slug, unused_name

LABELS = ("header", "navigation", "sidebar", "footer")
CONTENT = "content"
SAME_REGION = 0.5  # IoU.
NESTED = 0.8  # Of a region's area.
MOST_REGIONS = 24
EDGE = 0.12  # Of the page: how near its edge a header, a footer or a sidebar begins.
BAR = 4  # A bar is this many times as wide as it is high, and a sidebar half that the other way.
INK_CONTRAST = 40  # Of 255, between a stroke and the paper beside it.
LEAST_INK = 0.04  # Of all the page's strokes: any less is a stray line, or what a loose box cut off.
SMALLEST_SIDE = 0.03  # Of the page's width.


class Sighting(BaseModel):
    label: str
    name: str = ""
    description: str = ""
    box: Annotated[list[FiniteFloat], Field(min_length=4, max_length=4)]
    confidence: FiniteFloat = 0.5


class Look(BaseModel):
    title: str = ""
    language: str = "en"
    about: str = ""
    brand: str = ""
    font: str = ""
    device: str = "desktop"


class Grounding(BaseModel):
    kind: Literal["design", "sketch"]
    regions: list[Sighting]
    look: Look | None = None


@dataclass(frozen=True)
class Region:
    label: str
    name: str
    box: Box  # In CSS pixels.
    description: str = ""

    @property
    def is_users(self) -> bool:
        """It was found by a label that the user added."""
        return self.label not in (*LABELS, CONTENT)


def found_regions(grounding: Grounding, zoom: float, page: Box) -> list[Region]:
    """In CSS pixels, and only the surest of those that share a label and a place."""
    kept: list[Region] = []
    for each in sorted(grounding.regions, key=lambda each: -each.confidence)[:MOST_REGIONS]:
        label, box = slug(each.label) or CONTENT, Box(*each.box).scaled(1 / zoom).clipped(page).rounded()
        if box.area and all(other.label != label or other.box.iou(box) <= SAME_REGION for other in kept):
            kept.append(Region(label, slug(each.name) or label, box, each.description))
    return kept


def covering_regions(found: Sequence[Region], pixels: Pixels) -> list[Region]:
    """Regions that do not nest, and that leave nothing out. `pixels` are the design's, one to a CSS pixel."""
    page, ink = Box(0, 0, pixels.shape[1], pixels.shape[0]), _strokes(pixels)
    regions: list[Region] = []
    for region in sorted(found, key=lambda each: -each.box.area):
        if all(region.box.share_in(other.box) < NESTED for other in regions):
            regions.append(region)
    while len(regions) < MOST_REGIONS and (box := _largest_missed([each.box for each in regions], page, ink)):
        label = _by_priors(box, page, {each.label for each in regions})
        regions.append(Region(label, label, box))
    named: list[Region] = []
    for region in sorted(regions or [Region(CONTENT, CONTENT, page)], key=lambda each: (each.box.top, each.box.left)):
        named.append(replace(region, name=unused_name(region.name, [each.name for each in named])))
    return named


def _by_priors(box: Box, page: Box, taken: set[str]) -> str:
    """What is not a missed header, footer or sidebar is main content."""
    is_bar, at_side = box.width > BAR * box.height, min(box.left, page.right - box.right) < EDGE * page.width
    priors = {
        "header": is_bar and box.top < EDGE * page.height,
        "footer": is_bar and box.bottom > (1 - EDGE) * page.height,
        "sidebar": at_side and box.height > BAR / 2 * box.width,
    }
    return next((label for label, fits in priors.items() if fits and label not in taken), CONTENT)


def _largest_missed(boxes: Sequence[Box], page: Box, ink: NDArray[np.uint8]) -> Box | None:
    """The largest rectangle that overlaps no box, of those in which something is drawn."""
    sums = cv2.integral(ink)

    def is_drawn(box: Box) -> bool:
        left, top, right, bottom = map(int, box)
        strokes = sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left]
        return bool(min(box.width, box.height) > SMALLEST_SIDE * page.width and strokes > LEAST_INK * sums[-1, -1])

    free = []
    edges = sorted({page.left, page.right, *(edge for box in boxes for edge in (box.left, box.right))})
    for left, right in combinations(edges, 2):
        top = page.top
        for box in sorted((box for box in boxes if box.left < right and box.right > left), key=lambda box: box.top):
            free.append(Box(left, top, right, max(box.top, top)))
            top = max(top, box.bottom)
        free.append(Box(left, top, right, page.bottom))
    return max(filter(is_drawn, free), key=lambda box: box.area, default=None)


def _strokes(pixels: Pixels) -> NDArray[np.uint8]:
    """1 on the edges of what is drawn, except long straight lines, which frame a sketch and are no content."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    edges = (cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > INK_CONTRAST).astype(np.uint8)
    thick, length = cv2.dilate(edges, np.ones((5, 5), np.uint8)), max(grey.shape[1] // BAR, 1)
    for shape in ((1, length), (length, 1)):
        edges[cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(shape, np.uint8)) > 0] = 0
    return edges
