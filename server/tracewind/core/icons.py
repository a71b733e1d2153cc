"""The icons of the open sets that the build put into the package."""

from __future__ import annotations

import json
import mmap
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

from tracewind.core.bundled import bundled_file
from tracewind.core.page import Element

CATALOGUE = "icons/catalogue.jsonl"  # A line for each icon, with its fields in order.

Attributes = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Icon:
    set: str  # Such as "lucide" or "fontawesome-6".
    name: str  # Unique in its set, such as "house" or "house-solid".
    width: float  # Of its view box, which starts at 0 0.
    height: float
    stroke: float | None  # The width of its lines, in the view box's units. None for an icon of filled shapes.
    shapes: tuple[tuple[str, Attributes], ...]  # Each one's tag and attributes.

    def stroked(self, width: float | None) -> Icon:
        return replace(self, stroke=width) if self.stroke and width else self

    @property
    def element(self) -> Element:
        """An `svg` in `currentColor`, with no size."""
        lines = {"stroke": "currentColor", "stroke-width": f"{self.stroke or 0:g}"}
        rounded = {"stroke-linecap": "round", "stroke-linejoin": "round"}
        paint = {"fill": "none", **lines, **rounded} if self.stroke else {"fill": "currentColor"}
        shapes = tuple(Element(tag, attributes=attributes) for tag, attributes in self.shapes)
        return Element("svg", (), (("viewBox", f"0 0 {self.width:g} {self.height:g}"), *paint.items()), shapes)


@lru_cache(maxsize=1024)
def named_icon(icon_set: str, name: str) -> Icon | None:
    start = catalogue().find(catalogue_line(icon_set, name).removesuffix(b"]\n") + b",")
    return icon_at(start) if start >= 0 else None


def icon_at(offset: int) -> Icon:
    """By where its line starts in the catalogue."""
    icon_set, name, width, height, stroke, shapes = json.loads(catalogue()[offset : catalogue().find(b"\n", offset)])
    return Icon(icon_set, name, width, height, stroke, tuple((tag, tuple(map(tuple, each))) for tag, each in shapes))


def catalogue_line(*fields: object) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def icon_licence(icon_set: str) -> Path:
    """Every set asks that this goes wherever its icons do."""
    return bundled_file(f"icons/{icon_set}-licence.txt")


@cache
def catalogue() -> mmap.mmap:
    with bundled_file(CATALOGUE).open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
