"""What the learned detectors say that a design shows."""

from dataclasses import dataclass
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
