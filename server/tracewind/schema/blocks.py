"""The planner's working tree. Its passes fill each block in, and the last one freezes it into a Node."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from tracewind.core.corrections import Kind
from tracewind.core.geometry import NO_SIDES, Box, Sides, hull
from tracewind.core.scene import Picture, Surface, Text
from tracewind.core.schema import Flow, Layout, Marker, Role

THICKEST_RULE = 7  # CSS pixels.
LARGEST_MARK = 72  # An icon, a badge or an avatar.
FLUSH = 3  # Edges this close count as aligned.


@dataclass(eq=False)
class Block:
    box: Box
    children: list[Block] = field(default_factory=list)
    flow: Flow = "stack"
    columns: int = 1
    text: Text | None = None
    line_height: float = 0
    picture: Picture | None = None  # With children, it is their backdrop.
    surface: Surface | None = None
    unlit: bool = False  # Its surface is that of its menu's current entry, and is not drawn.
    current: bool = False
    boxed: bool = False  # An unpainted group with a box of its own, which padding fills.
    divider: Surface | None = None  # A rule that became its lower border.
    bar: Surface | None = None  # One that became its left border.
    told: Kind | None = None  # The arrangement that the user asked for.
    role: Role = "group"
    level: int | None = None
    section: bool = False
    lined_up: bool = False  # It starts where a sibling of another width does.
    repeated: bool = False
    marker: Marker | None = None
    scrolls: bool = False  # A row that the design's edge cuts off.
    seen: Counter[str] = field(default_factory=Counter)  # The detectors' score for each label, in percent.
    opens: bool = False  # A detected region begins in the gap above it.
    layout: Layout = field(default_factory=Layout)
    narrow: Layout | None = None

    @property
    def painted(self) -> bool:
        return bool(self.surface or (self.picture and self.children))

    @property
    def framed(self) -> bool:
        """Its box is a fact, not merely the hull of its children."""
        return self.painted or self.boxed

    @property
    def is_picture(self) -> bool:
        return self.picture is not None and not self.children

    @property
    def is_icon(self) -> bool:
        return self.is_picture and max(self.box.width, self.box.height) <= LARGEST_MARK

    @property
    def is_shape(self) -> bool:
        return self.surface is not None and not self.children and self.text is None

    @property
    def is_rule(self) -> bool:
        return self.is_shape and self.box.height <= THICKEST_RULE < self.box.width

    @property
    def is_upright_rule(self) -> bool:
        return self.is_shape and self.box.width <= THICKEST_RULE < self.box.height

    @property
    def is_line(self) -> bool:
        return self.text is not None and len(self.text.baselines) == 1

    @property
    def wraps(self) -> bool:
        return any(len(text.baselines) > 1 for text in self.texts)

    @property
    def texts(self) -> list[Text]:
        return [block.text for block in self.walk() if block.text]

    @property
    def border(self) -> Sides:
        if self.divider or self.bar:
            return Sides(
                bottom=self.divider.box.height if self.divider else 0, left=self.bar.box.width if self.bar else 0
            )
        return self.surface.border if self.surface else NO_SIDES

    @property
    def inner(self) -> Box:
        """Inside its border."""
        return self.box.inset(self.border)

    @property
    def content(self) -> Box:
        """The hull of the children; in a grid, of their equal cells."""
        box = bounds(self.children)
        if self.flow != "grid":
            return box
        cells = [child.box for child in self.children[: self.columns]]
        widest = max(child.box.width for child in self.children)
        lefts, centres = ([cell.left for cell in cells], [cell.centre_x for cell in cells])
        if unevenness(lefts) <= unevenness(centres):
            return box._replace(right=max(box.right, lefts[-1] + widest))
        return box._replace(left=centres[0] - widest / 2, right=centres[-1] + widest / 2)

    @property
    def signature(self) -> Hashable:
        """Equal for the items of a list: the same parts in the same styles, whatever their words."""
        if self.text:
            return self.text.lettering.size, self.text.lettering.face.weight >= 600, self.painted, self.text.marker
        if not self.children:
            return "icon" if self.is_icon else "picture" if self.picture else "rule" if self.is_rule else "shape"
        parts = [child.signature for child in self.children]
        return (
            self.flow,
            self.painted,
            *(part for index, part in enumerate(parts) if not index or part != parts[index - 1]),
        )

    def wrap_children(self) -> Block:
        """Moves the children, with their flow, into a new only child."""
        wrapper = Block(self.content, self.children, self.flow, self.columns, told=self.told, scrolls=self.scrolls)
        self.children, self.flow, self.columns, self.scrolls = [wrapper], "stack", 1, False
        return wrapper

    def path(self, to: Block) -> list[Block]:
        """From this block down to the other; empty if it is not below."""
        below = [] if self is to else next(filter(None, (child.path(to) for child in self.children)), [])
        return [self, *below] if below or self is to else []

    def walk(self) -> Iterator[Block]:
        yield self
        for child in self.children:
            yield from child.walk()


def bounds(blocks: Iterable[Block]) -> Box:
    return hull(block.box for block in blocks)


def group(children: list[Block], flow: Flow = "stack") -> Block:
    return children[0] if len(children) == 1 else Block(bounds(children), children, flow)


def boxed(children: list[Block], box: Box) -> Block:
    """A group with this box, which takes over the flow of a lone unpainted child."""
    if (
        len(children) == 1
        and (only := children[0]).children
        and not (only.framed or only.told or only.scrolls)
        and only.flow != "table"
    ):
        return Block(box, only.children, only.flow, only.columns, boxed=True)
    return Block(box, children, boxed=True)


def spread(values: Iterable[float]) -> float:
    listed = list(values)
    return max(listed) - min(listed) if listed else 0


def unevenness(places: Iterable[float]) -> float:
    """How much the steps between them differ."""
    return spread(after - before for before, after in pairwise(places))
