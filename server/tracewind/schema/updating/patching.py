"""Put new words, pictures and paint into an old tree, where its layout still holds for them.

Only what the design shows is compared, so it does not matter how the new tree is nested.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from tracewind.core.geometry import Box
from tracewind.core.schema import Node, Paint
from tracewind.schema.updating.spacing import SLACK, box_around, is_drawn, is_near, is_spaced_alike
from tracewind.schema.updating.trees import shifted, with_fields_of

OVERLAP = 0.3  # Of either box: the two are one thing, which grew or shrank.
SIZES = ("width", "min_width", "max_width", "height", "min_height", "place")


class IsSame(Protocol):
    def __call__(self, part: Box, right: float, down: float, but: Sequence[Box] = ()) -> bool:
        """Whether what the old design showed there, `but` for these boxes, stands so far off in the new one."""


@dataclass(frozen=True)
class Patcher:
    is_same: IsSame

    def patched(self, old: Node, new: Node, *, stretched: bool = False) -> Node | None:
        if unchanged := self.unchanged(old, new):
            return unchanged
        if not old.children or not new.children:
            return None if old.children or new.children else self._leaf(old, new)
        if is_drawn(old) != is_drawn(new):
            return None
        right = new.box.left - old.box.left if is_drawn(old) else 0
        kept, before, after = self._sorted_out(old, new, right)
        leaves = [[node for node in parts if not node.children] for parts in (before, after)]
        if self._differs_only_in(old, new, *leaves):  # Then what is around them need not be measured alike.
            (before, after), down = leaves, new.box.top - old.box.top
            around = {node.id: shifted(node, right, down) for node in old.walk() if node.children}
        else:
            around = {old.id: new}
        if [*map(_kind, before)] != [*map(_kind, after)]:
            return None
        ids = {node.id for node in before}
        if any(ours.id != theirs.id and theirs.id in ids for ours, theirs in zip(before, after, strict=True)):
            return None  # They changed places, and the user's edits must go with each.
        partners = {ours.id: theirs for ours, theirs in zip(before, after, strict=True)} | around

        def updated(node: Node, right: float, stretched: bool) -> Node | None:
            partner = partners.get(node.id) if is_drawn(node) else None
            if done := kept.get(node.id) or (partner and node is not old and self.unchanged(node, partner)):
                return done
            if partner and not node.children:
                return self._leaf(node, partner)
            if partner and not is_near(partner.box.width, node.box.width):
                return None
            right = partner.box.left - node.box.left if partner else right
            found = [updated(child, right, node.layout.flow != "stack") for child in node.children]
            if len(children := tuple(filter(None, found))) < len(found):
                return None
            box = partner.box if partner else box_around(node, children, right)
            result = node.model_copy(update={"box": box, "paint": (partner or node).paint, "children": children})
            return result if is_spaced_alike(node, result, stretched=stretched) else None

        return updated(old, right, stretched)

    def unchanged(self, old: Node, new: Node) -> Node | None:
        """The old node in the new one's place, if the design shows the same there."""
        right, down = new.box.left - old.box.left, round(new.box.centre_y - old.box.centre_y)
        is_as_large = is_near(old.box.width, new.box.width) and is_near(old.box.height, new.box.height)
        return shifted(old, right, down) if is_as_large and self.is_same(old.box, right, down) else None

    def _differs_only_in(self, old: Node, new: Node, before: Sequence[Node], after: Sequence[Node]) -> bool:
        right, down = new.box.left - old.box.left, new.box.top - old.box.top
        boxes = [*(node.box for node in before), *(node.box.moved(-right, -down) for node in after)]
        is_as_tall = is_drawn(old) and is_near(old.box.height, new.box.height)
        return is_as_tall and is_near(old.box.width, new.box.width) and self.is_same(old.box, right, down, boxes)

    def _sorted_out(self, old: Node, new: Node, right: float) -> tuple[dict[str, Node], list[Node], list[Node]]:
        """The old parts that stand unchanged, in their new places; then the other parts of each tree."""
        downs = dict.fromkeys((new.box.top - old.box.top, new.box.bottom - old.box.bottom))

        def down_of(box: Box) -> float | None:
            return next((down for down in downs if self.is_same(box, right, down)), None)

        def is_known(node: Node) -> bool:
            return any(self.is_same(node.box.moved(-right, -down), right, down) for down in downs)

        # A text that only grew, or only shrank, is unchanged in one of its two boxes.
        grown = [node.box for node in _parts(new, is_known) if not node.children]
        kept: dict[str, Node] = {}

        def stays(node: Node) -> bool:
            down = down_of(node.box)
            if down is not None and not _touches(node.box.moved(right, down), grown):
                kept[node.id] = shifted(node, right, down)
            return node.id in kept

        before = list(_parts(old, stays))
        gone = [node.box.moved(right, down) for node in before if not node.children for down in downs]
        standing = [node.box for node in kept.values()]

        def is_explained(node: Node) -> bool:
            return is_known(node) and (_touches(node.box, standing) or not _touches(node.box, gone))

        return kept, before, list(_parts(new, is_explained))

    def _leaf(self, old: Node, new: Node) -> Node | None:
        if bool(old.runs) != bool(new.runs):
            return None
        if not new.runs:
            layouts = {name: getattr(old, name) for name in ("id", "region", "layout", "narrow", "repeated")}
            is_as_large = is_near(old.box.width, new.box.width) and is_near(old.box.height, new.box.height)
            seated = new.model_copy(update=layouts)
            return seated if is_as_large else with_fields_of(seated, new, SIZES)
        content = {name: getattr(new, name) for name in ("runs", "doubts", "paint", "box")}
        node, height = old.model_copy(update=content), new.layout.line_height or new.box.height
        is_one_line = new.box.height - new.layout.padding.top - new.layout.padding.bottom < 1.5 * height
        if new.paint != Paint() or old.paint != Paint():
            if old.main_run.style != new.main_run.style or not _is_padded_alike(old, new):
                node = with_fields_of(node, new, ("padding", "line_height", "font_size", "text_align", *SIZES))
        elif old.main_run.style != new.main_run.style:
            node = with_fields_of(node, new, ("line_height", "font_size"))
        elif is_one_line:  # Its line height cannot be seen, and was only guessed.
            node = node.model_copy(update={"box": new.box.grown(0, ((old.layout.line_height or height) - height) / 2)})
        elif abs(height - (old.layout.line_height or 0)) >= 1:
            node = with_fields_of(node, new, ("line_height",))
        room = old.layout.max_width or (old.layout.width if isinstance(old.layout.width, int) else None)
        fits = is_one_line and (room is None or new.box.width <= room + SLACK)
        return node if fits or old.text == new.text else with_fields_of(node, new, SIZES)


def _is_padded_alike(old: Node, new: Node) -> bool:
    if old.text == new.text:
        return is_near(old.box.width, new.box.width) and is_near(old.box.height, new.box.height)
    return is_near(old.box.height, new.box.height) and is_near(old.layout.padding.left, new.layout.padding.left)


def _parts(node: Node, is_settled: Callable[[Node], bool]) -> Iterator[Node]:
    """What is drawn below the node, in order, without what is settled and all that is in that."""
    for child in node.children:
        if not (is_drawn(child) and is_settled(child)):
            yield from [child] * is_drawn(child)
            yield from _parts(child, is_settled)


def _kind(node: Node) -> tuple[bool, bool]:
    return bool(node.children), bool(node.runs)


def _touches(box: Box, others: Sequence[Box]) -> bool:
    return any(max(box.share_in(other), other.share_in(box)) > OVERLAP for other in others)
