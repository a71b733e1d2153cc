"""Freeze the planner's blocks into the nodes of a Schema."""

from collections.abc import Container
from itertools import count

from tracewind.core import steps
from tracewind.core.design import Design
from tracewind.core.scene import Span
from tracewind.core.schema import Gradient, Node, Paint, Run, Schema, Shadow
from tracewind.schema.assets import Assets
from tracewind.schema.blocks import FLUSH, Block
from tracewind.schema.identity import new_id
from tracewind.schema.naming import section_names
from tracewind.schema.palette import COLOURFUL, Palette
from tracewind.schema.typography import Typography

SHADOWS: tuple[tuple[int, Shadow], ...] = ((16, "xl"), (9, "lg"), (5, "md"), (2, "sm"))  # By their reach.
PILL = 0.8  # Of half the shorter side: a radius this large is fully round.


class Freezer:
    """Adds to the tokens and assets of `page`, and never changes them."""

    def __init__(self, root: Block, design: Design, page: Schema) -> None:
        self._page = page
        self._palette, self._typography = Palette(root, page.colours), Typography(root, page.type)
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
        return Node(
            id=next(self._ids),
            role=block.role,
            box=block.box.rounded(),
            region=self._regions.get(block),
            level=block.level,
            layout=block.layout,
            narrow=block.narrow,
            paint=self._paint(block),
            runs=tuple(self._run(span, block) for span in block.text.spans) if block.text else (),
            asset=self.assets.name(block) if block.is_picture else None,
            repeated=block.repeated,
            children=tuple(map(self.node, block.children)),
        )

    def _run(self, span: Span, block: Block) -> Run:
        assert block.text
        stands_out = span.colour != block.text.colour and span.colour.chroma > COLOURFUL
        return Run(
            text=span.text,
            style=self._typography.name(span.lettering),
            colour=self._palette.name(span.colour, "text"),
            underline=span.underline,
            link=block.role == "text" and len(block.text.spans) > 1 and (span.underline or stands_out),
        )

    def _paint(self, block: Block) -> Paint:
        surface, name = block.surface, self._palette.name
        shape = surface or block.picture
        radius = shape.radius if shape else 0
        pill = radius > 3 and radius >= PILL * min(block.box.width, block.box.height) / 2
        radius = 0 if pill or radius < 1.5 else min(steps.RADII.values(), key=lambda stock: abs(stock - radius))
        line = block.divider.fill if block.divider else surface.border_colour if surface else None
        gradient = surface.gradient if surface else None
        return Paint(
            fill=name(surface.fill, "border" if block.role == "rule" else "fill") if surface else None,
            gradient=Gradient(towards=gradient[0], end=name(gradient[1], "fill")) if gradient else None,
            backdrop=self.assets.name(block) if block.picture and not block.is_picture else None,
            border=block.border,
            border_colour=name(line, "border") if line else None,
            radius=radius,
            pill=pill,
            shadow=next((size for reach, size in SHADOWS if surface and surface.shadow >= reach), None),
            clips=bool(radius or pill) and _reaches_a_corner(block),
        )


def _reaches_a_corner(block: Block) -> bool:
    """Whether something drawn inside would stick out of a round corner."""
    inside = block.box.grown(-FLUSH)
    drawn = [each.box for each in block.walk() if each is not block and (each.painted or each.is_picture)]
    return bool(block.picture and block.children) or any(
        (box.left < inside.left or box.right > inside.right) and (box.top < inside.top or box.bottom > inside.bottom)
        for box in drawn
    )
