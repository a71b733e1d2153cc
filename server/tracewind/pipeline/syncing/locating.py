"""Find each section of a page in a new export of its design, without reading a word of it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tracewind.core.design import Design
from tracewind.core.geometry import Box, hull
from tracewind.core.order import unmoved
from tracewind.core.schema import Node, Paint
from tracewind.design.changes.dividing import ROUNDING, Band, divide
from tracewind.design.changes.rows import Rows
from tracewind.design.changes.tracking import Former, Track, track
from tracewind.pipeline.syncing.exports import Exports
from tracewind.schema.identity import new_id
from tracewind.schema.updating.stacking import rearranged, stacked_in
from tracewind.schema.updating.trees import repadded, shifted, with_box, with_children

Kind = Literal["changed", "respaced", "moved", "added", "removed"]
UNNAMED = "section"


@dataclass(frozen=True)
class Change:
    section: str  # Its id.
    kind: Kind
    old: Box | None
    new: Box | None


@dataclass
class Locator:
    exports: Exports
    changes: list[Change] = field(default_factory=list)
    tracks: dict[str, Track] = field(default_factory=dict)  # Of the sections that changed, in the design's rows.
    is_lost: bool = False  # A whole column was not recognised, so the page's frame may be another.

    def located(self, node: Node, old: Box, new: Box) -> Node:
        """With the new design's boxes and order, and an empty section for each new one. The boxes are its rooms."""
        if node.region:
            return self._beside_others(node, old, new)
        if not any(each.region for each in node.walk()):
            return with_box(node, _following(node.box, old, new))
        if node.layout.flow == "stack":
            return self._column(node, old, new)
        rooms = ((child, _room(child, node, old)) for child in node.children)
        children = [self.located(child, room, _following(room, old, new)) for child, room in rooms]
        return with_children(with_box(node, _following(node.box, old, new)), children)

    def _beside_others(self, node: Node, old: Box, new: Box) -> Node:
        """Its row decides how tall it is."""
        down, box = new.top - old.top, _following(node.box, old, new)
        if self.exports.is_in(node, box, down):
            return with_box(shifted(node, 0, down), box)
        return self._column(Node(id="column", role="group", box=node.box, children=(node,)), old, new, alone=True)

    def _column(self, column: Node, old: Box, new: Box, *, alone: bool = False) -> Node:
        items = sorted(stacked_in(column), key=lambda item: item.box.top)
        sides = hull(item.box for item in items).clipped(self.exports.design.box)
        old, new = (each._replace(left=sides.left, right=sides.right).rounded() for each in (old, new))
        formers = dict(self._formers(items, old, new))
        rows = Rows(self.exports.new[new.window])
        tracks = track([*formers], rows, round(new.height - old.height)) if rows.pixels.size else {}
        self.is_lost |= not tracks
        bands = divide([*formers], tracks, rows, round(old.height)) if tracks else []
        if not tracks or (alone and len(bands) != 1):
            self.is_lost = True
            sections = (each for each in column.walk() if each.region)
            self.changes += [Change(each.id, "changed", each.box, _following(each.box, old, new)) for each in sections]
            return column.children[0] if alone else column
        found = [band.former for band in bands if band.former]
        old_order, new_order = [None, *formers, None], [None, *(band.former or band for band in bands), None]
        placed: dict[Band, Node] = {}
        for index, band in enumerate(bands):
            if former := band.former:
                before, after = old_order[old_order.index(former) - 1 :][:3:2], new_order[index:][:3:2]
                others = (before[0] is not after[0], before[1] is not after[1])
                placed[band] = self._item(formers[former], band, new.top - old.top, old.top, others)
            else:
                placed[band] = self._newcomer(new._replace(top=new.top + band.top, bottom=new.top + band.bottom))
        if alone:
            return placed[bands[0]]
        stayed = unmoved(found, lambda former: former.top, lambda former: former.top - former.bottom)
        for former, item in formers.items():
            now = next((node for band, node in placed.items() if band.former is former), None)
            boxes = {each.id: each.box for each in now.walk()} if now else {}
            for each in item.walk() if former not in stayed else ():
                if each.region:
                    self.changes.append(Change(each.id, "moved" if now else "removed", each.box, boxes.get(each.id)))
        order = [(node, band.former in stayed) for band, node in placed.items()]
        tree = rearranged(column, order, {item.id for item in formers.values()})
        return with_box(tree, _following(column.box, old, new) if column.role == "page" else tree.box)

    def _formers(self, items: Sequence[Node], old: Box, new: Box) -> Iterator[tuple[Former, Node]]:
        """Rows that two items share count as the upper one's."""
        reached, pixels = old.top, self.exports.old
        for item in items:
            top, bottom = round(max(item.box.top, reached) - old.top), round(min(item.box.bottom, old.bottom) - old.top)
            sections = [each for each in item.walk() if each.region]
            if sections and bottom > top:

                def is_at(row: int, top: int = top, sections: list[Node] = sections) -> bool:
                    down = new.top + row - old.top - top
                    return all(self.exports.is_in(each, each.box.moved(0, down), down) for each in sections)

                own = None if pixels is None else pixels[old.window][top:bottom]
                yield Former(top, bottom, own, is_at, painted=item.paint != Paint()), item
                reached = item.box.bottom

    def _item(self, item: Node, band: Band, lowered: float, origin: float, others: tuple[bool, bool]) -> Node:
        """`lowered` is how far the column moved. `others` says if the item has another neighbour above, and below."""
        former, found = band.former, band.track
        assert former
        top, bottom = lowered + band.top - former.top, lowered + band.bottom - former.bottom
        box = item.box._replace(top=item.box.top + top, bottom=item.box.bottom + bottom)
        down = lowered + Counter(strip.shift for strip in found.strips).most_common(1)[0][0] if found else top
        if found and found.intact and top == bottom == down:
            return shifted(item, 0, down)
        if not item.region:
            return self.located(item, item.box, box)
        above, below = (0 if abs(more) <= ROUNDING else more for more in (down - top, bottom - down))
        same = with_box(shifted(item, 0, down), box) if self.exports.is_in(item, box, down) else None
        if same and (above or below):
            same = repadded(same, above, below)
            # Where no edge shows, a new neighbour moves the edge that was assumed, and the design is the same.
            if same and (former.painted or (above and not others[0]) or (below and not others[1])):
                self.changes.append(Change(item.id, "respaced", item.box, box))
        if same:
            return same
        self.changes.append(Change(item.id, "changed", item.box, box))
        if found:
            self.tracks[item.id] = found.moved(round(origin), round(lowered))
        return with_box(shifted(item, 0, top), box)

    def _newcomer(self, box: Box) -> Node:
        node = newcomer(self.exports.design, box)
        self.changes.append(Change(node.id, "added", None, box))
        return node


def newcomer(design: Design, box: Box) -> Node:
    """A section that is still to be measured."""
    return Node(id=new_id(f"{design.digest}{box}", -1), role="section", box=box, region=UNNAMED)


def _room(child: Node, parent: Node, room: Box) -> Box:
    """A column may grow down to its row's end."""
    is_last = not any(
        each.box.top >= child.box.bottom and each.box.overlap_x(child.box) > 0 for each in parent.children
    )
    return child.box._replace(bottom=max(room.bottom, child.box.bottom)) if is_last else child.box


def _following(box: Box, old: Box, new: Box) -> Box:
    """It moves with its room, and grows with it if it reached the room's end."""
    moved = box.moved(0, new.top - old.top)
    if abs(old.bottom - box.bottom) > ROUNDING:
        return moved
    return moved._replace(bottom=max(box.bottom + new.bottom - old.bottom, moved.top + 1))
