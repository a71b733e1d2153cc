"""Plan a Scene's layout: each pass adds one kind of knowledge to the blocks, and the last freezes them."""

from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from tracewind.core import steps
from tracewind.core.design import Design, Pixels
from tracewind.core.scene import Scene, Span
from tracewind.core.schema import Gradient, Node, Paint, Run, Schema, Shadow
from tracewind.schema.arrange import arrange_tree
from tracewind.schema.blocks import FLUSH, Block
from tracewind.schema.identity import new_id
from tracewind.schema.leading import set_line_heights
from tracewind.schema.naming import Assets, section_names
from tracewind.schema.narrow import set_narrow_layouts
from tracewind.schema.nesting import nest
from tracewind.schema.repeats import find_repeats
from tracewind.schema.roles import COLOURFUL, assign_roles
from tracewind.schema.sections import divide
from tracewind.schema.spacing import set_spacing
from tracewind.schema.tokens import Palette, Typography

SHADOWS: tuple[tuple[int, Shadow], ...] = ((16, "xl"), (9, "lg"), (5, "md"), (2, "sm"))  # By their reach.
PILL = 0.8  # Of half the shorter side: a radius this large is fully round.
WIDE_SCRIPT = 0.3  # Of the characters.


@dataclass(frozen=True, eq=False)
class Plan:
    schema: Schema
    pictures: dict[str, Pixels]  # By the keys of Schema.assets.


def plan(scene: Scene, design: Design) -> Plan:
    root = nest(scene)
    arrange_tree(root)
    set_line_heights(root)
    find_repeats(root)
    divide(root)
    assign_roles(root)
    if root.children:
        set_spacing(root)
    width = scene.box.width
    breakpoint: Literal["md", "lg"] | None = None
    if width >= steps.BREAKPOINTS["md"]:
        breakpoint = "lg" if width >= steps.BREAKPOINTS["lg"] else "md"
        set_narrow_layouts(root)

    freezer = _Freezer(root, design.digest)
    title = next((block.texts[0].words for block in root.walk() if block.level == 1), design.name)
    schema = Schema(
        title=title,
        language=_language("".join(text.words for text in scene.texts)),
        breakpoint=breakpoint,
        fonts=freezer.typography.fonts,
        colours={name: colour.hex for name, colour in freezer.palette.colours.items()},
        styles=freezer.typography.styles,
        assets=freezer.assets.sources,
        root=freezer.node(root, None),
    )
    return Plan(schema, freezer.assets.pixels)


def _language(text: str) -> str:
    kana = sum("\u3040" <= character <= "\u30ff" for character in text)
    han = sum("\u4e00" <= character <= "\u9fff" for character in text)
    if kana + han <= WIDE_SCRIPT * len(text):
        return "en"
    return "ja" if kana > han / 5 else "zh"


class _Freezer:
    def __init__(self, root: Block, digest: str) -> None:
        self.palette, self.typography, self.assets = Palette(root), Typography(root), Assets(root)
        self._regions = section_names(root)
        self._ids = (new_id(digest, ordinal) for ordinal in count())

    def node(self, block: Block, repeat: str | None) -> Node:
        own = next(self._ids)
        text = block.text
        return Node(
            id=own,
            role=block.role,
            box=block.box.rounded(),
            region=self._regions.get(block),
            level=block.level,
            layout=_rounded(block).layout,
            narrow=block.narrow,
            paint=self._paint(block),
            runs=tuple(self._run(span, block) for span in text.spans) if text else (),
            asset=self.assets.name(block) if block.is_picture else None,
            repeat=repeat if block.repeated else None,
            children=tuple(self.node(child, "item") for child in block.children),
        )

    def _run(self, span: Span, block: Block) -> Run:
        assert block.text
        stands_out = span.colour != block.text.colour and span.colour.chroma > COLOURFUL
        return Run(
            text=span.text,
            style=self.typography.name(span.lettering),
            colour=self.palette.name(span.colour, "text"),
            underline=span.underline,
            link=block.role == "text" and len(block.text.spans) > 1 and (span.underline or stands_out),
        )

    def _paint(self, block: Block) -> Paint:
        surface, name = block.surface, self.palette.name
        shape = surface or block.picture
        radius = shape.radius if shape else 0
        line = name(block.divider.fill, "border") if block.divider else None
        if surface and surface.border_colour and not line:
            line = name(surface.border_colour, "border")
        pill = radius > 3 and radius >= PILL * min(block.box.width, block.box.height) / 2
        radius = 0 if pill or radius < 1.5 else min(steps.RADII.values(), key=lambda stock: abs(stock - radius))
        corner = block.box.grown(-FLUSH)
        reaches_corner = any(
            (each.painted or each.is_picture) and each is not block
            and (each.box.left < corner.left or each.box.right > corner.right)
            and (each.box.top < corner.top or each.box.bottom > corner.bottom)
            for each in block.walk()
        ) if (radius or pill) and block.children else False  # fmt: skip
        return Paint(
            fill=name(surface.fill, "border" if block.role == "rule" else "fill") if surface else None,
            gradient=Gradient(towards=surface.gradient[0], end=name(surface.gradient[1], "fill"))
            if surface and surface.gradient
            else None,
            backdrop=self.assets.name(block) if block.picture and block.children else None,
            border=block.border,
            border_colour=line,
            radius=radius,
            pill=pill,
            shadow=next((size for reach, size in SHADOWS if surface and surface.shadow >= reach), None),
            clips=reaches_corner or bool((radius or pill) and block.picture and block.children),
        )


def _rounded(block: Block) -> Block:
    """Line heights are products, whose last digits would only clutter the stored tree."""
    if height := block.layout.line_height:
        block.layout = replace(block.layout, line_height=round(height, 3))
        if block.narrow and block.narrow.line_height == height:
            block.narrow = replace(block.narrow, line_height=round(height, 3))
    return block
