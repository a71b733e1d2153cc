"""Plan a Scene's layout: each pass adds one kind of knowledge to the blocks, and the last freezes them."""

from dataclasses import dataclass, replace
from typing import Literal

from tracewind.core import steps
from tracewind.core.corrections import Corrections
from tracewind.core.design import Design, Pixels
from tracewind.core.geometry import Sides
from tracewind.core.scene import Scene
from tracewind.core.schema import BROWSER_DEFAULTS, NO_DEFAULTS, Layout, Node, Role, Schema
from tracewind.schema.arrange import arrange_tree
from tracewind.schema.blocks import Block
from tracewind.schema.detected import note_detections, note_regions
from tracewind.schema.dialogs import lift_dialog
from tracewind.schema.entries import find_entries
from tracewind.schema.freezing import Freezer
from tracewind.schema.inheritance import page_defaults, with_defaults
from tracewind.schema.landmarks import AROUND_MAIN, name_landmarks
from tracewind.schema.leading import set_line_heights
from tracewind.schema.lists import find_cut_rows, gather_marked
from tracewind.schema.menus import fold_menus
from tracewind.schema.narrow import set_narrow_layouts
from tracewind.schema.nesting import nest
from tracewind.schema.repeats import find_repeats
from tracewind.schema.roles import assign_roles, body_size
from tracewind.schema.sections import divide, frame_section
from tracewind.schema.spacing import set_spacing
from tracewind.schema.tidying import tidy
from tracewind.schema.underlined import with_underlined_fields
from tracewind.schema.window import fit_window
from tracewind.schema.wording import language_of

COMPONENT_AREA = 700 * 700  # CSS pixels. A smaller design is a crop of one component, not a page.


@dataclass(frozen=True, eq=False)
class Plan:
    schema: Schema
    pictures: dict[str, Pixels]  # Of the assets that are new, by their keys in Schema.assets.


def plan_page(scene: Scene, design: Design, corrections: Corrections, known: Schema | None = None) -> Plan:
    """The tokens and assets of the `known` schema keep their names."""
    under, dialog = lift_dialog(scene)
    root = _arranged(under, corrections, "page")
    divide(root)
    note_regions(root, scene.detected)
    name_landmarks(root)
    blank = blank_schema(design)
    _finish(root, blank, body_size(root))
    if dialog:
        root.children.append(_dialog(dialog, corrections, blank, body_size(root)))
    freezer = Freezer(root, design, known or blank, scene.stand_ins)
    schema = freezer.schema(freezer.node(root))
    defaults = page_defaults(schema)
    tree = with_defaults(schema.root.model_copy(update={"defaults": defaults}), schema, BROWSER_DEFAULTS)
    title = next((node.text for node in tree.walk() if node.level == 1), design.name)
    return Plan(
        schema.model_copy(update={"root": tree, "title": title, "language": language_of(tree.text)}),
        freezer.assets.pixels,
    )


def _dialog(scene: Scene, corrections: Corrections, page: Schema, usual_size: float) -> Block:
    block = _arranged(scene, corrections, "group")
    frame_section(block, is_band=False)
    block.role = "dialog"
    _finish(block, page, usual_size)
    _keep_levels(block, 2)

    def floating(layout: Layout) -> Layout:
        margin = Sides(top=steps.nearest(block.box.top))
        return replace(
            layout, floats=True, margin=margin, place="center", width="fill", max_width=steps.nearest(block.box.width)
        )

    block.layout, block.narrow = floating(block.layout), block.narrow and floating(block.narrow)
    return block


def plan_frame(scene: Scene, design: Design, corrections: Corrections, page: Schema, old: Node) -> Plan:
    """The scene shows one section or card, which is the root of the schema that comes back."""
    root = _arranged(scene, corrections, "group")
    frame_section(root, is_band=old.box.width >= design.box.width - 1)
    root.section = old.region is not None
    if root.section:
        root.role = old.role if old.role in ("main", "dialog", *AROUND_MAIN) else "section"
    _finish(root, page, (page.root.defaults.size or (body_size(root),))[0])
    _keep_levels(root, min((node.level for node in old.walk() if node.level), default=2))
    freezer = Freezer(root, design, page)
    new = freezer.node(root)
    # A shadow lies outside the scene, and the ground is what shows through an unpainted frame.
    is_bare = new.paint.fill == page.fill_behind(old.id) != old.paint.fill and not new.paint.gradient
    paint = new.paint.model_copy(update={"fill": None if is_bare else new.paint.fill, "shadow": old.paint.shadow})
    kept = {name: getattr(old, name) for name in ("id", "box", "region", "design", "inherits", "repeated")}
    schema = freezer.schema(seated_like(new, old).model_copy(update={**kept, "paint": paint}))
    tree = with_defaults(schema.root, schema, page.inherited(old.id), in_section=True)
    return Plan(schema.model_copy(update={"root": tree}), freezer.assets.pixels)


