"""Write the solved parts back into the desktop's tree, as narrow layouts that differ no more than they must."""

from dataclasses import replace

from tracewind.core.geometry import NO_SIDES
from tracewind.core.schema import FIELDS, Layout, Node, Schema
from tracewind.schema.pairing.leaves import is_apart
from tracewind.schema.pairing.menus import Menu
from tracewind.schema.pairing.parts import Part
from tracewind.schema.pairing.unseen import fold, hidden

INSIDE = ("flow", "align", "justify")


class TreeWriter:
    def __init__(self, page: Part, schema: Schema, menu: Menu | None) -> None:
        self._schema, self._menu = schema, menu
        self._parts = {part.node.id: part for part in page.all()}
        self._holders = {each.node.id: part for part in page.all() for each in (*part.parts, *part.dissolved)}
        self._dissolved = {each.node.id: each for part in page.all() for each in part.dissolved}
        self._bar = self._holders.get(menu.button.id) if menu and menu.bar else None

    def node(self, node: Node) -> Node:
        part = self._parts.get(node.id)
        if is_apart(node):
            return node
        if self._menu and node in self._menu.folded:
            order = max(each.layout.order for each in self._bar.parts) + 1 if self._bar else 0
            return fold(node, order)
        if node.id in self._dissolved:
            narrow = replace(node.layout, dissolves=True)
            return node.model_copy(update={"narrow": narrow, "children": self._children(self._dissolved[node.id])})
        if not part:
            return hidden(node)
        narrow, paint = self._narrow(part), part.frame.paint
        changes = {
            "narrow": None if narrow == node.layout else narrow,
            "narrow_paint": None if paint == node.paint else paint,
            "children": self._children(part) if part.children else part.node.children,
        }
        return node.model_copy(update=changes)

    def _children(self, part: Part) -> tuple[Node, ...]:
        children = [self.node(child) for child in part.node.children]
        ids = [child.id for child in part.node.children]
        for before, extra in zip([None, *part.written], part.written, strict=False):
            if extra.node.id not in ids:
                index = ids.index(before.node.id) + 1 if before else 0
                ids.insert(index, extra.node.id)
                children.insert(index, self._extra(extra.node))
        return tuple(children)

    def _extra(self, node: Node) -> Node:
        solved = _as_narrow(self.node(node))
        return solved.model_copy(update={"layout": replace(solved.layout, hidden=True), "narrow": solved.layout})

    def _narrow(self, part: Part) -> Layout:
        wide, holder = part.wide, self._holders.get(part.node.id)
        layout = replace(part.layout, trims=wide.trims, clamp=wide.clamp, indent=wide.indent, scrolls=wide.scrolls)
        if holder and _is_pushed_apart(holder):
            layout = replace(layout, grows=False)
        layout = replace(layout, rigid=wide.rigid or (layout.rigid and not part.picture))
        if part.is_whole:
            return replace(part.node.narrow or wide, margin=layout.margin._replace(right=0), order=layout.order)
        if part.text:
            layout = self._lettered(part, layout)
        elif not part.children:
            layout = replace(layout, **{name: getattr(wide, name) for name in (*INSIDE, "text_align", "line_height")})
        else:
            layout = self._flowing(part, layout)
        if holder and part.trimmed:
            usual = holder.parts[len(holder.parts) // 2].layout.padding
            layout = replace(
                layout, padding=layout.padding._replace(**{end: getattr(usual, end) for end in part.trimmed})
            )
        return _with_wide_limit(part, layout, holder) if holder and holder.flow == "stack" else layout

    def _lettered(self, part: Part, layout: Layout) -> Layout:
        size, wide = part.texts[0].lettering.size, part.wide
        if (size, layout.line_height) != (self._schema.type.styles[part.node.main_run.style].size, wide.line_height):
            layout = replace(layout, font_size=size)
        return replace(layout, text_align=wide.text_align) if part.role in FIELDS else layout

    def _flowing(self, part: Part, layout: Layout) -> Layout:
        wide, guess = part.wide, part.node.narrow or part.wide
        if part is self._bar and part.flow == "row":
            layout = replace(layout, wraps=True)
        if part.flow == "row":
            return replace(layout, justify="between") if _is_pushed_apart(part) else layout
        if part.flow == "stack" and wide.flow != "grid":
            is_flex = (
                wide.flow == "row" or wide.gap_y or any(each.layout.order for each in part.parts) or part is self._bar
            )
            return replace(
                layout,
                flexes=bool(is_flex and not layout.gap_y),
                fills_window=wide.fills_window and part.role == "page",
            )
        if part.flow == "stack":
            layout = replace(layout, flow="grid", gap_x=layout.gap_y if wide.gap_x == wide.gap_y else wide.gap_x)
        is_regular = len(part.children) == len(part.node.children) and all(
            each.layout.margin == NO_SIDES for each in part.parts
        )
        between = guess.tablet_columns if is_regular and (guess.tablet_columns or 0) > layout.columns else None
        return replace(layout, tablet_columns=between)


def _is_pushed_apart(row: Part) -> bool:
    """As on the desktop. A text that wraps takes the room beside an icon without being told to grow."""
    first, *others = row.parts
    is_bare = first.text and not (first.surface or first.wide.grows) and first.layout.grows
    return row.wide.justify == "between" and bool(is_bare) and [each.is_icon for each in others] == [True]


def _with_wide_limit(part: Part, layout: Layout, holder: Part) -> Layout:
    """The desktop's container does no harm on a phone, and holds the content together on a tablet."""
    wide = part.wide
    is_free = layout.place == "start" and not (
        layout.max_width or layout.width or layout.margin.left or layout.margin.right
    )
    is_aligned = wide.place == layout.text_align if part.text else wide.place == "center" or not part.children
    if is_free and is_aligned and wide.max_width and wide.max_width >= holder.box.width and not wide.margin.left:
        layout = replace(layout, max_width=wide.max_width, place=wide.place)
    is_flexed = holder.layout.gap_y or any(each.layout.order for each in holder.parts)
    if is_flexed and layout.max_width and layout.place != "start" and not layout.width:
        layout = replace(layout, width="fill")  # Automatic margins would shrink it to its content.
    return layout


def _as_narrow(node: Node) -> Node:
    """What only a phone shows needs one layout."""
    layout = replace(node.narrow or node.layout, font_size=None)
    changes = {
        "layout": layout,
        "narrow": None,
        "narrow_paint": None,
        "children": tuple(map(_as_narrow, node.children)),
    }
    return node.model_copy(update=changes)
