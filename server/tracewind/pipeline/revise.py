"""The local engine on a part of a page: the same stages, with the rest of the page frozen."""

from collections.abc import Sequence
from dataclasses import dataclass

from tracewind.core.corrections import NO_CORRECTIONS, Correction, Corrections
from tracewind.core.design import Design, Pixels
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.page import Asset, Element, Face, Theme
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Lettering
from tracewind.core.schema import Node, Schema
from tracewind.scene.see import see
from tracewind.schema.grafting import Graft, apply, graft
from tracewind.schema.identity import inherit_ids
from tracewind.schema.plan import blank_schema, plan_frame, plan_insert
from tracewind.writers.elements import ElementWriter
from tracewind.writers.type_classes import theme_of
from tracewind.writers.write import encode_assets

EDGE = 4  # CSS pixels. A correction that comes this near a card's edge may concern the card itself.


@dataclass(frozen=True)
class Revision:
    schema: Schema  # Of the whole page. Its tokens and assets are the old ones, and perhaps more.
    replaced: tuple[str, ...]  # The ids of the consecutive siblings that `elements` take the place of.
    elements: tuple[Element, ...]
    theme: Theme
    assets: tuple[Asset, ...]  # Only the new ones.


def reconvert(
    design: Design, page: Schema, node_ids: Sequence[str], corrections: Corrections, progress: Progress
) -> Revision:
    """Measures again one section, or consecutive siblings in one.

    Where the new layout has no counterpart for them, their nearest ancestor that has one is replaced.
    """
    targets = [page.path(node_id)[-1] for node_id in node_ids]
    frame = _frame_of(targets, page, corrections)
    region = frame.inner
    if not design.box.holds(region, 1) or region.area < 1:
        raise TracewindError("The design no longer holds this part of the page. Generate the page again.")
    areas = (*corrections.areas, *(Correction(kind="ignore", box=box) for box in _foreign_parts(frame, page)))
    local = corrections.model_copy(update={"areas": areas}).within(region)
    scene = see(design.cropped(region), progress, local, _letterings(page))
    progress.enter(Stage.PLAN)
    planned = plan_frame(scene, design, local, page, frame)
    fresh = inherit_ids(planned.schema, page, frame)
    change = graft(page, targets, fresh)
    return _revision(fresh, apply(page.root, change), page, change, planned.pictures, progress)


def convert_into(design: Design, page: Schema | None, index: int, progress: Progress) -> Revision:
    """Makes the page's design number `index` into one more section. `page` is None for a file that we did not write."""
    blank = blank_schema(design)
    page = page.model_copy(update={"breakpoint": page.breakpoint or blank.breakpoint}) if page else blank
    scene = see(design, progress, NO_CORRECTIONS)
    progress.enter(Stage.PLAN)
    planned = plan_insert(scene, design, page, index)
    section = planned.schema.root
    root = page.root.model_copy(update={"children": (*page.root.children, section)})
    return _revision(planned.schema, root, page, Graft((), (section,)), planned.pictures, progress)


def _revision(
    fresh: Schema, root: Node, page: Schema, change: Graft, pictures: dict[str, Pixels], progress: Progress
) -> Revision:
    progress.enter(Stage.WRITE)
    used = {each.asset or each.paint.backdrop for node in change.new for each in node.walk()}
    pictures = {name: pixels for name, pixels in pictures.items() if name in used}
    assets = page.assets | {name: fresh.assets[name] for name in pictures}
    schema = fresh.model_copy(update={"root": root, "assets": assets})
    writer = ElementWriter(schema)
    elements = tuple(writer.element(node.id) for node in change.new)
    return Revision(schema, change.old, elements, theme_of(schema), encode_assets(schema, pictures))


def _letterings(page: Schema) -> list[Lettering]:
    return [
        Lettering(Face(page.type.fonts[style.font], style.weight, style.italic), style.size, style.tracking)
        for style in page.type.styles.values()
    ]


def _frame_of(targets: Sequence[Node], page: Schema, corrections: Corrections) -> Node:
    """The smallest card or section around the targets that can be measured without what is around it."""
    path = page.path(targets[0].id)[: None if len(targets) == 1 else -1]
    section = next(node for node in path if node.region)
    if section.role not in ("section", "main"):
        return section  # Its role decides which of its texts are links.
    for node in reversed(path[path.index(section) + 1 :]):
        is_card = node.role in ("group", "list") and node.children and (node.paint.fill or node.paint.backdrop)
        inside = node.inner.grown(-EDGE)
        if is_card and all(inside.holds(area.box) for area in corrections.areas if area.box.share_in(node.box)):
            return node
    return section


def _foreign_parts(frame: Node, page: Schema) -> list[Box]:
    """What shows in a frame's box and is not its own: the ground in its round corners, and what lies over it."""
    left, top, right, bottom = frame.box
    reach = min(frame.box.width, frame.box.height) / 2 if frame.paint.pill else frame.paint.radius
    corners = [Box(x - reach, y - reach, x + reach, y + reach) for x in (left, right) for y in (top, bottom) if reach]
    path = page.path(frame.id)
    index = next(node.design for node in path if node.region)
    over = [other for other in page.sections if other.design == index and other.layout.raised and other not in path]
    return corners + [other.box for other in over]
