"""Keep of a section's old tree all that its new design does not contradict.

Two measurements of one thing differ a little, and each difference would be a change for the user to review.
"""

from collections.abc import Mapping
from dataclasses import replace

from tracewind.core import steps
from tracewind.core.geometry import Box, hull
from tracewind.core.schema import Node
from tracewind.schema.identity import new_id
from tracewind.schema.updating.patching import IsSame, Patcher
from tracewind.schema.updating.spacing import (
    SLACK,
    box_around,
    excess_height,
    fills_slots,
    ink,
    is_drawn,
    is_near,
    is_spaced_alike,
)
from tracewind.schema.updating.trees import SEAT, repadded, with_box, with_children, with_fields_of

CONTENT = ("role", "level", "runs", "doubts", "asset", "icon", "paint")


def steadied(old: Node, new: Node, is_same: IsSame) -> Node:
    """The new tree has inherited the old one's ids. The result sits in its parent as the old one did."""
    node = _Steadier(Patcher(is_same)).in_old_seat(old, new, stretched=False) or with_fields_of(new, old, SEAT)
    # Each further item repeats its siblings' rounding, which would move all that is below the section.
    drift = excess_height(node) - excess_height(old) if len([*node.walk()]) != len([*old.walk()]) else 0
    return (abs(drift) > SLACK and abs(excess_height(node)) > SLACK and repadded(node, 0, -drift)) or node


class _Steadier:
    def __init__(self, patcher: Patcher) -> None:
        self._patcher = patcher

    def in_old_seat(self, old: Node, new: Node, *, stretched: bool) -> Node | None:
        node = self._patcher.patched(old, new, stretched=stretched) or self._in_old_layout(old, new, stretched)
        if node or not (is_near(old.box.left, new.box.left) and is_near(old.box.right, new.box.right)):
            return node
        return with_fields_of(self._in_new_layout(old, new), old, SEAT)

    def _in_new_seat(self, old: Node, new: Node, stretched: bool) -> Node:
        if new.children:
            node = self._patcher.patched(old, new, stretched=stretched) or self._in_old_layout(old, new, stretched)
            if node and node.box.holds(new.box, SLACK) and new.box.holds(node.box, SLACK):
                return with_fields_of(node, new, SEAT)
        elif not old.children and bool(old.runs) == bool(new.runs) and self._patcher.unchanged(old, new):
            return new.model_copy(update={name: getattr(old, name) for name in CONTENT})
        elif old.runs and new.runs and (old.main_run.style, old.paint) == (new.main_run.style, new.paint):
            return new.model_copy(update={"role": old.role, "level": old.level})  # A role is a guess, and was made.
        return self._in_new_layout(old, new)

    def _in_new_layout(self, old: Node, new: Node) -> Node:
        formers, stretched = {child.id: child for child in old.children}, new.layout.flow != "stack"
        children = tuple(
            self._in_new_seat(formers[child.id], child, stretched) if child.id in formers else child
            for child in new.children
        )
        return new.model_copy(update={"children": children, "defaults": old.defaults if children else new.defaults})

    def _in_old_layout(self, old: Node, new: Node, stretched: bool) -> Node | None:
        """For a node that has the same children, of which some changed within; or a list with other items."""
        if not old.children or not new.children or is_drawn(old) != is_drawn(new):
            return None
        if is_drawn(old) and not is_near(old.box.width, new.box.width):
            return None
        formers = {child.id: child for child in old.children}
        new = _with_last_rows(formers, new)
        is_list = list(formers) != [child.id for child in new.children]
        if is_list and not (len(formers) > 1 and all(child.repeated for child in old.children)):
            return None
        found = [
            self.in_old_seat(formers[child.id], child, stretched=old.layout.flow != "stack")
            if child.id in formers
            else self._like(old.children[-1], child, old.layout.flow != "stack")
            for child in new.children
        ]
        if len(children := [*filter(None, found)]) < len(found):
            return None
        node = with_children(old.model_copy(update={"paint": new.paint}), children)
        node = with_box(node, new.box if is_drawn(old) else box_around(old, children, 0))
        if not is_list:
            return node if is_spaced_alike(old, node, stretched=stretched) else None
        if not fills_slots(old, children) or not is_spaced_alike(_as_one(old), _as_one(node), stretched=stretched):
            return None
        node = node if is_drawn(old) else with_box(node, _as_wide(node.box, old.box))
        columns = old.layout.columns
        if old.layout.flow == "grid" and len(formers) <= columns < len(children):
            gap = children[columns].box.top - hull(each.box for each in children[:columns]).bottom
            if not is_near(gap, old.layout.gap_y):
                return node.model_copy(update={"layout": replace(node.layout, gap_y=steps.nearest(gap))})
        return node

    def _like(self, sibling: Node, new: Node, stretched: bool) -> Node | None:
        """A new item has the classes of the others."""

        def renumbered(node: Node) -> Node:
            children = tuple(map(renumbered, node.children))
            return node.model_copy(update={"id": new_id(f"{new.id}{node.id}", 0), "children": children})

        node = self._patcher.patched(sibling, new, stretched=stretched)
        return renumbered(node) if node else with_fields_of(new, sibling, SEAT)


def _with_last_rows(formers: Mapping[str, Node], new: Node) -> Node:
    """A grid's last row is planned apart from it when that row is not full."""
    children: list[Node] = []
    for child in new.children:
        grid = formers.get(children[-1].id) if children else None
        items = [child] if is_drawn(child) else child.children
        is_row = grid and grid.layout.flow == "grid" and child.id not in formers
        if grid and is_row and all(is_near(item.box.width, grid.children[0].box.width) for item in items):
            whole = with_box(children[-1], hull([children[-1].box, child.box]))
            children[-1] = with_children(whole, [*whole.children, *items])
        else:
            children.append(child)
    return with_children(new, children)


def _as_one(node: Node) -> Node:
    return with_children(node, [Node(id=node.id, role="shape", box=hull(map(ink, node.children)))])


def _as_wide(box: Box, former: Box) -> Box:
    return box._replace(left=min(box.left, former.left), right=max(box.right, former.right))
