"""Plan a page around a sketch's regions. No model takes part: the same regions give the same frame."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby

from tracewind.claude.grounding import Look, Region
from tracewind.core.design import Design
from tracewind.core.geometry import Box, Sides, hull
from tracewind.core.schema import Layout, Node, Paint, Role, Schema, TextDefaults, TextStyle, TypeTokens
from tracewind.schema.identity import new_id

FONTS = ("inter", "dm-sans", "plus-jakarta-sans", "nunito", "work-sans", "ibm-plex-sans", "lora")
WEIGHTS = (400, 500, 600, 700)
COLOURS = {"ink": "#0f172a", "muted": "#475569", "line": "#e2e8f0", "surface": "#f6f8fb"}
BRAND = "#1d4ed8"
ROLES: dict[str, Role] = {"header": "header", "navigation": "navigation", "sidebar": "sidebar", "footer": "footer"}
CONTAINER, PHONE_CONTAINER = 1152, 448  # CSS pixels.
GUTTER, GAP = 24, 40
LOOSENESS = 0.25  # Of the smaller of two boxes: they may overlap this much and still lie apart.
TWELFTHS = {2: (1, 6), 3: (1, 4), 4: (1, 3), 5: (5, 12), 6: (1, 2)}


def plan_sketch(regions: Sequence[Region], look: Look, design: Design) -> Schema:
    """Its sections are empty, for the model to fill."""
    ids = (new_id(f"sketch{design.digest}", ordinal) for ordinal in count())
    parts = [_node(band, ids) for band in _cut(regions, down=True)]
    children = [_contained(part) if part.layout.flow == "row" else part for part in parts]
    is_phone = look.device == "phone"
    root = Node(
        id=next(ids),
        role="page",
        box=design.box,
        layout=Layout(max_width=PHONE_CONTAINER, place="center") if is_phone else Layout(),
        paint=Paint(fill="white"),
        defaults=TextDefaults(colour="muted"),
        children=tuple(_with_main(children, ids)),
    )
    brand = look.brand.lower() if re.fullmatch(r"#[0-9a-fA-F]{6}", look.brand) else BRAND
    styles = {f"weight-{weight}": TextStyle(font="sans", size=16, weight=weight) for weight in WEIGHTS}
    return Schema(
        title=" ".join(look.title.split()) or design.name,
        language=look.language.lower() if re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z]{2,4})?", look.language) else "en",
        breakpoint="lg",
        colours={"brand": brand, "white": "#ffffff", **COLOURS},
        type=TypeTokens(fonts={"sans": look.font if look.font in FONTS else FONTS[0]}, styles=styles),
        root=root,
    )


def _node(regions: Sequence[Region], ids: Iterator[str]) -> Node:
    if len(regions) == 1:
        (only,) = regions
        return Node(id=next(ids), role=ROLES.get(only.label, "section"), box=only.box, region=only.name)
    box, columns, bands = hull(each.box for each in regions), _cut(regions, down=False), _cut(regions, down=True)
    if len(bands) == 1 and len(columns) > 1:
        children = _shared_out([_node(column, ids) for column in columns], box)
        wide, narrow = Layout(flow="row", gap_x=GAP), Layout(gap_y=GAP)
        return Node(id=next(ids), role="group", box=box, layout=wide, narrow=narrow, children=children)
    parts = bands if len(bands) > 1 else [[each] for each in bands[0]]  # Interlocked regions can only be stacked.
    children = tuple(_node(part, ids) for part in parts)
    return Node(id=next(ids), role="group", box=box, layout=Layout(gap_y=GAP), children=children)


def _cut(regions: Sequence[Region], *, down: bool) -> list[list[Region]]:
    """At each lane that no region crosses."""
    start, end = (1, 3) if down else (0, 2)
    parts: list[list[Region]] = []
    for region in sorted(regions, key=lambda each: each.box[start]):
        box = region.box
        last = hull(each.box for each in parts[-1]) if parts else None
        if last and last[end] - box[start] > LOOSENESS * min(last[end] - last[start], box[end] - box[start]):
            parts[-1].append(region)
        else:
            parts.append([region])
    return parts


def _shared_out(columns: Sequence[Node], row: Box) -> tuple[Node, ...]:
    """The widest takes what the others leave, so that any of them can be narrowed alone."""
    widest = max(columns, key=lambda column: column.box.width)

    def seated(column: Node) -> Node:
        twelfths = min(max(round(12 * column.box.width / row.width), min(TWELFTHS)), max(TWELFTHS))
        wide = (
            replace(column.layout, grows=True)
            if column is widest
            else replace(column.layout, share=TWELFTHS[twelfths], rigid=True)
        )
        return column.model_copy(update={"layout": wide, "narrow": column.narrow or column.layout})

    return tuple(map(seated, columns))


def _contained(row: Node) -> Node:
    padding = Sides(GAP, GUTTER, GAP, GUTTER)
    wide, narrow = (
        replace(each, max_width=CONTAINER, place="center", padding=padding)
        for each in (row.layout, row.narrow or row.layout)
    )
    return row.model_copy(update={"layout": wide, "narrow": narrow})


def _with_main(children: Sequence[Node], ids: Iterator[str]) -> Iterator[Node]:
    """The first run of what is no header, navigation or footer."""
    has_main = False
    for is_bar, run in groupby(children, lambda child: child.role in ("header", "navigation", "footer")):
        nodes = tuple(run)
        if is_bar or has_main:
            yield from nodes
        elif len(nodes) == 1 and not nodes[0].region:
            yield nodes[0].model_copy(update={"role": "main"})
        else:
            yield Node(id=next(ids), role="main", box=hull(node.box for node in nodes), children=nodes)
        has_main |= not is_bar
