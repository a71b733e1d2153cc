"""The local engine on a part of a page: the same stages, with the rest of the page frozen."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tracewind.core.colour import WHITE, Colour
from tracewind.core.corrections import NO_CORRECTIONS, Corrections
from tracewind.core.design import Design, Pixels
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box
from tracewind.core.page import Asset, Element, Face, Theme
from tracewind.core.progress import Progress, Stage
from tracewind.core.scene import Lettering, Scene, Surroundings
from tracewind.core.schema import Node, Paint, Schema
from tracewind.core.typefaces import offering
from tracewind.pipeline.originals import Originals
from tracewind.pipeline.seeing import look, look_at_part
from tracewind.schema.grafting import Graft, apply, graft
from tracewind.schema.identity import inherit_ids
from tracewind.schema.plan import blank_schema, plan_frame, plan_insert
from tracewind.writers.elements import ElementWriter
from tracewind.writers.icons import icon_licences
from tracewind.writers.type_classes import theme_of
from tracewind.writers.write import encode_assets

MARGIN = 24  # CSS pixels.
SAME_THING = 0.6  # The share of their areas that two sightings of one thing have in common.
EDGE = 4  # CSS pixels. A correction that comes this near a card's edge may concern the card itself.


@dataclass(frozen=True)
class Revision:
    schema: Schema  # Of the whole page. Its tokens and assets are the old ones, and perhaps more.
    replaced: tuple[str, ...]  # The ids of the consecutive siblings that `elements` take the place of.
    elements: tuple[Element, ...]
    theme: Theme
    assets: tuple[Asset, ...]  # Only the new ones.


def reconvert(
    design: Design,
    page: Schema,
    node_ids: Sequence[str],
    corrections: Corrections,
    progress: Progress,
    originals: Originals | None = None,
) -> Revision:
    """Measures again one section, or consecutive siblings in one.

    Where the new layout has no counterpart for them, their nearest ancestor that has one is replaced.
    """
    targets = [page.path(node_id)[-1] for node_id in node_ids]
    frame = _frame_of(targets, page, corrections)
    if not design.box.holds(frame.box, 1) or frame.box.area < 1:
        raise TracewindError("The design no longer holds this part of the page. Generate the page again.")
    local = corrections.within(frame.box)
    scene = seen_again(design, frame, page, local, progress)
    scene = originals.mapped(scene, design, progress) if originals else scene
    progress.enter(Stage.PLAN)
    planned = plan_frame(scene, design, local, page, frame)
    fresh = inherit_ids(planned.schema, page, frame)
    change = graft(page, targets, fresh)
    return _revision(fresh, apply(page.root, change), page, change, planned.pictures, progress)


def convert_into(
    design: Design, page: Schema | None, index: int, progress: Progress, originals: Originals | None = None
) -> Revision:
    """Makes the page's design number `index` into one more section. `page` is None for a file that we did not write."""
    blank = blank_schema(design)
    page = page.model_copy(update={"breakpoint": page.breakpoint or blank.breakpoint}) if page else blank
    with offering(page.type.own):
        scene = look(design, progress, NO_CORRECTIONS)
    scene = originals.mapped(scene, design, progress) if originals else scene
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
    return Revision(
        schema, change.old, elements, theme_of(schema), encode_assets(schema, pictures) + icon_licences(change.new)
    )


def seen_again(design: Design, frame: Node, page: Schema, corrections: Corrections, progress: Progress) -> Scene:
    """On a margin of the colour behind it, the frame's own edges are measured like any others."""
    behind = page.fill_behind(frame.id)
    ground = Colour.from_hex(page.colours[behind]) if behind in page.colours else WHITE
    right, down = frame.box.left - MARGIN, frame.box.top - MARGIN
    letterings = tuple(
        Lettering(Face(page.type.fonts[style.font], style.weight, style.italic), style.size, style.tracking)
        for style in page.type.styles.values()
    )
    around = Surroundings(letterings, ground, design.box.moved(-right, -down))
    scene = look_at_part(
        design, design.cut_out(frame.box, MARGIN, ground), progress, corrections.moved(-right, -down), around
    )
    return _without_neighbours(scene.placed(right, down, frame.box), frame, page)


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


def _without_neighbours(scene: Scene, frame: Node, page: Schema) -> Scene:
    """Where sections overlap, each shows a part of the other."""
    section = next(node for node in page.path(frame.id) if node.region)
    others = [other for other in page.sections if other.design == section.design and other is not section]
    shown = [
        node.box.clipped(frame.box)
        for other in others
        for node in other.walk()
        if node.runs or node.is_picture or node.paint != Paint()
    ]

    def is_own(box: Box) -> bool:
        return not any(min(box.share_in(other), other.share_in(box)) > SAME_THING for other in shown if other.area)

    return replace(
        scene,
        texts=tuple(text for text in scene.texts if is_own(text.box(text.pitch or 1.3 * text.lettering.size))),
        surfaces=tuple(each for each in scene.surfaces if is_own(each.box)),
        pictures=tuple(each for each in scene.pictures if is_own(each.box)),
    )
