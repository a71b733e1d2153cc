"""Tell which sections of a page a new export of its design changes."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

from tracewind.core.corrections import Correction, Corrections
from tracewind.core.design import Design
from tracewind.core.errors import TracewindError
from tracewind.core.geometry import Box, hull
from tracewind.core.record import DesignSource, Record
from tracewind.core.schema import Node
from tracewind.design.changes.tracking import Track
from tracewind.design.limits import SCALES
from tracewind.design.load import load_recorded
from tracewind.pipeline.recording import rescaled
from tracewind.pipeline.syncing.blanks import HALO, SHADOW_REACH, Blank
from tracewind.pipeline.syncing.exports import Exports
from tracewind.pipeline.syncing.faint import faintly_changed
from tracewind.pipeline.syncing.locating import Change, Locator, newcomer
from tracewind.pipeline.syncing.numbers import has_other_numbers
from tracewind.schema.grafting import Graft, apply
from tracewind.schema.pairing.keeping import desktop_only
from tracewind.schema.updating.trees import with_box, with_children


@dataclass(frozen=True, eq=False)
class Notice:
    index: int  # Of the design, among the page's.
    exports: Exports
    changes: tuple[Change, ...]
    root: Node  # The page's tree, with the new design's boxes and order. New sections are empty.
    corrections: Corrections  # In their new places.
    is_whole: bool = False  # Its sections cannot be measured one by one, since what is around them changed.
    faint: frozenset[str] = frozenset()  # The sections whose changes are no stronger than noise.

    @property
    def design(self) -> Design:
        return self.exports.design


def changed_sketch(source: DesignSource) -> str:
    return f"The sketch {source.path} has changed, and cannot be measured. Generate from it with the Claude engine"


def notice(record: Record, index: int, path: Path) -> Notice:
    source, record = record.designs[index], record.model_copy(update={"tree": desktop_only(record.tree)})
    if source.sketch:
        raise TracewindError(f"{changed_sketch(source)}.")
    design = load_recorded(path, source, source.scale)
    width = design.pixels.shape[1]
    if index or record.guest:
        return _of_insert(record, index, design if width == source.size[0] else load_recorded(path, source, None))
    # An export with more or fewer pixels is first taken for the same window at another scale.
    scale = source.scale * width / source.size[0]
    if SCALES[0] <= scale <= SCALES[1]:
        found = _of_page(record, replace(design, scale=scale))
        if width == source.size[0] or not found.is_whole:
            return found
    design = design if source.scale_from == "given" else load_recorded(path, source, None)
    exports, factor = Exports(record, 0, design), design.box.width / source.box.width
    changes = tuple(Change(node.id, "changed", node.box, node.box.scaled(factor)) for node in exports.sections)
    return Notice(0, exports, changes, record.tree.root, rescaled(source.corrections, factor), is_whole=True)


def _of_page(record: Record, design: Design) -> Notice:
    root, exports = record.tree.root, Exports(record, 0, design)
    apart = [node for node in root.children if node.design or node.layout.floats]
    own = with_children(root, [node for node in root.children if node not in apart])
    locator = Locator(exports)
    own = locator.located(own, record.designs[0].box, design.box)
    dialogs = [node for node in apart if not node.design]
    changes = [*locator.changes]
    changes += [
        Change(each.id, "changed", each.box, each.box) for each in dialogs if not exports.is_in(each, each.box, 0)
    ]
    changed = {change.section for change in changes if change.kind == "changed"}
    alike = {node.id: node for node in own.walk() if node.id not in changed}
    changes += [
        Change(node.id, "changed", node.box, alike[node.id].box)
        for node in exports.sections
        if node.id in alike and has_other_numbers(exports, node, alike[node.id])
    ]
    marked = {change.section for change in changes}
    still = [node for node in exports.sections if node.id not in marked and alike.get(node.id) == node]
    faint = faintly_changed(exports, still, others_changed=bool(changes))
    changes += [Change(node.id, "changed", node.box, node.box) for node in faint]
    now = with_children(own, [*own.children, *apart])
    corrections = _carried(record.designs[0].corrections, exports.sections, now, locator.tracks)
    is_whole = locator.is_lost or bool(dialogs and changes)
    found = Notice(0, exports, tuple(changes), now, corrections, is_whole, frozenset(node.id for node in faint))
    return found if is_whole else _with_blank(found, record)


def _with_blank(found: Notice, record: Record) -> Notice:
    """What is new between the sections, or beside them, changes the frame around them."""
    ignored = [area.box for area in found.corrections.areas if area.kind == "ignore"]
    blank, root = Blank(found.root, record.tree.colours, found.exports.new, ignored), found.root
    sections = [node for node in root.walk() if node.region and not node.design]
    formers, changes = {node.id: node.box for node in found.exports.sections}, [*found.changes]

    def mark(node: Node, box: Box) -> None:
        if all(change.section != node.id for change in changes):
            changes.append(Change(node.id, "changed", formers.get(node.id), box))

    if not sections or not (blank.strays or blank.has_other_ground):
        return found
    if blank.has_other_ground:
        if not changes:
            largest = max(sections, key=lambda node: node.box.area)
            mark(largest, largest.box.grown(SHADOW_REACH).clipped(found.design.box))
        return replace(found, changes=tuple(changes), is_whole=True)
    following = defaultdict[str, list[Box]](list)
    for box in blank.strays:
        if touched := next((node for node in sections if box.grown(2 * HALO).share_in(node.box)), None):
            mark(touched, hull([touched.box, box]))
        else:
            above = [node for node in sections if node.box.top < box.top] or sections[:1]
            following[max(above, key=lambda node: (node.box.overlap_x(box) > 0, node.box.top)).id].append(box)
    for node in (each for each in sections if each.id in following):
        new = newcomer(found.design, hull(following[node.id]).grown(HALO).clipped(found.design.box))
        changes.append(Change(new.id, "added", None, new.box))
        root = apply(root, Graft((node.id,), (node, new) if node.box.top < new.box.top else (new, node)))
    return replace(found, changes=tuple(changes), root=root, is_whole=True)


def _of_insert(record: Record, index: int, design: Design) -> Notice:
    """Such a design is one section, with whatever margin its crop has."""
    source, root = record.designs[index], record.tree.root
    rescaled_design = replace(design, scale=source.scale * design.pixels.shape[1] / source.size[0])
    if abs(rescaled_design.box.height - source.box.height) <= 1:
        design = rescaled_design
    exports, changes, children = Exports(record, index, design), [], []
    for node in root.children:
        wider, taller = design.box.width - source.box.width, design.box.height - source.box.height
        if node in exports.sections and (wider or abs(taller) > 1 or not exports.is_in(node, node.box, 0)):
            box = node.box._replace(right=node.box.right + wider, bottom=node.box.bottom + taller)
            changes.append(Change(node.id, "changed", node.box, box if box.area else design.box))
            node = with_box(node, box if box.area else design.box)
        children.append(node)
    return Notice(index, exports, tuple(changes), with_children(root, children), source.corrections)


def _carried(corrections: Corrections, sections: list[Node], root: Node, tracks: dict[str, Track]) -> Corrections:
    """A correction moves with what it covers, and goes with its section."""
    now = {node.id: node for node in root.walk() if node.region}

    def moved(box: Box) -> Box | None:
        holder = max(sections, key=lambda node: box.share_in(node.box), default=None)
        if not holder or not box.share_in(holder.box):
            return box
        if holder.id not in now:
            return None
        new, found = now[holder.id], tracks.get(holder.id)
        first, former = (next(iter(each.children), each).box for each in (new, holder))
        if not found:
            return box.moved(0, first.top - former.top)
        # What was added at the end of a list belongs to the correction that made it one.
        is_last = all(each.box.top < box.bottom for each in holder.walk())
        bottom = box.bottom + (new.box.bottom - holder.box.bottom if is_last else found.shift_at(box.bottom))
        top = box.top + found.shift_at(box.top)
        return box._replace(top=top, bottom=bottom) if bottom > top else None

    areas = ((area.kind, moved(area.box)) for area in corrections.areas)
    return corrections.model_copy(update={"areas": tuple(Correction(kind=kind, box=box) for kind, box in areas if box)})
