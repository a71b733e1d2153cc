"""What a user told us about a design that we misread."""

from typing import Literal

from tracewind.core.geometry import Box
from tracewind.core.schema import Model, Name

Kind = Literal["picture", "read", "grid", "list", "table", "ignore"]


class Correction(Model):
    kind: Kind
    box: Box  # In the design, in CSS pixels.


class Corrections(Model):
    areas: tuple[Correction, ...] = ()
    font: Name | None = None  # The bundled family of all the page's text.

    def boxes(self, kind: Kind) -> list[Box]:
        return [area.box for area in self.areas if area.kind == kind]

    def within(self, region: Box) -> "Corrections":
        """Those that touch the region, measured from its corner."""
        areas = tuple(
            Correction(kind=area.kind, box=area.box.clipped(region).moved(-region.left, -region.top))
            for area in self.areas
            if area.box.share_in(region)
        )
        return self.model_copy(update={"areas": areas})


NO_CORRECTIONS = Corrections()
