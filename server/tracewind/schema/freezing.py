"""Freeze the planner's blocks into the nodes of a Schema."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from tracewind.core import steps
from tracewind.core.colour import COLOURFUL, Colour
from tracewind.core.design import Design
from tracewind.core.scene import Blend, Picture, Text
from tracewind.core.schema import FIELDS, TOGGLES, Gradient, Node, Paint, Run, Schema, Shadow, TextDefaults
from tracewind.schema.assets import Assets
from tracewind.schema.blocks import FLUSH, Block
from tracewind.schema.icon_links import icon_label
from tracewind.schema.identity import new_id
from tracewind.schema.naming import section_names
from tracewind.schema.palette import Palette
from tracewind.schema.typography import Typography
from tracewind.schema.wording import as_link_row, as_typed, is_capitalised

SHADOWS: tuple[tuple[int, Shadow], ...] = ((16, "xl"), (9, "lg"), (5, "md"), (2, "sm"))  # By their reach.
FAR_APART = 80  # Of 255, between the colours of a gradient.
PILL = 0.8  # Of half the shorter side: a radius this large is fully round.


class Freezer:
    """Adds to the tokens and assets of `page`, and never changes them."""

    def __init__(self, root: Block, design: Design, page: Schema, stand_ins: Sequence[str] = ()) -> None:
        self._page = page
        self._palette, self._typography = Palette(root, page.colours), Typography(root, page.type, stand_ins)
        self.assets = Assets(root, design, page.assets)
        self._regions = section_names(root, [section.region or "" for section in page.sections])
        taken: Container[str] = {node.id for node in page.root.walk()}
        ids = (new_id(f"{design.digest}{root.box}", ordinal) for ordinal in count())
        self._ids = (each for each in ids if each not in taken)

    def schema(self, root: Node) -> Schema:
        colours = {name: colour.hex for name, colour in self._palette.colours.items()}
        tokens = {"colours": colours, "type": self._typography.tokens, "assets": self.assets.sources}
        return self._page.model_copy(update={"root": root, **tokens})

    def node(self, block: Block) -> Node:
        node = Node(
            id=next(self._ids),
            role=block.role,
            box=block.box.rounded(),
            region=self._regions.get(block),
            level=block.level,
            layout=block.layout,
            narrow=block.narrow,
            paint=self._paint(block),
            runs=self._runs(block, block.text) if block.text else (),
            label=icon_label(block),
            marker=block.marker,
            first_number=block.texts[0].number if block.marker else 1,
            doubts=block.text.doubts if block.text else (),
            checked=block.current,
            repeated=block.repeated,
            children=tuple(map(self.node, block.children)),
        )
        return self._pictured(node, block, block.picture) if block.picture and block.is_picture else node

    def _pictured(self, node: Node, block: Block, picture: Picture) -> Node:
        if picture.toggle and block.role in TOGGLES:
            shown = picture.toggle.checked or picture.toggle.kind == "switch"
            paint = Paint(fill=self._palette.name(picture.toggle.colour, "fill") if shown else None)
            return _sized(node).model_copy(update={"paint": paint, "checked": picture.toggle.checked})
        if not picture.badge:
            return self._drawn(node, block, picture)
        icon = self._drawn(Node(id=next(self._ids), role="picture", box=picture.box), block, picture)
        return _sized(node, flow="row", align="center", justify="center").model_copy(
            update={"role": "link" if node.role == "link" else "group", "children": (icon,)}
        )

    def _drawn(self, node: Node, block: Block, picture: Picture) -> Node:
        if not picture.symbol:
            return node.model_copy(update={"asset": self.assets.name(block)})
        colour = TextDefaults(colour=self._palette.name(picture.symbol.colour, "icon"))
        return _sized(node).model_copy(update={"icon": picture.symbol.icon, "defaults": colour})

    def _runs(self, block: Block, text: Text) -> tuple[Run, ...]:
        uppercase = is_capitalised(text) and block.role not in FIELDS
        in_prose = block.role == "text" and len(text.spans) > 1
        runs = tuple(
            Run(
                text=words,
                style=self._typography.name(span.lettering),
                colour=self._palette.name(span.colour, "text"),
                underline=span.underline,
                link=in_prose
                and sum(map(str.isalpha, span.text)) > 1
                and (span.underline or (span.colour != text.colour and span.colour.chroma > COLOURFUL)),
                strike=span.strike,
                uppercase=uppercase,
            )
            for span, words in zip(
                text.spans, as_typed(text) if uppercase else [span.text for span in text.spans], strict=True
            )
        )

        return as_link_row(runs) if block.role == "text" and block.is_line else runs

    def _gradient(self, start: Colour, blend: Blend) -> Gradient:
        end, via = self._palette.name(blend.end, "fill"), blend.via and self._palette.name(blend.via, "fill")
        return Gradient(towards=blend.towards, end=end, via=via, srgb=start.step(blend.via or blend.end) > FAR_APART)

    def _paint(self, block: Block) -> Paint:
        surface, name = block.surface or (block.picture and block.picture.badge), self._palette.name
        shape = surface or block.picture
        radius = shape.radius if shape else 0
        pill = radius > 3 and radius >= PILL * min(block.box.width, block.box.height) / 2
        radius = 0 if pill or radius < 1.5 else min(steps.RADII.values(), key=lambda stock: abs(stock - radius))
        if block.unlit:
            return Paint(radius=radius, pill=pill)
        rule = block.divider or block.bar
        line = rule.fill if rule else surface.border_colour if surface else None
        return Paint(
            fill=name(surface.fill, "border" if block.role == "rule" else "fill") if surface else None,
            gradient=self._gradient(surface.fill, surface.gradient) if surface and surface.gradient else None,
            backdrop=self.assets.name(block) if block.picture and not block.is_picture else None,
            border=block.border,
            border_colour=name(line, "border") if line else None,
            radius=radius,
            pill=pill,
            shadow=next((size for reach, size in SHADOWS if surface and surface.shadow >= reach), None),
            clips=bool(radius or pill) and _reaches_a_corner(block),
        )


def _sized(node: Node, **changes: Any) -> Node:
    """For what has no size of its own, as the picture had that it was planned as."""
    size: dict[str, Any] = {"width": steps.nearest(node.box.width), "height": steps.nearest(node.box.height)}
    layout, narrow = (each and replace(each, **size, **changes) for each in (node.layout, node.narrow))
    return node.model_copy(update={"layout": layout, "narrow": narrow})


def _reaches_a_corner(block: Block) -> bool:
    """Whether something drawn inside would stick out of a round corner."""
    inside = block.box.grown(-FLUSH)
    drawn = [each.box for each in block.walk() if each is not block and (each.painted or each.is_picture)]
    return bool(block.picture and block.children) or any(
        (box.left < inside.left or box.right > inside.right) and (box.top < inside.top or box.bottom > inside.bottom)
        for box in drawn
    )
