"""The lengths of a schema that refining may change, and how one is changed."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal

from tracewind.core.replacing import with_nodes
from tracewind.core.schema import Layout, Node, Schema

Side = Literal["top", "right", "bottom", "left"]
Field = Literal["margin", "padding", "gap_x", "gap_y", "width", "max_width", "height", "min_height"]


@dataclass(frozen=True)
class Length:
    node: Node
    field: Field
    sides: tuple[Side, ...] = ()  # Of a margin or a padding. Two change together.

    @property
    def value(self) -> float | None:
        """None where the layout has no number."""
        value = self._in(self.node.layout)
        return value if isinstance(value, int | float) else None

    @property
    def is_across(self) -> bool:
        return self.field in ("gap_x", "width", "max_width") or not {"left", "right"}.isdisjoint(self.sides)

    @property
    def unbalances(self) -> bool:
        """Whether it is one of two equal paddings at the left and the right."""
        padding = self.node.layout.padding
        return self.field == "padding" and self.sides in (("left",), ("right",)) and padding.left == padding.right

    @property
    def frames_the_page(self) -> bool:
        """As a container's width and a section's gutter do, which all sections have in common."""
        node = self.node
        if self.field == "max_width":
            return node.layout.place == "center" and bool(node.children)
        return bool(node.region) and set(self.sides) == {"left", "right"}

    def set_in(self, node: Node, value: int) -> Node:
        """A narrow window that had the same length keeps having it, which saves a class."""
        shared = node.narrow and self._in(node.narrow) == self._in(node.layout)
        narrow = self._with(node.narrow, value) if node.narrow and shared else node.narrow
        return node.model_copy(update={"layout": self._with(node.layout, value), "narrow": narrow})

    def _in(self, layout: Layout) -> object:
        value = getattr(layout, self.field)
        return getattr(value, self.sides[0]) if self.sides else value

    def _with(self, layout: Layout, value: int) -> Layout:
        new: Any = getattr(layout, self.field)._replace(**dict.fromkeys(self.sides, value)) if self.sides else value
        changes: dict[str, Any] = {self.field: new}
        if self.field == "max_width" and layout.max_width is None and layout.place == "start":
            changes["place"] = layout.text_align  # It no longer fills its room, and its text must stay where it was.
        return replace(layout, **changes)


@dataclass(frozen=True)
class Remedy:
    length: Length
    value: int

    @property
    def key(self) -> Hashable:
        """The same in every version of the schema."""
        return self.length.node.id, self.length.field, self.length.sides, self.value

    def applied(self, schema: Schema) -> Schema:
        """To the same part of every repeated item too, so that they keep the same classes."""
        own, parts = self.length.node, dict(_parts(schema.root, ()))
        twins = [node for node in schema.root.walk() if parts[node.id] == parts[own.id] and node.layout == own.layout]
        if self.length.frames_the_page:
            peers = (replace(self.length, node=node) for node in schema.root.walk())
            twins += [each.node for each in peers if each.frames_the_page and each.value == self.length.value]
        return with_nodes(schema, {node.id: self.length.set_in(node, self.value) for node in twins})


def _parts(node: Node, part: tuple[Hashable, ...]) -> Iterator[tuple[str, Hashable]]:
    """Each node's place in the tree, in which all the items of a repeat have the same."""
    yield node.id, part
    are_items = node.layout.flow in ("grid", "table") or node.role == "list"
    for index, child in enumerate(node.children):
        yield from _parts(child, (*part, None if are_items or child.repeated else index))
