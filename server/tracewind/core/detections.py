"""What the learned detectors say that a design shows."""

from dataclasses import dataclass, replace
from typing import Literal

from tracewind.core.geometry import Box

RegionLabel = Literal["header", "navigation", "sidebar", "hero", "section", "footer"]
ElementLabel = Literal[
    "photo", "logo", "icon", "button", "field", "select", "checkbox", "heading", "link", "card", "table", "chart"
]


@dataclass(frozen=True)
class Detection:
    label: RegionLabel | ElementLabel
    score: float
    box: Box  # In CSS pixels.


@dataclass(frozen=True)
class Detections:
    regions: tuple[Detection, ...] = ()
    elements: tuple[Detection, ...] = ()

    def moved(self, right: float, down: float) -> "Detections":
        lists = (self.regions, self.elements)
        return Detections(*(tuple(replace(each, box=each.box.moved(right, down)) for each in items) for items in lists))

    def boxes(self, *labels: RegionLabel | ElementLabel, least: float) -> list[Box]:
        """The likeliest first."""
        found = [each for each in (*self.regions, *self.elements) if each.label in labels and each.score >= least]
        return [each.box for each in sorted(found, key=lambda each: -each.score)]
