"""The parts of a design, while they are shared out between pictures and live content."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import median

from tracewind.core.detections import Detections
from tracewind.core.geometry import Box, hull
from tracewind.core.scene import Surface
from tracewind.scene.shapes.residue import Residue
from tracewind.scene.shapes.surfaces import FLUSH, lowest_first
from tracewind.scene.text.lines import Line

LARGEST_ICON = 64  # CSS pixels a side.
DENSE = 0.7  # Of its box: a blob this full is a photo.
WIDE = 0.6  # Of the page.
RULED_ON = 0.75  # The share of a shape that must lie in an area that the user corrected.


@dataclass
class Parts:
    page: Box
    residue: Residue
    lines: list[Line]
    surfaces: list[Surface]  # The lowest first.
    rules: list[Surface]
    boxes: list[Box]  # Of pictures.
    baked: list[Line] = field(default_factory=list)
    unread: list[Box] = field(default_factory=list)  # Lines of text that could not be read.
    detected: Detections = field(default_factory=Detections)

    @property
    def usual_size(self) -> float:
        return median([line.lettering.size for line in self.lines for _ in line.words] or [16])

    def words_in(self, box: Box, share: float = 0.5) -> list[Line]:
        _, top, _, bottom = box
        level = (line for line in self.lines if line.ink.bottom > top and line.ink.top < bottom)
        return [line for line in level if line.ink.share_in(box) > share]

    def bake(self, lines: Sequence[Line]) -> None:
        """Leaves the lines in the pictures under them."""
        self.baked += lines
        self.lines = [line for line in self.lines if line not in lines]

    def join(self, pieces: Sequence[Box], lines: Sequence[Line] = ()) -> None:
        """Makes them one picture."""
        self.bake(lines)
        whole = hull([*pieces, *(line.ink.grown(1) for line in lines)]).rounded().clipped(self.page)
        self.boxes = [box for box in self.boxes if box not in pieces] + [whole]

    def is_photo(self, box: Box) -> bool:
        return min(box.width, box.height) > LARGEST_ICON / 2 and self.residue.density(box) > DENSE

    def lies_above(self, box: Box, picture: Box) -> bool:
        """Whether the box is on a panel with live words that covers part of the picture."""
        return any(
            (host.crisp or host.box.share_in(picture) < 0.7)
            and picture.share_in(host.box) < 0.9
            and self.residue.density(host.box) < DENSE / 2
            and self.words_in(host.box)
            for host in self.surfaces
            if host.box.area > box.area and host.box.holds(box, FLUSH)
        )

    def take_out(self, area: Box) -> "Parts":
        """Removes what lies in an area, and returns it."""
        area = area.grown(2)
        taken = Parts(
            self.page,
            self.residue,
            self.words_in(area),
            [each for each in self.surfaces if each.box.share_in(area) > RULED_ON],
            [each for each in self.rules if each.box.share_in(area) > RULED_ON],
            [box for box in self.boxes if box.share_in(area) > RULED_ON],
        )
        self.lines = [each for each in self.lines if each not in taken.lines]
        self.surfaces = [each for each in self.surfaces if each not in taken.surfaces]
        self.rules = [each for each in self.rules if each not in taken.rules]
        self.boxes = [box for box in self.boxes if box not in taken.boxes]
        return taken

    def put_back(self, other: "Parts") -> None:
        self.lines, self.rules, self.boxes = (
            self.lines + other.lines,
            self.rules + other.rules,
            self.boxes + other.boxes,
        )
        self.surfaces = lowest_first(self.surfaces + other.surfaces)
