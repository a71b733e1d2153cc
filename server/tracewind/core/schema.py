"""The layout tree: plain data that a user can read and edit. It holds no Tailwind classes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    model_validator,
)

from tracewind.core import steps
from tracewind.core.bundled import Family
from tracewind.core.geometry import NO_SIDES, Box, Sides
from tracewind.core.own_fonts import OwnFamily
from tracewind.core.project_theme import ProjectTheme
from tracewind.core.typefaces import family_of

# These reach class names, CSS and file names, and the stored tree is not trusted.
Name = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=80)]
HexColour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-f]{6}$")]
FileName = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*\.(png|webp)$")]

Role = Literal[
    "page", "main", "header", "navigation", "sidebar", "section", "footer",
    "group", "list", "table", "row", "cell", "header-cell", "form", "dialog",
    "heading", "text", "label", "link", "button",
    "field", "text-area", "select", "checkbox", "radio", "switch",
    "picture", "rule", "shape", "menu-button",
]  # fmt: skip
FIELDS = ("field", "text-area", "select")
TOGGLES = ("checkbox", "radio", "switch")
Marker = Literal["disc", "circle", "square", "decimal"]
Trim = Literal["first-padding", "last-border", "last-padding"]
Flow = Literal["stack", "row", "grid", "table"]
Alignment = Literal["start", "center", "end"]
Weight = Annotated[int, Field(ge=100, le=900, multiple_of=100)]
Shadow = Literal["sm", "md", "lg", "xl"]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class TextStyle(Model):
    font: Name  # A key of TypeTokens.fonts.
    size: PositiveFloat
    weight: Weight = 400
    italic: bool = False
    tracking: float = 0  # In em.


class Run(Model):
    """A stretch of a text in one style and colour."""

    text: str
    style: Name  # A key of TypeTokens.styles.
    colour: Name  # A key of Schema.colours.
    underline: bool = False
    link: bool = False
    strike: bool = False
    uppercase: bool = False


class Gradient(Model):
    towards: Literal["right", "bottom", "bottom-right", "top-right"]
    end: Name
    via: Name | None = None  # The colour half-way.
    srgb: bool = False  # Its colours mix as in design tools, which shows where they are far apart.


class IconName(Model):
    """An icon of one of the bundled sets."""

    set: Name
    name: Name
    stroke: PositiveFloat | None = None  # The width of its lines, in the units of its view box.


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
    tablet_columns: int | None = None  # Of a narrow layout, in a window wider than a phone's.
    wraps: bool = False
    flexes: bool = False  # A stack that is a flex container even without a gap.
    dissolves: bool = False  # It has no box, and its parent arranges its children.
    gap_x: float = 0
    gap_y: float = 0
    align: Alignment | None = None  # Of the children, across the flow; None stretches them.
    justify: Alignment | Literal["between"] = "start"
    padding: Sides = NO_SIDES
    scrolls: bool = False
    trims: tuple[Trim, ...] = ()  # What an item does without at its list's ends.

    margin: Sides = NO_SIDES
    place: Alignment = "start"  # Horizontally, in the room that the parent gives.
    width: int | Literal["fit", "fill"] | None = None
    share: tuple[int, int] | None = None  # The width as a fraction of the parent's.
    min_width: float | None = None
    max_width: float | None = None
    height: float | None = None  # Only where there is no text, or in a table, which still grows.
    min_height: float | None = None
    aspect: tuple[PositiveInt, PositiveInt] | None = None  # That a picture is cropped to.
    fills_window: bool = False  # At least as tall as the window.
    sticks: bool = False  # Stays in view while the page scrolls.
    grows: bool = False
    rigid: bool = False  # Never shrinks.
    raised: bool = False  # Lies over the sibling that it overlaps.

    floats: bool = False  # Lies over the page, at its upper margin from the page's top.
    folds: bool = False  # Hidden until the visitor opens the menu.
    hidden: bool = False  # In Node.layout: only the phone design has it, and its boxes are in that design.
    order: int = 0  # Among its siblings.

    text_align: Alignment = "start"
    indent: float = 0  # Of the first line.
    clamp: PositiveInt | None = None  # The lines after which longer text is cut off.
    line_height: float | None = None
    font_size: float | None = None  # Overrides the style's, in a narrow window.


@dataclass(frozen=True)
class TextDefaults:
    """What the texts below a node look like, unless they say otherwise. None leaves a property as it is."""

    font: Name | None = None
    size: tuple[float, float] | None = None  # And line height.
    weight: Weight | None = None
    italic: bool | None = None
    tracking: float | None = None
    colour: Name | None = None
    align: Alignment | None = None
    uppercase: bool | None = None

    def over(self, inherited: TextDefaults) -> TextDefaults:
        return replace(inherited, **{name: value for name, value in vars(self).items() if value is not None})


NO_DEFAULTS = TextDefaults()
BROWSER_DEFAULTS = TextDefaults(
    "sans", (16, 24), 400, False, 0, "black", "start", False
)  # With Tailwind's base styles.


class Node(Model):
    id: Name
    role: Role
    box: Box  # In the design.
    region: Name | None = None  # The name of a section. Sections never nest.
    design: NonNegativeInt = 0  # Which of the page's designs a section was cut from.
    inherits: bool = True  # False for a section that was put among the user's own markup.
    level: Annotated[int, Field(ge=1, le=6)] | None = None  # Of a heading.
    layout: Layout = Layout()
    narrow: Layout | None = None  # Replaces the layout below Schema.breakpoint.
    paint: Paint = Paint()
    narrow_paint: Paint | None = None  # Likewise.
    defaults: TextDefaults = NO_DEFAULTS
    runs: tuple[Run, ...] = ()
    asset: Name | None = None  # A key of Schema.assets.
    icon: IconName | None = None  # Drawn in the colour of `defaults`.
    label: str = ""  # What a control without words is called.
    marker: Marker | None = None  # Of a list's items.
    first_number: PositiveInt = 1
    checked: bool = False  # Or, of a link, the current one.
    doubts: tuple[str, ...] = ()  # Those of its words that may have been misread.
    repeated: bool = False  # One of several siblings with the same parts and styles.
    children: tuple[Node, ...] = ()

    @property
    def text(self) -> str:
        return " ".join("".join(run.text for run in node.runs) for node in self.walk() if node.runs)

    @property
    def main_run(self) -> Run:
        """The one that looks like most of the node's own text."""
        lengths: Counter[tuple[str, str]] = Counter()
        for run in self.runs:
            lengths[run.style, run.colour] += len(run.text) * (1 if run.link else 4)
        return max(self.runs, key=lambda run: lengths[run.style, run.colour])

    @property
    def assets(self) -> list[str]:
        """Those that it shows itself, at any width."""
        paints = (self.paint, self.narrow_paint or self.paint)
        return [name for name in dict.fromkeys((self.asset, *(paint.backdrop for paint in paints))) if name]

    @property
    def is_picture(self) -> bool:
        return bool(self.asset or self.icon)

    @property
    def inner(self) -> Box:
        return self.box.inset(self.paint.border)

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


