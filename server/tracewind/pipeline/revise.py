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
from tracewind.schema.plan import blank_schema, plan_insert, plan_section
from tracewind.writers.elements import ElementWriter
from tracewind.writers.type_classes import theme_of
from tracewind.writers.write import encode_assets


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
    section = next(node for node in page.path(node_ids[0]) if node.region)
    region = section.inner
    if not design.box.holds(region, 1) or region.area < 1:
        raise TracewindError(f'The design no longer holds the section "{section.region}". Generate the page again.')
    areas = (*corrections.areas, *(Correction(kind="ignore", box=box) for box in _foreign_parts(section, page)))
    local = corrections.model_copy(update={"areas": areas}).within(region)
    scene = see(design.cropped(region), progress, local, _letterings(page))
    progress.enter(Stage.PLAN)
    planned = plan_section(scene, design, local, page, section)
    fresh = inherit_ids(planned.schema, page, section)
    change = graft(page, [page.path(node_id)[-1] for node_id in node_ids], fresh)
    return _revision(fresh, apply(page.root, change), page, change, planned.pictures, progress)


def convert_into(design: Design, page: Schema | None, index: int, progress: Progress) -> Revision:
    """Makes the page's design number `index` into one more section. `page` is None for a file that we did not write."""
    page = page or blank_schema(design)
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


def _foreign_parts(section: Node, page: Schema) -> list[Box]:
    """What shows in a section's box and is not its own: the ground in its round corners, and what lies over it."""
    left, top, right, bottom = section.box
    reach = min(section.box.width, section.box.height) / 2 if section.paint.pill else section.paint.radius
    corners = [Box(x - reach, y - reach, x + reach, y + reach) for x in (left, right) for y in (top, bottom) if reach]
    later = page.sections[page.sections.index(section) + 1 :]
    return corners + [other.box for other in later if other.design == section.design and other.layout.raised]
