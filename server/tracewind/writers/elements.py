"""Choose each node's tag, attributes and classes."""

from dataclasses import replace
from itertools import pairwise

from tracewind.core.page import REGION_ATTRIBUTE, AssetLink, Element
from tracewind.core.schema import FIELDS, NO_DEFAULTS, TOGGLES, Layout, Node, Role, Schema, TextDefaults
from tracewind.writers.box_classes import Classes, is_block, layout_classes, length
from tracewind.writers.form_parts import Attributes, Controls, toggle_attributes, toggle_classes
from tracewind.writers.icons import icon_element
from tracewind.writers.menu_button import has_menu_button, menu_button, menu_summary, with_menu_classes
from tracewind.writers.narrow_classes import backdrops, item_classes, narrow_type_classes, responsive_paint
from tracewind.writers.originals import backdrop_classes, clipped, picture_classes
from tracewind.writers.pinned import pinned_classes
from tracewind.writers.runs import decoration, inline_parts
from tracewind.writers.spelling.speller import respelt
from tracewind.writers.type_classes import type_classes

TAGS: dict[Role, str] = {
    "page": "body", "main": "main", "header": "header", "navigation": "nav", "sidebar": "aside", "section": "section",
    "footer": "footer", "group": "div", "list": "ul", "table": "table", "row": "tr", "cell": "td",
    "header-cell": "th", "form": "form", "dialog": "dialog", "text": "p", "label": "label", "link": "a", "button": "a",
    "field": "input", "text-area": "textarea", "select": "select", "checkbox": "input", "radio": "input",
    "switch": "input", "picture": "img", "rule": "hr", "shape": "div", "menu-button": "details",
}  # fmt: skip
INLINE_TAGS = ("a", "label", "input", "textarea", "select", "span", "button")
CONTROLS = ("link", "button", "label")  # They hold phrases only.
# Tailwind's own order of classes, by the property that they set.
ORDER = (
    "position", "order", "margin", "clamp", "display", "ratio", "height", "min-height", "width", "max-width",
    "min-width", "grow", "shrink", "table", "marker", "columns", "direction", "wrap", "align", "justify", "gap",
    "overflow", "radius", "border", "fill", "fit", "padding", "text-align", "indent", "font", "size", "weight",
    "tracking", "colour", "case", "slant", "underline", "shadow", "trims", "state", "unfolded", "tablet",
)  # fmt: skip
BACKDROP = ("absolute", "inset-0", "-z-10", "size-full")
TABLE_HEADER = TextDefaults(weight=700, align="center")  # What browsers give a th.
MARKERS = {"disc": "list-disc", "circle": "list-[circle]", "square": "list-[square]", "decimal": "list-decimal"}
MENUS = {"header": "Main", "sidebar": "Sidebar"}  # Two landmarks of one kind need names.
STATES = {
    "link": "hover:underline",
    "button": "hover:brightness-95 focus-visible:outline-2 focus-visible:outline-offset-2",
}