def plan_insert(scene: Scene, design: Design, page: Schema, index: int) -> Plan:
    """A further design as one section that relies on nothing around it, at the root of the schema that comes back."""
    root = _arranged(scene, Corrections(), "group")
    is_component = scene.box.area <= COMPONENT_AREA
    if is_component and len(root.children) == 1 and root.children[0].painted:
        root = root.children[0]  # The margin of the crop is no part of the component.
    else:
        frame_section(root, is_band=not is_component)
        root.role = "section"
    root.section = True
    _finish(root, page, body_size(root))
    _keep_levels(root, 2)
    if is_component:
        hugs = root.role == "button"
        limit: dict[str, object] = {"width": "fit"} if hugs else {"max_width": steps.at_least(root.box.width)}
        root.layout = replace(root.layout, **limit)  # type: ignore[arg-type]
        root.narrow = root.narrow and replace(root.narrow, **limit)  # type: ignore[arg-type]
    freezer = Freezer(root, design, page)
    schema = freezer.schema(freezer.node(root).model_copy(update={"design": index, "inherits": False}))
    return Plan(
        schema.model_copy(update={"root": with_defaults(schema.root, schema, NO_DEFAULTS)}), freezer.assets.pixels
    )


def blank_schema(design: Design) -> Schema:
    width = design.box.width
    breakpoint: Literal["md", "lg"] | None = None
    if width >= steps.BREAKPOINTS["md"]:
        breakpoint = "lg" if width >= steps.BREAKPOINTS["lg"] else "md"
    return Schema(
        title=design.name, language="en", breakpoint=breakpoint, root=Node(id="page", role="page", box=design.box)
    )


def seated_like(new: Node, old: Node) -> Node:
    """The new node's inside, in the old one's place."""

    def seated(inside: Layout, outside: Layout) -> Layout:
        sized = inside if bool(new.children) != bool(old.children) or new.runs or new.asset else outside
        return replace(
            inside,
            margin=outside.margin if sized is outside else inside.margin._replace(top=outside.margin.top),
            place=sized.place,
            width=sized.width,
            share=sized.share,
            max_width=sized.max_width,
            grows=sized.grows,
            rigid=sized.rigid,
            raised=outside.raised,
            floats=outside.floats,
            folds=outside.folds,
            sticks=outside.sticks,
            fills_window=outside.fills_window,
            justify=outside.justify if outside.fills_window else inside.justify,
        )

    wide, narrow = seated(new.layout, old.layout), seated(new.narrow or new.layout, old.narrow or old.layout)
    return new.model_copy(update={"layout": wide, "narrow": None if narrow == wide else narrow})


def _arranged(scene: Scene, corrections: Corrections, role: Role) -> Block:
    root = nest(with_underlined_fields(scene), corrections)
    root.role = role
    arrange_tree(root)
    set_line_heights(root)
    find_cut_rows(root, scene.box)
    find_entries(root)
    find_repeats(root)
    note_detections(root, scene.detected)
    return root


def _finish(root: Block, page: Schema, usual_size: float) -> None:
    gather_marked(root)
    assign_roles(root, usual_size)
    if root.children or root.text:
        set_spacing(root)
        tidy(root)
    if root.role == "page":
        fit_window(root)
    if page.breakpoint:
        set_narrow_layouts(root)
        fold_menus(root)


def _keep_levels(root: Block, highest: int) -> None:
    """A part of a page, planned alone, takes its largest heading for the page's title."""
    headings = [block for block in root.walk() if block.level]
    shift = highest - min((heading.level or 1 for heading in headings), default=highest)
    for heading in headings:
        heading.level = min((heading.level or 1) + shift, 6)
