"""What a design shows, as flat facts in CSS pixels. Nothing here is nested, and nothing is CSS."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tracewind.core.colour import Colour
from tracewind.core.design import Pixels
from tracewind.core.detections import Detections
from tracewind.core.geometry import NO_SIDES, Box, Sides
from tracewind.core.page import Face
from tracewind.core.schema import IconName, Marker, Original


@dataclass(frozen=True)
class Lettering:
    face: Face
    size: float
    tracking: float = 0  # In em.


@dataclass(frozen=True)
class Span:
    text: str  # With the space that follows it, if any.
    lettering: Lettering
    colour: Colour
    underline: bool = False
    strike: bool = False


@dataclass(frozen=True)
class Text:
    """One line, or the lines of a paragraph."""

    spans: tuple[Span, ...]
    lettering: Lettering  # Of most of it.
    colour: Colour
    left: float
    right: float
    baselines: tuple[float, ...]
    drop: float  # From the middle of a line's box down to its baseline.
    align: Literal["start", "center", "end"]
    widths: tuple[float, float]  # Any width between these two breaks the lines where the design does.
    pieces: tuple[tuple[float, float], ...]  # What cannot be broken: the width of each, and of the space after it.
    indent: float = 0  # Of the first line.
    cut_off: bool = False  # An ellipsis ends its last line, which is full.
    marker: Marker | None = None
    number: int = 1  # Of an item in a numbered list.
    doubts: tuple[str, ...] = ()

    def lines_at(self, width: float) -> int:
        lines, used = 1, self.indent
        for piece, space in self.pieces:
            if used and used + piece > width:
                lines, used = lines + 1, 0
            used += piece + space
        return lines

    @property
    def words(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def pitch(self) -> float | None:
        """The distance between baselines, which a single line does not show."""
        gaps = len(self.baselines) - 1
        return (self.baselines[-1] - self.baselines[0]) / gaps if gaps else None

    def box(self, line_height: float) -> Box:
        """The box that a browser gives the text at this line height."""
        top = self.baselines[0] - self.drop - line_height / 2
        return Box(self.left, top, self.right, top + (self.baselines[-1] - self.baselines[0]) + line_height)


Direction = Literal["right", "bottom", "bottom-right", "top-right"]


class Blend(NamedTuple):
    """A gradient, from a surface's fill onwards."""

    towards: Direction
    end: Colour
    via: Colour | None = None  # The colour half-way.


@dataclass(frozen=True)
class Surface:
    """A rectangle of flat or evenly changing colour: a band, card, button, field or rule."""

    box: Box  # Border included.
    fill: Colour
    gradient: Blend | None = None
    border: Sides = NO_SIDES
    border_colour: Colour | None = None
    radius: float = 0
    shadow: float = 0  # How far a shadow reaches below it.
    soft_sides: tuple[int, ...] = ()  # From the top, clockwise: those that do not show all along.
    covered_by: float = 0  # More than the area of a larger surface that lies over a part of it.

    @property
    def depth(self) -> float:
        """Surfaces are stacked by this, the greatest lowest."""
        return max(self.box.area, self.covered_by)

    @property
    def crisp(self) -> bool:
        """Otherwise it is partly covered, or only a plain part of a photo."""
        return not self.soft_sides


@dataclass(frozen=True)
class Toggle:
    kind: Literal["checkbox", "radio", "switch"]
    checked: bool
    colour: Colour  # Of a checked one, or of a switch's track.


@dataclass(frozen=True)
class Symbol:
    """An icon that was recognised."""

    icon: IconName
    size: tuple[float, float]  # Of its view box. It lies in the middle of its picture.
    colour: Colour


@dataclass(frozen=True, eq=False)
class Picture:
    box: Box
    pixels: Pixels  # At the design's full resolution, with alpha if it was lifted off its ground.
    kind: Literal["photo", "graphic", "icon", "backdrop"]  # A backdrop has live content on it, painted out.
    radius: float = 0
    caption: str = ""  # The words that it shows.
    unread: bool = False  # It shows text that could not be read.
    symbol: Symbol | None = None
    badge: Surface | None = None  # The plain shape on whose middle it lies.
    toggle: Toggle | None = None  # The form control that it looks like.
    original: Original | None = None

    @property
    def outline(self) -> Box:
        return self.badge.box if self.badge else self.box

    def moved(self, right: float, down: float) -> "Picture":
        badge = self.badge and replace(self.badge, box=self.badge.box.moved(right, down))
        return replace(self, box=self.box.moved(right, down), badge=badge)


@dataclass(frozen=True)
class Scene:
    box: Box
    ground: Colour
    texts: tuple[Text, ...]
    surfaces: tuple[Surface, ...]
    pictures: tuple[Picture, ...]
    stand_ins: tuple[str, ...] = ()  # The families that only resemble the design's.
    detected: Detections = Detections()  # noqa: RUF009 - it is frozen

    def placed(self, right: float, down: float, box: Box) -> "Scene":
        """The scene of a cut-out, moved back to its box in the design."""
        texts = tuple(
            replace(
                text,
                left=text.left + right,
                right=text.right + right,
                baselines=tuple(y + down for y in text.baselines),
            )
            for text in self.texts
        )
        surfaces = tuple(replace(each, box=each.box.moved(right, down)) for each in self.surfaces)
        pictures = tuple(each.moved(right, down) for each in self.pictures)
        detected = self.detected.moved(right, down)
        return replace(self, box=box, texts=texts, surfaces=surfaces, pictures=pictures, detected=detected)


@dataclass(frozen=True)
class Surroundings:
    """What is known of the page that a cut-out belongs to."""

    letterings: tuple[Lettering, ...]
    ground: Colour
    box: Box  # The page's, measured from the cut-out's corner.
