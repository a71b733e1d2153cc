"""What a user told us about a design that we misread."""

from typing import Literal

from tracewind.core.geometry import Box
from tracewind.core.schema import Model, Name

Kind = Literal["picture", "read", "grid", "list", "table", "ignore"]
# What became of a window or browser around a screenshot: it was cut off, or the user asked to keep it.
Frame = Literal["cut", "kept"]


class Correction(Model):
    kind: Kind
    box: Box  # In the design, in CSS pixels.


class Corrections(Model):
    areas: tuple[Correction, ...] = ()
    font: Name | None = None  # The bundled family of all the page's text.
    detectors: bool = True  # False goes by measurement alone.

    def boxes(self, kind: Kind) -> list[Box]:
        return [area.box for area in self.areas if area.kind == kind]

    def moved(self, right: float, down: float) -> "Corrections":
        areas = tuple(Correction(kind=area.kind, box=area.box.moved(right, down)) for area in self.areas)
        return self.model_copy(update={"areas": areas})

    def within(self, region: Box) -> "Corrections":
        touching = (area for area in self.areas if area.box.share_in(region))
        areas = tuple(Correction(kind=area.kind, box=area.box.clipped(region)) for area in touching)
        return self.model_copy(update={"areas": areas})


NO_CORRECTIONS = Corrections()