class ElementWriter:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self._controls = Controls(schema)

    def element(self, node_id: str) -> Element:
        """A node's element depends only on the node and its ancestors, so any one can be written alone."""
        *ancestors, node = self._schema.path(node_id)
        element = self._element(node, ancestors, self._schema.inherited(node_id))
        return respelt(element, self._schema, [*ancestors, node])

    def _element(self, node: Node, ancestors: list[Node], inherited: TextDefaults) -> Element:
        parent = ancestors[-1] if ancestors else None
        if self._schema.pinned:
            node = node.model_copy(update={"narrow": None})
        if parent and parent.role == "list" and node.role not in ("group", "text"):
            return self._item(node, ancestors, inherited)
        if (
            node.role in ("cell", "header-cell")
            and len(node.children) == 1
            and _is_plain_text(only := node.children[0])
        ):
            layout = replace(node.layout, text_align=only.layout.text_align, line_height=only.layout.line_height)
            narrow = node.narrow and replace(node.narrow, text_align=layout.text_align)
            node = node.model_copy(update={"runs": only.runs, "children": (), "layout": layout, "narrow": narrow})
        tag = _tag(node, ancestors)
        inherited = TABLE_HEADER.over(inherited) if tag == "th" else inherited if node.inherits else NO_DEFAULTS
        look = self._schema.look_of(node) if node.runs else node.defaults
        if tag == "th" and not node.runs:
            look = look.over(TextDefaults(weight=400, align="start"))
        classes = self._box(node, parent, tag)
        if self._schema.pinned:
            classes = pinned_classes(classes, node, parent, self._schema)
        classes |= self._type(node, look, inherited)
        original = self._schema.original_of(node)
        classes = picture_classes(classes, original, node, self._schema.breakpoint) if original else classes
        ordered = sorted(classes, key=lambda name: (":" in name, ORDER.index(name.rpartition(":")[2])))
        names = sorted((each for name in ordered for each in classes[name].split()), key=lambda each: ":" in each)
        if node.icon:
            return icon_element(node.icon, tuple(names), self._attributes(node, ancestors, tag), node.id)
        children = self._children(node, [*ancestors, node], look.over(inherited))
        element = Element(tag, tuple(names), tuple(self._attributes(node, ancestors, tag)), children, node.id)
        return clipped(element, original, node.box) if node.asset and original and original.overflows else element

    def _item(self, node: Node, ancestors: list[Node], inherited: TextDefaults) -> Element:
        """Only an item may stand in a list."""
        overlap: tuple[str, ...] = ()
        if node.asset and (margin := node.layout.margin).left < 0 and not node.narrow:  # It would shrink to its item.
            overlap = (length("ml", margin.left),)
            node = node.model_copy(update={"layout": replace(node.layout, margin=margin._replace(left=0))})
        inner = self._element(node, [*ancestors, Node(id=node.id, role="group", box=node.box)], inherited)
        classes = ("shrink-0",) * ancestors[-1].layout.scrolls + item_classes(node, self._schema.breakpoint)
        return Element("li", overlap + classes, children=(replace(inner, node_id=None),), node_id=node.id)

    def _box(self, node: Node, parent: Node | None, tag: str) -> Classes:
        wide, narrow = node.layout, node.narrow
        if node.role == "rule":
            wide, narrow = replace(wide, height=None), narrow and replace(narrow, height=None)
        in_block = parent is None or is_block(parent.layout)
        if tag == "button" and in_block:  # Unlike a link, it never fills its room by itself.
            wide, narrow = (
                replace(wide, width=wide.width or "fill"),
                narrow and replace(narrow, width=narrow.width or "fill"),
            )
        classes = layout_classes(wide, narrow, self._schema.breakpoint, inline=tag in INLINE_TAGS, in_block=in_block)
        if node.role == "rule":
            thickness = f"border-t-{node.layout.height:g} " if (node.layout.height or 1) > 1 else ""
            return classes | {"border": f"{thickness}border-{node.paint.fill}"}
        if node.role in TOGGLES:
            return classes | toggle_classes(node)
        if node.asset and parent and parent.layout.align is None and parent.layout.flow != "stack":
            classes["fit"] = "object-cover"
        if node.asset and narrow and narrow.aspect:
            classes["fit"] = "object-cover"
        classes = with_menu_classes(classes, node, parent, self._schema)
        if node.marker:
            classes["marker"] = MARKERS[node.marker]
        paint = responsive_paint(node, self._schema.breakpoint)
        return paint | classes if wide.floats else classes | paint

    def _type(self, node: Node, look: TextDefaults, inherited: TextDefaults) -> Classes:
        schema = self._schema
        classes = {"colour": "text-inherit"} if node.role == "dialog" else {}
        classes |= type_classes(look, inherited, schema)
        classes |= narrow_type_classes(node, inherited, schema)
        if node.role in ("field", "text-area") and node.runs:
            classes |= {"colour": "", "state": f"placeholder:text-{node.main_run.colour}"}
        if len(node.runs) == 1:
            classes["underline"] = decoration(node.runs[0])
        if node.role in STATES and classes.get("underline") != "underline":
            classes["state"] = STATES[node.role] if node.text else "hover:opacity-80"
        return classes

    def _attributes(self, node: Node, ancestors: list[Node], tag: str) -> Attributes:
        attributes: Attributes = [(REGION_ATTRIBUTE, node.region)] if node.region else []
        if node.asset:
            attributes += self._image(node.asset, node)
        elif node.role in FIELDS:
            attributes += self._controls.field(node)
        elif node.role in TOGGLES:
            attributes += toggle_attributes(node, ancestors)
        elif tag == "label":
            attributes += self._controls.label(node)
        elif tag == "a":
            attributes += [("href", "#"), *[("aria-current", "page")] * node.checked]
        elif tag == "button":
            attributes.append(("type", "submit" if _submits(node, ancestors) else "button"))
        elif tag == "th":
            attributes.append(("scope", "col"))
        elif tag == "dialog":
            attributes += [
                ("open", ""),
                ("aria-label", next((each.text for each in node.walk() if each.runs), "Dialog")),
            ]
        elif tag == "nav" and (name := next((MENUS[each.role] for each in ancestors if each.role in MENUS), None)):
            attributes.append(("aria-label", name))
        elif node.first_number > 1:
            attributes.append(("start", str(node.first_number)))
        attributes += [("aria-label", node.label)] * bool(node.label)
        return attributes + [("tabindex", "0")] * node.layout.scrolls  # So that keys can scroll it.

    def _image(self, asset: str, node: Node) -> Attributes:
        source = self._schema.assets[asset]
        size = [("width", f"{node.box.width:g}"), ("height", f"{node.box.height:g}")]
        link = AssetLink(source.file, source.original.path if source.original else None)
        return [("src", link), ("alt", source.alt if node.asset else ""), *size]

    def _children(self, node: Node, path: list[Node], inherited: TextDefaults) -> tuple[Element | str, ...]:
        if node.role == "select":
            return (Element("option", children=(node.text,)),)
        if node.runs and node.role not in FIELDS:
            return inline_parts(
                node, inherited, self._schema, in_link=any(each.role in ("link", "button") for each in path)
            )
        children = [self._element(child, path, inherited) for child in node.children]
        if node.role == "table":
            head = 1 if node.children[0].children[0].role == "header-cell" else 0
            parts = (("thead", children[:head]), ("tbody", children[head:]))
            return tuple(Element(tag, children=tuple(rows)) for tag, rows in parts if rows)
        menu = next((child for child in node.children if child.narrow and child.narrow.folds), None)
        if node.role == "menu-button":
            return (menu_summary(children),)
        if menu and not self._schema.pinned and not has_menu_button(self._schema.root.walk()):
            children.insert(node.children.index(menu), menu_button(menu, inherited, self._schema))
        for backdrop, shown in backdrops(node, self._schema.breakpoint):
            classes = (*BACKDROP, *backdrop_classes(self._schema.assets[backdrop].original), *shown)
            children.insert(0, Element("img", classes, tuple(self._image(backdrop, node))))
        return tuple(children)


def _tag(node: Node, ancestors: list[Node]) -> str:
    if node.role == "heading":
        return f"h{node.level or 2}"
    if ancestors and ancestors[-1].role == "list":
        return "li"
    if node.role in ("text", "group", "shape") and any(each.role in CONTROLS for each in ancestors):
        return "span"
    if node.role == "button" and any(each.role in ("form", "dialog") for each in ancestors):
        return "button"
    return "ol" if node.marker == "decimal" else TAGS[node.role]


def _submits(button: Node, ancestors: list[Node]) -> bool:
    """It is the first button after its form's last field."""
    parts = [
        part for form in ancestors if form.role == "form" for part in form.walk() if part.role in ("button", *FIELDS)
    ]
    return any(before.role in FIELDS and after.id == button.id for before, after in pairwise(parts))


def _is_plain_text(node: Node) -> bool:
    bare = Layout(text_align=node.layout.text_align, line_height=node.layout.line_height)
    return node.role == "text" and node.layout == bare and not node.paint.fill
