"""ScreenCoder's layout: each section lies in a box given in percent of its parent, with a grid inside."""

from tracewind.core.schema import Node, Schema
from tracewind.writers.box_classes import Classes

SEAT = ("position", "margin", "height", "min-height", "width", "max-width", "min-width", "grow", "shrink")
FLOW = ("display", "columns", "direction", "wrap", "align", "justify", "gap", "padding")


def pinned_classes(classes: Classes, node: Node, parent: Node | None, schema: Schema) -> Classes:
    """In place of the flowing classes of a node's box, which hold none for narrow windows."""
    if node.design:  # An inserted section has no place in the page's design.
        return classes
    if parent is None:
        size = {"height": f"h-[{node.box.height:g}px]", "min-width": f"min-w-[{node.box.width:g}px]"}
        return _without(classes, *SEAT, *FLOW) | {"position": "relative isolate"} | size
    if parent.region and _is_plain_row(parent):
        return _without(classes, "grow", "shrink", *["width"] * bool(node.layout.share))
    if any(each.region for each in schema.ancestors(node.id)) or not (_holds_sections(parent) or parent is schema.root):
        return classes
    inside = _without(classes, *FLOW) if _holds_sections(node) else classes | _grid(node)
    return _without(inside, *SEAT) | _place(node, parent) | ({"direction": ""} if _grid(node) else {})


def _place(node: Node, parent: Node) -> Classes:
    room = parent.inner
    left, top, right, bottom = node.box.moved(-room.left, -room.top)
    across, down = 100 / max(room.width, 1), 100 / max(room.height, 1)
    isolation = " isolate" * bool(node.paint.backdrop)
    return {
        "position": f"absolute top-[{_percent(top * down)}] left-[{_percent(left * across)}]{isolation}",
        "height": f"h-[{_percent((bottom - top) * down)}]",
        "width": f"w-[{_percent((right - left) * across)}]",
    }


def _grid(node: Node) -> Classes:
    layout = node.layout
    if not (node.region and node.children):
        return {}
    if layout.flow == "stack" and not layout.align:
        return {"display": "grid", "columns": "grid-cols-1", "justify": f"content-{layout.justify}"}
    if _is_plain_row(node):
        tracks = "_".join(map(_track, node.children))
        return {"display": "grid", "columns": f"grid-cols-[{tracks}]", "justify": f"justify-{layout.justify}"}
    return {}


def _track(child: Node) -> str:
    layout = child.layout
    if layout.share:
        return _percent(100 * layout.share[0] / layout.share[1])
    return "minmax(0,1fr)" if layout.grows or layout.width == "fill" else "auto"


def _is_plain_row(node: Node) -> bool:
    """Wrapping and automatic margins mean something else in a grid."""
    in_line = all(child.layout.place == "start" for child in node.children)
    return node.layout.flow == "row" and not node.layout.wraps and in_line


def _holds_sections(node: Node) -> bool:
    return not node.region and any(each.region for each in node.walk())


def _without(classes: Classes, *properties: str) -> Classes:
    return {name: value for name, value in classes.items() if name not in properties}


def _percent(value: float) -> str:
    return f"{round(value, 2):g}%"