class Original(Model):
    """A file of the workspace that is shown in place of a crop."""

    # From the assets folder, with forward slashes. It reaches URLs and imports, so it can name no other host.
    path: Annotated[str, StringConstraints(pattern=r"^(\.\./)*[^/\\\x00-\x1f]+(/[^/\\\x00-\x1f]+)*$")]
    fit: Literal["cover", "contain"] | None = None  # None where the file has the picture's proportions.
    position: tuple[float, float] = (50, 50)  # In percent, as for object-position. It is the zoom's origin too.
    zoom: PositiveInt = 100  # In percent of the size that the fit gives.

    @property
    def overflows(self) -> bool:
        """More is drawn than the box shows. What a contained file has beyond the box is blank."""
        return self.fit == "cover" and self.zoom > 100


class AssetSource(Model):
    file: FileName  # Of the crop, which is not written while there is an original.
    kind: Literal["photo", "graphic", "icon", "backdrop"]
    box: Box  # Where in the design it was cut from.
    digest: str  # Of the design's pixels there; identical crops share a file.
    alt: str = ""
    unread: bool = False  # It shows text that could not be read.
    original: Original | None = None
    chosen: bool = False  # The user chose this original, or the crop.


class TextSize(Model):
    size: PositiveFloat
    line_height: PositiveFloat


