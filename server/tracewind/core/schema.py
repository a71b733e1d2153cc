"""The layout tree: plain data that a user can read and edit. It holds no Tailwind classes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, StringConstraints

from tracewind.core.geometry import NO_SIDES, Box, Sides

# These reach class names, CSS and file names, and the stored tree is not trusted.
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)]
HexColour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]
FileName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*\.(png|webp)$")]

Role = Literal[
    "page", "main", "header", "navigation", "sidebar", "section", "footer",
    "group", "list", "table", "row", "cell", "header-cell",
    "heading", "text", "label", "link", "button", "field", "text-area",
    "picture", "rule", "shape",
]  # fmt: skip
Flow = Literal["stack", "row", "grid", "table"]
Alignment = Literal["start", "center", "end"]
Shadow = Literal["sm", "md", "lg", "xl"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class TextStyle(Model):
    font: Name  # A key of Schema.fonts.
    size: float
    weight: int = 400
    italic: bool = False
    tracking: float = 0  # In em.


class Run(Model):
    """A stretch of a text in one style and colour."""

    text: str
    style: Name  # A key of Schema.styles.
    colour: Name  # A key of Schema.colours.
    underline: bool = False
    link: bool = False


class Gradient(Model):
    towards: Literal["right", "bottom", "bottom-right", "top-right"]
    end: Name


class Paint(Model):
    fill: Name | None = None
    gradient: Gradient | None = None  # Starts at the fill.
    backdrop: Name | None = None  # A key of Schema.assets.
    border: Sides = NO_SIDES
    border_colour: Name | None = None
    radius: float = 0
    pill: bool = False
    shadow: Shadow | None = None
    clips: bool = False


@dataclass(frozen=True)
class Layout:
    """How a node arranges its children, and how it sits in its parent. Lengths are CSS pixels."""

    flow: Flow = "stack"
    columns: int = 1
    wraps: bool = False
    gap_x: float = 0
    gap_y: float = 0
    align: Alignment | None = None  # Of the children, across the flow; None stretches them.
    justify: Alignment | Literal["between"] = "start"
    padding: Sides = NO_SIDES
    scrolls: bool = False

    margin: Sides = NO_SIDES
    place: Alignment = "start"  # Horizontally, in the room that the parent gives.
    width: int | Literal["fit", "fill"] | None = None
    share: tuple[int, int] | None = None  # The width as a fraction of the parent's.
    min_width: float | None = None
    max_width: float | None = None
    height: float | None = None  # Only where there is no text, or in a table, which still grows.
    min_height: float | None = None
    grows: bool = False
    rigid: bool = False  # Never shrinks.
    raised: bool = False  # Lies over the sibling before it.

    text_align: Alignment = "start"
    line_height: float | None = None
    font_size: float | None = None  # Overrides the style's, for a big heading in a narrow window.


class Node(Model):
    id: Name
    role: Role
    box: Box  # In the design.
    region: Name | None = None  # The name of a section. Sections never nest.
    level: int | None = None  # Of a heading.
    layout: Layout = Layout()
    narrow: Layout | None = None  # Replaces the layout below Schema.breakpoint.
    paint: Paint = Paint()
    runs: tuple[Run, ...] = ()
    asset: Name | None = None  # A key of Schema.assets.
    repeat: Name | None = None  # Siblings that share this name are items of one template.
    children: tuple[Node, ...] = ()

    @property
    def text(self) -> str:
        return " ".join("".join(run.text for run in node.runs) for node in self.walk() if node.runs)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


class AssetSource(Model):
    file: FileName
    kind: Literal["photo", "graphic", "icon", "backdrop"]
    box: Box  # Where in the design it was cut from.
    digest: str  # Of its pixels; identical crops share a file.
    alt: str = ""


class Schema(Model):
    title: str
    language: Name
    breakpoint: Literal["md", "lg"] | None  # None for a design that is itself narrow.
    fonts: dict[Name, Name]  # Token to bundled family.
    colours: dict[Name, HexColour]
    styles: dict[Name, TextStyle]
    assets: dict[Name, AssetSource]
    root: Node

    @property
    def sections(self) -> list[Node]:
        return [node for node in self.root.walk() if node.region]