class TypeTokens(Model):
    """Sizes, leadings and trackings are only those that Tailwind's own theme lacks."""

    fonts: dict[Name, Name] = {}  # Token to family: a bundled one, or a key of `own`.
    own: dict[Name, OwnFamily] = {}  # The project's.
    stand_ins: tuple[Name, ...] = ()  # The fonts that only resemble the design's.
    styles: dict[Name, TextStyle] = {}
    sizes: dict[Name, TextSize] = {}
    leadings: dict[Name, PositiveFloat] = {}  # As ratios.
    trackings: dict[Name, float] = {}

    def family(self, slug: str) -> Family:
        return self.own[slug].as_family(slug) if slug in self.own else family_of(slug)

    def size_name(self, size: float) -> tuple[str | None, float | None]:
        """The size's name, and the line height that comes with it."""
        named = steps.TEXT_SIZES | {name: (each.size, each.line_height) for name, each in self.sizes.items()}
        return next(((name, height) for name, (each, height) in named.items() if each == size), (None, None))

    def leading_name(self, size: float, line_height: float) -> str | None:
        if line_height % steps.UNIT == 0:
            return f"{line_height / steps.UNIT:g}"
        ratios = steps.LEADINGS | self.leadings
        return next((name for name, ratio in ratios.items() if abs(ratio * size - line_height) < 0.02), None)


class Schema(Model):
    title: str
    language: Name
    breakpoint: Literal["md", "lg"] | None  # None for a design that is itself narrow.
    pinned: bool = False  # Sections lie in percent boxes instead of flowing.
    colours: dict[Name, HexColour] = {}
    type: TypeTokens = TypeTokens()
    assets: dict[Name, AssetSource] = {}
    project: ProjectTheme | None = None  # Of a project that builds Tailwind itself. Classes are spelt for it.
    root: Node

    @model_validator(mode="after")
    def _names_resolve(self) -> Schema:
        nodes = list(self.root.walk())
        missing = {run.style for node in nodes for run in node.runs} - self.type.styles.keys()
        missing |= {style.font for style in self.type.styles.values()} - self.type.fonts.keys()
        missing |= {name for node in nodes for name in node.assets} - self.assets.keys()
        if missing:
            raise ValueError(f"{min(missing)} is used but not defined")
        if len({node.id for node in nodes}) < len(nodes):
            raise ValueError("two nodes have the same id")
        return self

    @property
    def sections(self) -> list[Node]:
        return [node for node in self.root.walk() if node.region]

    def path(self, node_id: str) -> list[Node]:
        """From the root down to the node; empty if there is none."""

        def search(node: Node) -> list[Node]:
            below = [] if node.id == node_id else next(filter(None, map(search, node.children)), [])
            return [node, *below] if below or node.id == node_id else []

        return search(self.root)

    def ancestors(self, node_id: str) -> list[Node]:
        return self.path(node_id)[:-1]

    def original_of(self, node: Node) -> Original | None:
        name = node.asset or node.paint.backdrop
        return self.assets[name].original if name else None

    def fill_behind(self, node_id: str) -> str | None:
        return next((node.paint.fill for node in reversed(self.ancestors(node_id)) if node.paint.fill), None)

    def inherited(self, node_id: str) -> TextDefaults:
        """What the node's ancestors have set."""
        defaults = BROWSER_DEFAULTS
        for node in self.path(node_id):
            defaults = defaults if node.inherits else NO_DEFAULTS
            defaults = defaults if node.id == node_id else node.defaults.over(defaults)
        return defaults

    def look_of(self, node: Node) -> TextDefaults:
        """Of a node that has text. A size that changes with the window is never shared, so it is None."""
        run, layout = node.main_run, node.layout
        style = self.type.styles[run.style]
        size = None if node.narrow and node.narrow.font_size else (style.size, layout.line_height or style.size)
        return TextDefaults(
            style.font, size, style.weight, style.italic, style.tracking, run.colour, layout.text_align, run.uppercase
        )
